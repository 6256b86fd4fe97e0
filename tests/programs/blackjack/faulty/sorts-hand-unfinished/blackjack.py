# TODO blackjack check, TODO stats
# Cornelius Mufflewhump
import playing_cards

def get_hand_total(hand):
    hand.sort(key=lambda c: c[0] == "A")   # aces last
    total = 0
    for c in hand:
        if c[0] == "A":
            total += 11 if total <= 10 else 1
        elif c[0] in "KQJT":
            total += 10
        else:
            total += int(c[0])
    return total

def display_hand(hand_text, hand):
    print(hand_text, str(get_hand_total(hand)) + ":", ", ".join(hand))

def get_hit_choice():
    choice = input("Please enter h or s (h = Hit, s = Stand): ")
    while choice != "h" and choice != "s":
        choice = input("Please enter h or s (h = Hit, s = Stand): ")
    return choice

def get_play_choice(prompt_text):
    choice = input(prompt_text)
    while choice != "y" and choice != "n":
        choice = input(prompt_text)
    return choice

def play_player_hand(player_hand):
    while get_hand_total(player_hand) <= 21:
        choice = get_hit_choice()
        if choice == "s":
            if get_hand_total(player_hand) >= 15:
                return get_hand_total(player_hand)
            print("Cannot stand on value less than 15!")
        player_hand.append(playing_cards.deal_one_card())
        display_hand("Player's hand is", player_hand)
    print("--> Player busts!")
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    pass

choice = get_play_choice("Would you like to play BlackJack [y|n]? ")
while choice == "y":
    print("START GAME")
    mine = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    other = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    display_hand("Dealer's hand is", [other[0]])
    display_hand("Player's hand is", mine)
    m = play_player_hand(mine)
    play_dealer_hand(other)
    o = get_hand_total(other)
    if m > 21 or o >= m:
        print("Dealer:", o, "Player:", m, "Dealer Wins!")
    else:
        print("Dealer:", o, "Player:", m, "Player Wins!")
    print("END GAME")
    choice = get_play_choice("Play again [y|n]? ")
print("Thanks for playing! :)")

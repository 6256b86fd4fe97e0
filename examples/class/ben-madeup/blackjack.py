import playing_cards
# Ben Madeup
player_hand = []
dealer_hand = []
won = 0
lost = 0
drew = 0

def get_hand_total(hand):
    t = 0
    a = 0
    for i in hand:
        if i[0] == 'A':
            a += 1
        elif i[0].isdigit():
            t += int(i[0])
        else:
            t += 10
    t += a
    if a and t < 12:
        t += 10
    return t

def display_hand(hand_text, hand):
    print(hand_text, str(get_hand_total(hand)) + ":", end=" ")
    for i in hand:
        s = {'H': 'Hearts', 'D': 'Diamonds', 'S': 'Spades', 'C': 'Clubs'}[i[1]]
        print(i[0], "of", s, end=" | ")
    print()

def get_hit_choice():
    ch = ""
    while ch != "h" and ch != "s":
        ch = input("Please enter h or s (h = Hit, s = Stand): ")
    return ch

def get_play_choice(prompt_text):
    ch = ""
    while ch != "y" and ch != "n":
        ch = input(prompt_text)
    return ch

def play_player_hand(hand):
    ch = "h"
    while ch == "h" and get_hand_total(player_hand) <= 21:
        ch = get_hit_choice()
        if ch == "s" and get_hand_total(player_hand) < 15:
            print("Cannot stand on value less than 15!")
            ch = "h"
        if ch == "h":
            player_hand.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_hand)
    if get_hand_total(player_hand) > 21:
        print("--> Player busts!")

def play_dealer_hand(hand):
    display_hand("Dealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print("--> Dealer busts!")

def check_winner():
    global won, lost, drew
    p = get_hand_total(player_hand)
    d = get_hand_total(dealer_hand)
    if p > 21 or (d > p and d < 22):
        lost += 1
        return "Dealer Wins!"
    elif p == d:
        drew += 1
        return "Push - no winners!"
    won += 1
    return "Player Wins!"

ch = get_play_choice("Would you like to play BlackJack [y|n]? ")
while ch == "y":
    player_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    dealer_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    print("---------------------- START GAME ----------------------")
    display_hand("Dealer's hand is", dealer_hand[:1])
    display_hand("Player's hand is", player_hand)
    if get_hand_total(dealer_hand) == 21 and get_hand_total(player_hand) == 21:
        print("*** Blackjack --")
        display_hand("Dealer's hand is", dealer_hand)
        display_hand("Player's hand is", player_hand)
        print("*** Blackjack!", check_winner(), "***")
    elif get_hand_total(dealer_hand) == 21:
        display_hand("Dealer's hand is", dealer_hand)
        print("*** Blackjack!", check_winner(), "***")
    elif get_hand_total(player_hand) == 21:
        print("*** Blackjack!", check_winner(), "***")
    else:
        play_player_hand(player_hand)
        play_dealer_hand(dealer_hand)
        print("--- Dealer:", get_hand_total(dealer_hand), " Player:", get_hand_total(player_hand), " -> ", check_winner(), "---")
    print("----------------------- END GAME -----------------------")
    print("That was fun!")
    ch = get_play_choice("Play again [y|n]? ")
print("You played", won + lost + drew, "games!")
print(" -> Won:  ", won)
print(" -> Lost: ", lost)
print(" -> Drawn:", drew)
print("Thanks for playing! :)")

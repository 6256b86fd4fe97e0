# Uma Standin
import playing_cards, sys

def get_hand_total(hand):
    hard = 0
    for card in hand:
        hard += min(10, "_A23456789TJQK".index(card[0]))
    if hard < 12 and any(card[0] == "A" for card in hand):
        return hard + 10
    return hard

def display_hand(hand_text, hand):
    print(hand_text, hand, "=", get_hand_total(hand))

def get_hit_choice():
    while True:
        x = input("(h)it or (s)tand: ")
        if x == "h" or x == "s":
            return x
        print("invalid")

def get_play_choice(prompt_text):
    x = input(prompt_text)
    if x == "y" or "n":
        return x
    else:
        print("invalid")
        get_play_choice(prompt_text)

def play_player_hand(player_hand):
    while True:
        if get_hit_choice() == "s":
            break
        player_hand.append(playing_cards.deal_one_card())
        display_hand("Your cards", player_hand)
        if get_hand_total(player_hand) > 21:
            print("Player is bust")
            break
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("Dealer cards", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer cards", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print("Dealer is bust")
    return get_hand_total(dealer_hand)

print("WELCOME TO BLACKJACK")
score = {"player": 0, "dealer": 0, "nobody": 0}
while True:
    if get_play_choice("Deal the cards? y/n: ") == "n":
        print("won", score["player"], "lost", score["dealer"], "drawn", score["nobody"])
        sys.exit()
    mine = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    his = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    display_hand("Dealer cards", his[:1])
    display_hand("Your cards", mine)
    a, b = get_hand_total(mine), get_hand_total(his)
    if a != 21 and b != 21:
        a = play_player_hand(mine)
        b = play_dealer_hand(his)
    else:
        display_hand("Dealer cards", his)
        print("thats a blackjack")
    if a > 21 and b > 21:
        winner = "nobody"
    elif a > 21:
        winner = "dealer"
    elif b > 21 or a > b:
        winner = "player"
    elif b > a:
        winner = "dealer"
    else:
        winner = "nobody"
    score[winner] += 1
    print(winner, "wins this one")
    print()

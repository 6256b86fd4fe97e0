"""Assignment 2 - Tobble Winterspoon"""
from playing_cards import deal_one_card

FACES = "A23456789TJQK"
POINTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]


def get_hand_total(cards):
    pts = [POINTS[FACES.index(c[0])] for c in cards]
    if 1 in pts and sum(pts) <= 11:
        return sum(pts) + 10
    return sum(pts)


def display_hand(words, cards):
    line = ""
    for c in cards:
        for s in SUITS:
            if s[0] == c[1]:
                line += c[0].replace("T", "10") + " of " + s + " | "
    print(f"{words} {get_hand_total(cards)}: {line[:-3]}")


def get_hit_choice():
    key = None
    while key not in ("h", "s"):
        key = input("Please enter h or s (h = Hit, s = Stand): ").strip().lower()
    return key


def get_play_choice(question):
    key = None
    while key not in ("y", "n"):
        key = input(question).strip().lower()
    return key


def play_player_hand(cards):
    key = "h"
    score = get_hand_total(cards)
    while key == "h" and score <= 21:
        print()
        key = get_hit_choice()
        while key == "s" and score < 15:
            print("\nCannot stand on value less than 15!\n")
            key = get_hit_choice()
        if key == "h":
            cards += [deal_one_card()]
            score = get_hand_total(cards)
            display_hand("\nPlayer's hand is", cards)
    if score > 21:
        print("--> Player busts!")
    return score


def play_dealer_hand(cards):
    # the hidden card has been turned over already by the main part
    score = get_hand_total(cards)
    while score <= 16:
        cards += [deal_one_card()]
        score = get_hand_total(cards)
        display_hand("Dealer's hand is", cards)
    if score > 21:
        print("--> Dealer busts!")
    return score


results = []
question = "Would you like to play BlackJack [y|n]? "
while get_play_choice(question) == "y":
    question = "Play again [y|n]? "
    house = []
    mine = []
    for n in range(2):
        house.append(deal_one_card())
        mine.append(deal_one_card())
    print()
    print("-" * 22, "START GAME", "-" * 22)
    display_hand("Dealer's hand is", house[:1])
    display_hand("Player's hand is", mine)
    if get_hand_total(house) == 21:
        if get_hand_total(mine) == 21:
            print("*** Blackjack --")
            display_hand("Dealer's hand is", house)
            display_hand("Player's hand is", mine)
            results.append("Push - no winners!")
        else:
            display_hand("Dealer's hand is", house)
            results.append("Dealer Wins!")
        print("*** Blackjack!", results[-1], "***")
    elif get_hand_total(mine) == 21:
        results.append("Player Wins!")
        print("*** Blackjack!", results[-1], "***")
    else:
        a = play_player_hand(mine)
        display_hand("\nDealer's hand is", house)
        b = play_dealer_hand(house)
        if a > 21:
            results.append("Dealer Wins!")
        elif b > 21 or a > b:
            results.append("Player Wins!")
        elif b > a:
            results.append("Dealer Wins!")
        else:
            results.append("Push - no winners!")
        print(f"\n--- Dealer: {b}  Player: {a}  ->  {results[-1]} ---")
    print("-" * 23, "END GAME", "-" * 23)
    print("\nThat was fun!\n")

print(f"\nYou played {len(results)} games!")
print(f" -> Won:   {results.count('Player Wins!')}")
print(f" -> Lost:  {results.count('Dealer Wins!')}")
print(f" -> Drawn: {results.count('Push - no winners!')}")
print("\nThanks for playing! :)")

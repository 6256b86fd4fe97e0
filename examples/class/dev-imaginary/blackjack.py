import sys
import playing_cards

def get_hand_total(hand):
    x = 0
    for card in hand:
        if card[0] == "A":
            x = x + 11
        elif card[0] == "J" or card[0] == "Q" or card[0] == "K" or card[0] == "T":
            x = x + 10
        else:
            x = x + int(card[0])
    return x

def display_hand(hand_text, hand):
    faces = {"A": "Ace", "K": "King", "Q": "Queen", "J": "Jack", "T": "10"}
    suits = {"H": "Hearts", "D": "Diamonds", "S": "Spades", "C": "Clubs"}
    y = []
    for card in hand:
        y.append(faces.get(card[0], card[0]) + " of " + suits[card[1]])
    print(hand_text, str(get_hand_total(hand)) + ":", " | ".join(y))

def get_hit_choice():
    z = input("Please enter h or s (h = Hit, s = Stand): ")
    while z not in ("h", "s"):
        print("Error")
        z = input("Please enter h or s (h = Hit, s = Stand): ")
    return z

def get_play_choice(prompt_text):
    z = input(prompt_text)
    while z not in ("y", "n"):
        print("Error")
        z = input(prompt_text)
    return z

def play_player_hand(player_hand):
    while get_hand_total(player_hand) <= 21 and get_hit_choice() == "h":
        player_hand.append(playing_cards.deal_one_card())
        display_hand("Player's hand is", player_hand)
    if get_hand_total(player_hand) > 21:
        print("--> Player busts!")
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print("--> Dealer busts!")
    return get_hand_total(dealer_hand)

if get_play_choice("Would you like to play BlackJack [y|n]? ") == "n":
    sys.exit()
W = []
L = []
T = []
while True:
    print("---------------------- START GAME ----------------------")
    P = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    D = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    display_hand("Dealer's hand is", D)
    display_hand("Player's hand is", P)
    if get_hand_total(P) == 21 and get_hand_total(D) == 21:
        print("*** Blackjack --")
        display_hand("Dealer's hand is", D)
        display_hand("Player's hand is", P)
        print("*** Blackjack! Push - no winners! ***")
        T.append(1)
    elif get_hand_total(P) == 21:
        print("*** Blackjack! Player Wins! ***")
        W.append(1)
    elif get_hand_total(D) == 21:
        display_hand("Dealer's hand is", D)
        print("*** Blackjack! Dealer Wins! ***")
        L.append(1)
    else:
        a = play_player_hand(P)
        b = play_dealer_hand(D)
        if b > 21 or (a > b and a <= 21):
            print("--- Dealer:", b, " Player:", a, " ->  Player Wins! ---")
            W.append(1)
        elif a == b:
            print("--- Dealer:", b, " Player:", a, " ->  Push - no winners! ---")
            T.append(1)
        else:
            print("--- Dealer:", b, " Player:", a, " ->  Dealer Wins! ---")
            L.append(1)
    print("----------------------- END GAME -----------------------")
    print("That was fun!")
    if get_play_choice("Play again [y|n]? ") == "n":
        print("You played", len(W + L + T), "games!")
        print(" -> Won:  ", len(W))
        print(" -> Lost: ", len(L))
        print(" -> Drawn:", len(T))
        print("Thanks for playing! :)")
        sys.exit()

"""
Blackjack
@author: Leopold Snugglefirth
"""
import playing_cards

SUIT_NAMES = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}

def get_hit_choice():
    letter = input("Please enter h or s (h = Hit, s = Stand): ")
    while letter not in ["h", "s"]:
        letter = input("Please enter h or s (h = Hit, s = Stand): ")
    return letter == "h"

def get_play_choice(prompt_text):
    letter = input(prompt_text)
    while letter not in ["y", "n"]:
        letter = input(prompt_text)
    return letter == "y"

def get_hand_total(hand):
    points = []
    for card in hand:
        points.append(11 if card[0] == "A" else 10 if card[0].isalpha() else int(card[0]))
    for k in range(len(points)):
        if points[k] == 11 and sum(points) > 21:
            points[k] = 1
    return sum(points)

def display_hand(hand_text, hand):
    parts = [card[0].replace("T", "10") + " of " + SUIT_NAMES[card[1]] for card in hand]
    print(hand_text, "{}:".format(get_hand_total(hand)), " | ".join(parts))

def play_player_hand(player_hand):
    hitting = True
    while hitting and get_hand_total(player_hand) <= 21:
        hitting = get_hit_choice()
        if not hitting and get_hand_total(player_hand) < 15:
            print("Cannot stand on value less than 15!")
            hitting = True
        if hitting:
            player_hand.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_hand)
    if hitting:
        print("--> Player busts!")
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print("--> Dealer busts!")
    return dealer_hand

def main():
    outcomes = []
    playing = get_play_choice("Would you like to play BlackJack [y|n]? ")
    while playing:
        print("---------------------- START GAME ----------------------")
        player, dealer = [], []
        while len(dealer) < 2:
            player.append(playing_cards.deal_one_card())
            dealer.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer[:1])
        display_hand("Player's hand is", player)
        p, d = get_hand_total(player), get_hand_total(dealer)
        template = "*** Blackjack! {} ***"
        if p == d == 21:
            print("*** Blackjack --")
            display_hand("Dealer's hand is", dealer)
            display_hand("Player's hand is", player)
        elif d == 21:
            display_hand("Dealer's hand is", dealer)
        elif p != 21:
            p = play_player_hand(player)
            d = get_hand_total(play_dealer_hand(dealer))
            template = "--- Dealer: " + str(d) + "  Player: " + str(p) + "  ->  {} ---"
        if p > 21 or p < d < 22:
            outcomes.append(-1)
        else:
            outcomes.append(0 if p == d else 1)
        print(template.format(["Push - no winners!", "Player Wins!", "Dealer Wins!"][outcomes[-1]]))
        print("----------------------- END GAME -----------------------")
        print("That was fun!")
        playing = get_play_choice("Play again [y|n]? ")
    print("You played {} games!".format(len(outcomes)))
    print(" -> Won:  ", outcomes.count(1))
    print(" -> Lost: ", outcomes.count(-1))
    print(" -> Drawn:", outcomes.count(0))
    print("Thanks for playing! :)")

main()

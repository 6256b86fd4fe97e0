# Wendeline Crumpetsby - text types itself out like an old game
import builtins
import random
from time import sleep
import playing_cards


def print(*things, end="\n"):
    for letter in " ".join([str(t) for t in things]) + end:
        builtins.print(letter, end="", flush=True)
        sleep(random.uniform(0.001, 0.003))


def slow_input(message):
    print(message, end="")
    return input("")


def get_play_choice(prompt_text):
    replies = [slow_input(prompt_text)]
    while replies[-1] != "y" and replies[-1] != "n":
        print(random.choice(["Huh?", "Try again.", "I didn't get that."]))
        replies.append(slow_input(prompt_text))
    return replies[-1]


def get_hit_choice():
    replies = []
    while "h" not in replies and "s" not in replies:
        replies.append(slow_input("\nPlease enter h or s (h = Hit, s = Stand): "))
    return replies.pop()


def get_hand_total(hand):
    high = 0
    for card in hand:
        try:
            high += int(card[0])
        except ValueError:
            high += 10
            if card.startswith("A"):
                high += 1
    for card in hand:
        if card.startswith("A") and high > 21:
            high -= 10
    return high


def display_hand(hand_text, hand):
    left = list(hand)
    print(hand_text, get_hand_total(hand), end=": ")
    while left:
        card = left.pop(0)
        if card.endswith("S"):
            suit = "Spades"
        elif card.endswith("C"):
            suit = "Clubs"
        elif card.endswith("D"):
            suit = "Diamonds"
        else:
            suit = "Hearts"
        print(card[:1].replace("T", "10"), "of", suit, end=" | " if left else "\n")


def play_player_hand(player_hand):
    my_turn = True
    while my_turn:
        pick = get_hit_choice()
        too_low = get_hand_total(player_hand) < 15
        if pick == "s" and too_low:
            print("\nCannot stand on value less than 15!")
        if pick == "h" or too_low:
            sleep(0.1)
            player_hand.append(playing_cards.deal_one_card())
            display_hand("\nPlayer's hand is", player_hand)
            my_turn = get_hand_total(player_hand) <= 21
        else:
            my_turn = False
    if get_hand_total(player_hand) > 21:
        print("--> Player busts!")
    return get_hand_total(player_hand)


def play_dealer_hand(dealer_hand):
    points = 0
    first = True
    while points < 17:
        if not first:
            dealer_hand.append(playing_cards.deal_one_card())
        first = False
        sleep(0.2)  # suspense
        display_hand("Dealer's hand is", dealer_hand)
        points = get_hand_total(dealer_hand)
    if points > 21:
        print("--> Dealer busts!")
    return points


rounds = 0
good = 0
bad = 0
keep_going = get_play_choice("Would you like to play BlackJack [y|n]? ") == "y"
while keep_going:
    rounds += 1
    print("\n---------------------- START GAME ----------------------")
    up_card = playing_cards.deal_one_card()
    down_card = playing_cards.deal_one_card()
    my_cards = []
    while len(my_cards) < 2:
        my_cards.append(playing_cards.deal_one_card())
    display_hand("Dealer's hand is", [up_card])
    display_hand("Player's hand is", my_cards)
    their_cards = [up_card, down_card]
    if get_hand_total(my_cards) == 21:
        if get_hand_total(their_cards) != 21:
            good += 1
            print("*** Blackjack! Player Wins! ***")
        else:
            print("*** Blackjack --")
            display_hand("Dealer's hand is", their_cards)
            display_hand("Player's hand is", my_cards)
            print("*** Blackjack! Push - no winners! ***")
    elif get_hand_total(their_cards) == 21:
        bad += 1
        display_hand("Dealer's hand is", their_cards)
        print("*** Blackjack! Dealer Wins! ***")
    else:
        mine = play_player_hand(my_cards)
        print()
        theirs = play_dealer_hand(their_cards)
        print("\n--- Dealer:", theirs, " Player:", mine, " ->  ", end="")
        sleep(0.2)
        if mine > 21 or mine < theirs < 22:
            bad += 1
            print("Dealer Wins! ---")
        elif mine != theirs:
            good += 1
            print("Player Wins! ---")
        else:
            print("Push - no winners! ---")
    print("----------------------- END GAME -----------------------")
    print("\nThat was fun!\n")
    keep_going = get_play_choice("Play again [y|n]? ") == "y"

print("\nYou played", rounds, "games!")
print(" -> Won:  ", good)
print(" -> Lost: ", bad)
print(" -> Drawn:", rounds - good - bad)
print("\nThanks for playing! :)")

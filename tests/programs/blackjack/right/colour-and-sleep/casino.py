# ~~~ Ivy Makebelieve's casino ~~~
import os
import time
from time import sleep
import playing_cards

RED = "\033[91m"
GREEN = "\033[92m"
YELLOW = "\033[1;33m"
RESET = "\033[0m"

BANNER = r"""
  .------.   .------.
  |A /\  |   |K _ _ |     B L A C K
  | (__) |   | ( v )|      J A C K
  |  /\ A|   |  \ /K|
  '------'   '------'   by Ivy Makebelieve
"""


def clear():
    os.system("cls" if os.name == "nt" else "clear")


def say(colour, words):
    print(colour + words + RESET)
    sleep(0.4)


def get_hand_total(hand):
    # work out every total the hand could be and pick the best
    totals = [0]
    for card in hand:
        if card[0] == "A":
            totals = [t + 1 for t in totals] + [t + 11 for t in totals]
        elif card[0].isalpha():
            totals = [t + 10 for t in totals]
        else:
            totals = [t + int(card[0]) for t in totals]
        totals = list(set(totals))
    safe = [t for t in totals if t <= 21]
    return max(safe) if safe else min(totals)


def display_hand(hand_text, hand):
    suit = {"H": "Hearts", "D": "Diamonds", "S": "Spades", "C": "Clubs"}
    pretty = map(lambda c: ("10" if c[0] == "T" else c[0]) + " of " + suit[c[1]], hand)
    print(f"{hand_text} {get_hand_total(hand)}:", end=" ", flush=True)
    print(*pretty, sep=" | ")


def get_hit_choice():
    pick = input("\nPlease enter h or s (h = Hit, s = Stand): ").strip().lower()
    while pick not in ("h", "s"):
        say(RED, "Oops, that's not a move!")
        pick = input("Please enter h or s (h = Hit, s = Stand): ").strip().lower()
    return pick


def get_play_choice(prompt_text):
    pick = input(prompt_text).strip().lower()
    while pick not in ("y", "n"):
        say(RED, "Oops, I need a y or an n!")
        pick = input(prompt_text).strip().lower()
    return pick


def play_player_hand(player_hand):
    state = "playing"
    while state == "playing":
        pick = get_hit_choice()
        if pick == "s" and get_hand_total(player_hand) > 14:
            state = "stood"
        else:
            if pick == "s":
                say(YELLOW, "\nCannot stand on value less than 15!")
            player_hand.append(playing_cards.deal_one_card())
            display_hand("\nPlayer's hand is", player_hand)
            if get_hand_total(player_hand) > 21:
                state = "bust"
                say(RED, "--> Player busts!")
    return get_hand_total(player_hand)


def play_dealer_hand(dealer_hand):
    display_hand("\nDealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        time.sleep(1)  # suspense!!
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    final = get_hand_total(dealer_hand)
    if final > 21:
        say(GREEN, "--> Dealer busts!")
    return final


clear()
say(YELLOW, BANNER)
score = {GREEN: 0, RED: 0, YELLOW: 0}
keep_going = get_play_choice("Would you like to play BlackJack [y|n]? ") == "y"

if not keep_going:
    say(RED, "Your loss! Bye!")
else:
    while keep_going:
        print("\033[2J\033[H", end="")
        say(YELLOW, f"\n{' START GAME ':-^56}")
        me = [playing_cards.deal_one_card() for _ in range(2)]
        cpu = [playing_cards.deal_one_card() for _ in range(2)]
        display_hand("Dealer's hand is", [cpu[0]])
        display_hand("Player's hand is", me)
        mine, its = get_hand_total(me), get_hand_total(cpu)

        if mine == 21 and its == 21:
            mood = YELLOW
            say(mood, "\n*** Blackjack --")
            display_hand("Dealer's hand is", cpu)
            display_hand("Player's hand is", me)
            say(mood, "*** Blackjack! Push - no winners! ***")
        elif its == 21:
            mood = RED
            display_hand("\nDealer's hand is", cpu)
            say(mood, "*** Blackjack! Dealer Wins! ***")
        elif mine == 21:
            mood = GREEN
            say(mood, "\n*** Blackjack! Player Wins! ***")
        else:
            mine = play_player_hand(me)
            its = play_dealer_hand(cpu)
            mood, words = RED, "Dealer Wins!"
            if mine < 22 and (its > 21 or mine > its):
                mood, words = GREEN, "Player Wins!"
            if mine < 22 and mine == its:
                mood, words = YELLOW, "Push - no winners!"
            print(f"\n--- Dealer: {its}  Player: {mine}  ->  {mood}{words}{RESET} ---")
        score[mood] += 1
        say(YELLOW, f"{' END GAME ':-^56}")
        print("\nThat was fun!\n")
        keep_going = get_play_choice("Play again [y|n]? ") == "y"

    print(f"\nYou played {sum(score.values())} games!")
    print(f" -> Won:   {GREEN}{score[GREEN]}{RESET}")
    print(f" -> Lost:  {RED}{score[RED]}{RESET}")
    print(f" -> Drawn: {YELLOW}{score[YELLOW]}{RESET}")
    print("\nThanks for playing! :)")

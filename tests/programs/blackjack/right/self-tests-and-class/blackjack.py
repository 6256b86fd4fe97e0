#!/usr/bin/env python3
"""Blackjack, by Thaddeus Quibbleton."""
from dataclasses import dataclass, field
from enum import Enum

import playing_cards


class Suit(Enum):
    Hearts = "H"
    Diamonds = "D"
    Spades = "S"
    Clubs = "C"


class Card:
    def __init__(self, code):
        self.face = "10" if code[0] == "T" else code[0]
        self.suit = Suit(code[1])
        self.low = {"A": 1, "J": 10, "Q": 10, "K": 10}.get(self.face) or int(self.face)

    def __str__(self):
        return self.face + " of " + self.suit.name


def get_hand_total(hand):
    lows = [Card(code).low for code in hand]
    bonus = 10 if 1 in lows and sum(lows) + 10 <= 21 else 0
    return sum(lows) + bonus


# my tests, they print nothing if it works
assert get_hand_total(["AS", "AD", "KC"]) == 12
assert get_hand_total(["AS", "QD"]) == 21
assert str(Card("TH")) == "10 of Hearts"


def display_hand(hand_text, hand):
    print(hand_text, get_hand_total(hand), end=": ")
    print(*map(Card, hand), sep=" | ")


def get_play_choice(prompt_text):
    chosen = None
    while chosen is None:
        try:
            chosen = "yn"[["y", "n"].index(input(prompt_text))]
        except ValueError:
            print("Only y and n work here.")
    return chosen


def get_hit_choice():
    chosen = None
    while chosen is None:
        try:
            chosen = "hs"[["h", "s"].index(input("Please enter h or s (h = Hit, s = Stand): "))]
        except ValueError:
            print("Only h and s work here.")
    return chosen


def play_player_hand(player_hand):
    def hit():
        player_hand.append(playing_cards.deal_one_card())
        display_hand(hand_text="Player's hand is", hand=player_hand)
        return get_hand_total(player_hand) <= 21

    def stand():
        if get_hand_total(player_hand) >= 15:
            return False
        print("Cannot stand on value less than 15!")
        return hit()

    actions = {"h": hit, "s": stand}
    while actions[get_hit_choice()]():
        pass
    if get_hand_total(player_hand) > 21:
        print("--> Player busts!")
    return get_hand_total(player_hand)


def play_dealer_hand(dealer_hand):
    display_hand(hand_text="Dealer's hand is", hand=dealer_hand)
    while get_hand_total(hand=dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand(hand_text="Dealer's hand is", hand=dealer_hand)
    if get_hand_total(hand=dealer_hand) > 21:
        print("--> Dealer busts!")
    return get_hand_total(hand=dealer_hand)


@dataclass
class Table:
    margins: list = field(default_factory=list)

    def verdict(self, margin):
        self.margins.append(margin)
        return "Player Wins!" if margin > 0 else "Dealer Wins!" if margin < 0 else "Push - no winners!"

    def round(self):
        player, dealer = ([playing_cards.deal_one_card() for _ in "12"] for _ in "pd")
        display_hand("Dealer's hand is", dealer[:1])
        display_hand("Player's hand is", player)
        p, d = map(get_hand_total, (player, dealer))
        if max(p, d) == 21:
            if p == d:
                print("*** Blackjack --")
                display_hand("Dealer's hand is", dealer)
                display_hand("Player's hand is", player)
            elif d == 21:
                display_hand("Dealer's hand is", dealer)
            print("*** Blackjack!", self.verdict(p - d), "***")
        else:
            p = play_player_hand(player_hand=player)
            d = play_dealer_hand(dealer_hand=dealer)
            margin = -1 if p > 21 else 1 if d > 21 else p - d
            print(f"--- Dealer: {d}  Player: {p}  ->  {self.verdict(margin)} ---")

    def open(self):
        answer = get_play_choice("Would you like to play BlackJack [y|n]? ")
        while answer == "y":
            print("\n---------------------- START GAME ----------------------")
            self.round()
            print("----------------------- END GAME -----------------------")
            print("\nThat was fun!\n")
            answer = get_play_choice("Play again [y|n]? ")
        print("\nYou played", len(self.margins), "games!")
        print(" -> Won:  ", sum(m > 0 for m in self.margins))
        print(" -> Lost: ", sum(m < 0 for m in self.margins))
        print(" -> Drawn:", self.margins.count(0))
        print("\nThanks for playing! :)")


try:
    Table().open()
except (KeyboardInterrupt, EOFError):
    print("\nBye")

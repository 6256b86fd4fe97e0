#!/usr/bin/env python3
# Gus Invented
import sys
from sys import stdout

from playing_cards import deal_one_card as draw

POINTS = dict(zip("23456789TJQKA", [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11]))
NAMES = {s[0]: s for s in ("Spades", "Hearts", "Clubs", "Diamonds")}
out = stdout.write


def scan(prompt):
    sys.stdout.write(prompt)
    sys.stdout.flush()
    return sys.stdin.readline().rstrip("\r\n")


def get_hand_total(hand):
    vals = [POINTS[c[0]] for c in hand]
    while sum(vals) > 21 and 11 in vals:
        vals[vals.index(11)] = 1
    return sum(vals)


def display_hand(hand_text, hand):
    out("%s %i:" % (hand_text, get_hand_total(hand)))
    sep = " "
    for c in hand:
        out(sep)
        out("10" if c[0] == "T" else c[0])
        out(" of %s" % NAMES[c[1]])
        sep = " | "
    out("\n")


def get_hit_choice():
    ok = 0
    while not ok:
        ch = scan("\nPlease enter h or s (h = Hit, s = Stand): ")
        ok = ch in {"h", "s"}
        if not ok:
            sys.stderr.write("bad input\n")
    return ch


def get_play_choice(prompt_text):
    ok = 0
    while not ok:
        ch = scan(prompt_text)
        ok = ch in {"y", "n"}
        if not ok:
            sys.stderr.write("bad input\n")
    return ch


def play_player_hand(player_hand):
    n = get_hand_total(player_hand)
    stood = 0
    while n < 22 and not stood:
        ch = get_hit_choice()
        while ch == "s" and n < 15:
            out("\nCannot stand on value less than 15!\n")
            ch = get_hit_choice()
        if ch == "s":
            stood = 1
        else:
            player_hand.append(draw())
            n = get_hand_total(player_hand)
            display_hand("\nPlayer's hand is", player_hand)
    if not stood:
        out("--> Player busts!\n")
    return n


def play_dealer_hand(dealer_hand):
    out("\n")
    n = 0
    while n < 17:
        display_hand("Dealer's hand is", dealer_hand)
        n = get_hand_total(dealer_hand)
        if n < 17:
            dealer_hand.append(draw())
    if n > 21:
        out("--> Dealer busts!\n")
    return n


def main():
    verdict = {1: "Player Wins!", -1: "Dealer Wins!", 0: "Push - no winners!"}
    log = []
    ch = get_play_choice("Would you like to play BlackJack [y|n]? ")
    while ch == "y":
        four = [draw() for i in range(4)]
        p, d = four[0::2], four[1::2]
        out("\n---------------------- START GAME ----------------------\n")
        display_hand("Dealer's hand is", d[:1])
        display_hand("Player's hand is", p)
        a, b = get_hand_total(p), get_hand_total(d)
        if max(a, b) == 21:
            r = (a > b) - (a < b)
            if r == 0:
                out("\n*** Blackjack --\n")
            if r <= 0:
                display_hand("Dealer's hand is", d)
            if r == 0:
                display_hand("Player's hand is", p)
            out("\n*** Blackjack! %s ***\n" % verdict[r])
        else:
            a = play_player_hand(p)
            b = play_dealer_hand(d)
            r = -1 if a > 21 else 1 if b > 21 else (a > b) - (a < b)
            out("\n--- Dealer: %i  Player: %i  ->  %s ---\n" % (b, a, verdict[r]))
        log.append(r)
        out("----------------------- END GAME -----------------------\n\nThat was fun!\n\n")
        ch = get_play_choice("Play again [y|n]? ")
    if log:
        out("\nYou played %i games!\n" % len(log))
        sys.stdout.writelines([" -> Won:   %i\n" % log.count(1),
                               " -> Lost:  %i\n" % log.count(-1),
                               " -> Drawn: %i\n" % log.count(0)])
        out("\nThanks for playing! :)\n")
    return 0


main()

# Lou Dummyname
import sys

import playing_cards
import table
import words


def get_hand_total(hand):
    worths = sorted(table.CARDS[code][1] for code in hand)
    total = sum(worths)
    for _ in range(worths.count(11)):
        if total > 21:
            total -= 10
    return total


def display_hand(hand_text, hand):
    listing = " | ".join([table.CARDS[code][0] for code in hand])
    print("%s %s: %s" % (hand_text, get_hand_total(hand), listing))


def get_hit_choice():
    key = input(words.MOVE)
    while key not in list("hs"):
        print("Valid keys are h and s.")
        key = input(words.MOVE)
    return key


def get_play_choice(prompt_text):
    key = input(prompt_text)
    while key not in list("yn"):
        print("Valid keys are y and n.")
        key = input(prompt_text)
    return key


def show(name, hand):
    display_hand(hand_text=words.HAND % name, hand=hand)


def hit(name, hand):
    hand.append(playing_cards.deal_one_card())
    show(name, hand)
    if get_hand_total(hand) > 21:
        print(words.BUST % name)


def play_player_hand(player_hand):
    def wants_card():
        if get_hit_choice() == "h":
            return True
        if get_hand_total(player_hand) < 15:
            print(words.TOO_LOW)
            return True
        return False

    while get_hand_total(player_hand) <= 21 and wants_card():
        print()
        hit("Player", player_hand)
    return get_hand_total(player_hand)


def play_dealer_hand(dealer_hand):
    print()
    show("Dealer", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        hit("Dealer", dealer_hand)
    return get_hand_total(dealer_hand)


def main():
    counts = dict.fromkeys(["games", "won", "lost", "drawn"], 0)
    while get_play_choice(words.AGAIN if counts["games"] else words.FIRST) == "y":
        dealer, player = table.fresh_hands()
        print(words.START)
        show("Dealer", dealer[:1])
        show("Player", player)
        p, d = get_hand_total(player), get_hand_total(dealer)
        if p == 21 or d == 21:
            outcome = table.judge(p, d)
            if outcome == "drawn":
                print("\n*** Blackjack --")
                show("Dealer", dealer)
                show("Player", player)
            elif outcome == "lost":
                show("Dealer", dealer)
            print("\n*** Blackjack! %s ***" % words.RESULT[outcome])
        else:
            p, d = play_player_hand(player), play_dealer_hand(dealer)
            outcome = table.judge(p, d)
            print("\n--- Dealer: %s  Player: %s  ->  %s ---" % (d, p, words.RESULT[outcome]))
        counts["games"] += 1
        counts[outcome] += 1
        print(words.END)
    print(words.SUMMARY % counts)


if __name__ == "__main__":
    sys.exit(main())

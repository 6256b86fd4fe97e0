# Name: Clementine Oddbobbin
# Extra feature: all-time scores are kept in scores.txt, and each hand goes in hands.log
import os
import datetime
import playing_cards

SCORE_FILE = "scores.txt"
all_time = [0, 0, 0]
if os.path.exists(SCORE_FILE):
    with open(SCORE_FILE) as f:
        all_time = [int(x) for x in f.read().split(",")]
print("All time: %d won, %d lost, %d drawn" % tuple(all_time))
log = open("hands.log", "a")

VALUE = dict(zip("23456789TJQKA", [2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 11]))
SUIT = dict(zip("CDHS", "Clubs Diamonds Hearts Spades".split()))


def get_hand_total(hand):
    points = sum(VALUE[card[0]] for card in hand)
    spare = "".join(hand).count("A")
    while spare and points > 21:
        points, spare = points - 10, spare - 1
    return points


def display_hand(hand_text, hand):
    cards = [(card[0] if card[0] != "T" else "10") + " of " + SUIT[card[1]] for card in hand]
    print(hand_text, "%d:" % get_hand_total(hand), " | ".join(cards))


def get_hit_choice():
    print("Please enter h or s (h = Hit, s = Stand): ", end="")
    choice = input()
    while choice not in {"h", "s"}:
        print("Invalid.")
        print("Please enter h or s (h = Hit, s = Stand): ", end="")
        choice = input()
    return choice


def get_play_choice(prompt_text):
    print(prompt_text, end="")
    choice = input()
    while choice not in {"y", "n"}:
        print("Invalid.")
        print(prompt_text, end="")
        choice = input()
    return choice


def play_player_hand(player_hand):
    choice = ""
    while choice != "s" and get_hand_total(player_hand) <= 21:
        choice = get_hit_choice()
        if choice == "s" and get_hand_total(player_hand) < 15:
            print("Cannot stand on value less than 15!")
            choice = "forced"
        if choice != "s":
            player_hand.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_hand)
    final = get_hand_total(player_hand)
    if final > 21:
        print("--> Player busts!")
    print("player", player_hand, final, file=log)
    return final


def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) in range(17):
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    final = get_hand_total(dealer_hand)
    if final > 21:
        print("--> Dealer busts!")
    print("dealer", dealer_hand, final, file=log)
    return final


def record(slot):
    today[slot] += 1
    all_time[slot] += 1
    with open(SCORE_FILE, "w") as f:
        f.write(",".join(str(x) for x in all_time))


today = [0, 0, 0]
again = get_play_choice("Would you like to play BlackJack [y|n]? ")
while again == "y":
    log.write(str(datetime.datetime.now()) + "\n")
    four = [playing_cards.deal_one_card() for i in range(4)]
    player, dealer = four[::2], four[1::2]
    print("\n---------------------- START GAME ----------------------")
    display_hand("Dealer's hand is", dealer[:-1])
    display_hand("Player's hand is", player)
    start = [get_hand_total(player), get_hand_total(dealer)]
    if start == [21, 21]:
        print("*** Blackjack --")
        display_hand("Dealer's hand is", dealer)
        display_hand("Player's hand is", player)
        print("*** Blackjack! Push - no winners! ***")
        record(2)
    elif start[1] == 21:
        display_hand("Dealer's hand is", dealer)
        print("*** Blackjack! Dealer Wins! ***")
        record(1)
    elif start[0] == 21:
        print("*** Blackjack! Player Wins! ***")
        record(0)
    else:
        ps = play_player_hand(player)
        ds = play_dealer_hand(dealer)
        if ps <= 21 and ps == ds:
            print("--- Dealer: %d  Player: %d  ->  Push - no winners! ---" % (ds, ps))
            record(2)
        elif ps <= 21 and not ps < ds <= 21:
            print("--- Dealer: %d  Player: %d  ->  Player Wins! ---" % (ds, ps))
            record(0)
        else:
            print("--- Dealer: %d  Player: %d  ->  Dealer Wins! ---" % (ds, ps))
            record(1)
    print("----------------------- END GAME -----------------------\n\nThat was fun!\n")
    again = get_play_choice("Play again [y|n]? ")

print("""
You played %d games!
 -> Won:   %d
 -> Lost:  %d
 -> Drawn: %d

Thanks for playing! :)""" % (sum(today), today[0], today[1], today[2]))
log.close()

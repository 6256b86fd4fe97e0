# Dee Fictional
# no loops at all, so there is nothing to break out of :)
from playing_cards import *


def low_total(hand):
    if hand == []:
        return 0
    return min("A23456789TJQK".index(hand[0][0]) + 1, 10) + low_total(hand[1:])


def has_ace(hand):
    return hand != [] and (hand[0][0] == "A" or has_ace(hand[1:]))


def get_hand_total(hand):
    if has_ace(hand) and low_total(hand) < 12:
        return low_total(hand) + 10
    return low_total(hand)


def describe(hand):
    face, suit = hand[0]
    words = "%s of %s" % ("10" if face == "T" else face,
                          ("Hearts", "Diamonds", "Spades", "Clubs")["HDSC".find(suit)])
    if len(hand) == 1:
        return words
    return words + " | " + describe(hand[1:])


def display_hand(hand_text, hand):
    print("%s %d: %s" % (hand_text, get_hand_total(hand), describe(hand)))


def get_hit_choice():
    c = input("\nPlease enter h or s (h = Hit, s = Stand): ")
    if c == "h" or c == "s":
        return c
    print("Huh?")
    return get_hit_choice()


def get_play_choice(prompt_text):
    c = input(prompt_text)
    if c == "y" or c == "n":
        return c
    print("Huh?")
    return get_play_choice(prompt_text)


def play_player_hand(player_hand):
    t = get_hand_total(player_hand)
    if t > 21:
        print("--> Player busts!")
        return t
    if get_hit_choice() == "s":
        if t >= 15:
            return t
        print("\nCannot stand on value less than 15!")
    player_hand.append(deal_one_card())
    display_hand("\nPlayer's hand is", player_hand)
    return play_player_hand(player_hand)


def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    t = get_hand_total(dealer_hand)
    if t < 17:
        dealer_hand.append(deal_one_card())
        return play_dealer_hand(dealer_hand)
    if t > 21:
        print("--> Dealer busts!")
    return t


def game(w, l, d):
    print("\n" + "-" * 22 + " START GAME " + "-" * 22)
    dealer = [deal_one_card(), deal_one_card()]
    player = [deal_one_card(), deal_one_card()]
    display_hand("Dealer's hand is", dealer[:1])
    display_hand("Player's hand is", player)
    if get_hand_total(dealer) == 21:
        if get_hand_total(player) == 21:
            print("*** Blackjack --")
            display_hand("Dealer's hand is", dealer)
            display_hand("Player's hand is", player)
            print("*** Blackjack! Push - no winners! ***")
            d += 1
        else:
            display_hand("Dealer's hand is", dealer)
            print("*** Blackjack! Dealer Wins! ***")
            l += 1
    elif get_hand_total(player) == 21:
        print("*** Blackjack! Player Wins! ***")
        w += 1
    else:
        a = play_player_hand(player)
        print()
        b = play_dealer_hand(dealer)
        line = "\n--- Dealer: %d  Player: %d  ->  %s ---"
        if a <= 21 and a == b:
            print(line % (b, a, "Push - no winners!"))
            d += 1
        elif a <= 21 and (a > b or b > 21):
            print(line % (b, a, "Player Wins!"))
            w += 1
        else:
            print(line % (b, a, "Dealer Wins!"))
            l += 1
    print("-" * 23 + " END GAME " + "-" * 23)
    print("\nThat was fun!\n")
    if get_play_choice("Play again [y|n]? ") == "y":
        game(w, l, d)
    else:
        print("\nYou played %d games!\n -> Won:   %d\n -> Lost:  %d\n -> Drawn: %d" % (w + l + d, w, l, d))
        print("\nThanks for playing! :)")


if get_play_choice("Would you like to play BlackJack [y|n]? ") == "y":
    game(0, 0, 0)

"""
Tam Unreal
blackjack game
"""
import playing_cards

def get_hand_total(hand):
    ranks = [i[0] for i in hand]
    score = 0
    for r in ranks:
        if r in "JQKT":
            score += 10
        elif r == "A":
            score += 11
        else:
            score += int(r)
    if score > 21:
        score -= 10 * ranks.count("A")     # aces become 1
    return score

def display_hand(hand_text, hand):
    d = dict(H="Hearts", D="Diamonds", C="Clubs", S="Spades")
    print(hand_text, "{}:".format(get_hand_total(hand)),
          " | ".join("{} of {}".format(i[0] if i[0] != "T" else 10, d[i[1]]) for i in hand))

def get_hit_choice():
    inp = "x"
    while inp not in ["h", "s"]:
        inp = input("\nPlease enter h or s (h = Hit, s = Stand): ").lower()
    return inp

def get_play_choice():
    inp = "x"
    while inp not in ["y", "n"]:
        inp = input("\nPlay again [y|n]? ").lower()
    return inp

def play_player_hand(player_hand):
    inp = "h"
    while inp == "h":
        inp = get_hit_choice()
        if inp == "s" and get_hand_total(player_hand) < 15:
            print("\nCannot stand on value less than 15!")
            inp = "h"
        if inp == "h":
            player_hand.append(playing_cards.deal_one_card())
            display_hand("\nPlayer's hand is", player_hand)
            if get_hand_total(player_hand) > 21:
                print("--> Player busts!")
                inp = "s"

def play_dealer_hand(dealer_hand):
    display_hand("\nDealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print("--> Dealer busts!")
    return dealer_hand

won, lost, drawn, played = 0, 0, 0, 0
inp = ""
while inp not in ["y", "n"]:
    inp = input("Would you like to play BlackJack [y|n]? ").lower()
while inp == "y":
    played += 1
    phand = [playing_cards.deal_one_card() for i in range(2)]
    dhand = [playing_cards.deal_one_card() for i in range(2)]
    print("\n---------------------- START GAME ----------------------")
    display_hand("Dealer's hand is", dhand[:1])
    display_hand("Player's hand is", phand)
    if get_hand_total(phand) == 21 and get_hand_total(dhand) == 21:
        print("*** Blackjack --")
        display_hand("Dealer's hand is", dhand)
        display_hand("Player's hand is", phand)
        print("*** Blackjack! Push - no winners! ***")
        drawn += 1
    elif get_hand_total(dhand) == 21:
        display_hand("Dealer's hand is", dhand)
        print("*** Blackjack! Dealer Wins! ***")
        lost += 1
    elif get_hand_total(phand) == 21:
        print("*** Blackjack! Player Wins! ***")
        won += 1
    else:
        play_player_hand(phand)
        if get_hand_total(phand) <= 21:    # no point otherwise
            dhand = play_dealer_hand(dhand)
        ptot = get_hand_total(phand)
        dtot = get_hand_total(dhand)
        if ptot > 21 or (dtot > ptot and dtot <= 21):
            msg = "Dealer Wins!"
            lost += 1
        elif dtot == ptot:
            msg = "Push - no winners!"
            drawn += 1
        else:
            msg = "Player Wins!"
            won += 1
        print("\n--- Dealer: {}  Player: {}  ->  {} ---".format(dtot, ptot, msg))
    print("----------------------- END GAME -----------------------")
    print("\nThat was fun!")
    inp = get_play_choice()

print("\nYou played {} games!".format(played))
print(" -> Won:  ", won)
print(" -> Lost: ", lost)
print(" -> Drawn:", drawn)
print("\nThanks for playing! :)")

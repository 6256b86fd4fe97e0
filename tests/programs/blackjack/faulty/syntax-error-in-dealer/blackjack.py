# Pia Notaperson
# changed the dealer bit just before handing in, should be fine
import playing_cards

SUIT = {"C": "Clubs", "H": "Hearts", "S": "Spades", "D": "Diamonds"}


def get_hand_total(hand):
    values = []
    for card in hand:
        if card[0] == "A":
            values.append(1)
        elif card[0] in "23456789":
            values.append(int(card[0]))
        else:
            values.append(10)
    if 1 in values and sum(values) <= 11:
        values.append(10)
    return sum(values)


def display_hand(hand_text, hand):
    result = ""
    for card in hand:
        if result != "":
            result += " | "
        result += card[0].replace("T", "10") + " of " + SUIT[card[1]]
    print(f"{hand_text} {get_hand_total(hand)}: {result}")


def get_hit_choice():
    option = None
    while option != "h" and option != "s":
        option = input("\nPlease enter h or s (h = Hit, s = Stand): ")
    return option


def play_dealer_hand(dealer_hand):
    display_hand("\nDealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print("--> Dealer busts!")
    return get_hand_total(dealer_hand)


def get_play_choice(prompt_text):
    option = None
    while option != "y" and option != "n":
        option = input(prompt_text)
    return option


def play_player_hand(player_hand):
    over = False
    while not over:
        option = get_hit_choice()
        if option == "s" and get_hand_total(player_hand) < 15:
            print("\nCannot stand on value less than 15!")
            option = "h"
        if option == "h":
            player_hand.append(playing_cards.deal_one_card())
            display_hand("\nPlayer's hand is", player_hand)
        over = option == "s" or get_hand_total(player_hand) > 21
    if get_hand_total(player_hand) > 21:
        print("--> Player busts!")
    return get_hand_total(player_hand)


results = []
option = get_play_choice("Would you like to play BlackJack [y|n]? ")
while option == "y":
    print("\n---------------------- START GAME ----------------------")
    player = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    dealer = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    display_hand("Dealer's hand is", [dealer[0]])
    display_hand("Player's hand is", player)
    ps = get_hand_total(player)
    ds = get_hand_total(dealer)
    if ps == 21 and ds == 21:
        print("*** Blackjack --")
        display_hand("Dealer's hand is", dealer)
        display_hand("Player's hand is", player)
        results.append("Push - no winners!")
        print("*** Blackjack!", results[-1], "***")
    elif ds == 21:
        display_hand("Dealer's hand is", dealer)
        results.append("Dealer Wins!")
        print("*** Blackjack!", results[-1], "***")
    elif ps == 21:
        results.append("Player Wins!")
        print("*** Blackjack!", results[-1], "***")
    else:
        ps = play_player_hand(player)
        ds = play_dealer_hand(dealer)
        if ps > 21 or (ds <= 21 and ds > ps):
            results.append("Dealer Wins!")
        elif ps == ds:
            results.append("Push - no winners!")
        else:
            results.append("Player Wins!")
        print(f"\n--- Dealer: {ds}  Player: {ps}  ->  {results[-1]} ---")
    print("----------------------- END GAME -----------------------")
    print("\nThat was fun!")
    option = get_play_choice("\nPlay again [y|n]? ")

print("\nYou played", len(results), "games!")
print(" -> Won:  ", results.count("Player Wins!"))
print(" -> Lost: ", results.count("Dealer Wins!"))
print(" -> Drawn:", results.count("Push - no winners!"))
print("\nThanks for playing! :)")

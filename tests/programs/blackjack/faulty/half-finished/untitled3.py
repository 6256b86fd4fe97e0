# Sal Placeholder
# sorry ran out of time, got up to the player part

import playing_cards

def get_hand_total(hand):
    total = 0
    for card in hand:
        if card[0] == "A":
            if total + 11 > 21:
                total = total + 1
            else:
                total = total + 11
        elif card[0] in ("T", "J", "Q", "K"):
            total = total + 10
        else:
            total = total + int(card[0])
    return total

def display_hand(hand_text, hand):
    suits = {"D": "Diamonds", "S": "Spades", "H": "Hearts", "C": "Clubs"}
    names = []
    for card in hand:
        if card[0] == "T":
            names.append("10 of " + suits[card[1]])
        else:
            names.append(card[0] + " of " + suits[card[1]])
    print(hand_text + " " + str(get_hand_total(hand)) + ": " + " | ".join(names))

def get_hit_choice():
    choice = input("\nPlease enter h or s (h = Hit, s = Stand): ")
    while choice != "h" and choice != "s":
        choice = input("\nPlease enter h or s (h = Hit, s = Stand): ")
    return choice

##def get_play_choice(prompt_text):
##    choice = input(

def play_player_hand(player_hand):
    choice = get_hit_choice()
    if choice == "h":
        player_hand.append(playing_cards.deal_one_card())
        display_hand("\nPlayer's hand is", player_hand)
    # TODO loop
    # TODO the 15 thing

def play_dealer_hand(dealer_hand):
    pass


play = input("Would you like to play BlackJack [y|n]? ")
if play == "y":
    print("\n---------------------- START GAME ----------------------")
    player_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    dealer_hand = [playing_cards.deal_one_card()]
    display_hand("Dealer's hand is", dealer_hand)
    display_hand("Player's hand is", player_hand)
    play_player_hand(player_hand)
    play_dealer_hand(dealer_hand)
    print("DEBUG", player_hand, dealer_hand)
    # who wins goes here

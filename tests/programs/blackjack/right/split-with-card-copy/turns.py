"""The two turns."""
import hands
from playing_cards import deal_one_card
from questions import get_hit_choice


def play_player_hand(player_hand):
    status = "playing"
    while status == "playing":
        move = get_hit_choice()
        if move == "h":
            player_hand.append(deal_one_card())
            hands.display_hand("\nPlayer's hand is", player_hand)
            if hands.get_hand_total(player_hand) > 21:
                status = "bust"
                print("--> Player busts!")
        elif hands.get_hand_total(player_hand) >= 15:
            status = "stood"
        else:
            print("\nCannot stand on value less than 15!\n")
    return hands.get_hand_total(player_hand)


def play_dealer_hand(dealer_hand):
    hands.display_hand("\nDealer's hand is", dealer_hand)
    while hands.get_hand_total(dealer_hand) < 17:
        dealer_hand.append(deal_one_card())
        hands.display_hand("Dealer's hand is", dealer_hand)
    if not hands.get_hand_total(dealer_hand) <= 21:
        print("--> Dealer busts!")
    return hands.get_hand_total(dealer_hand)

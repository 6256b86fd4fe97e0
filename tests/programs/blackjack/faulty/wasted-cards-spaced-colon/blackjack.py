# File: blackjack.py
# Author: Seraphina Bogglewort
import playing_cards

def get_hand_total(hand):
    count = 0
    elevens = 0
    index = 0
    while index < len(hand):
        first = hand[index][0]
        if first == 'A':
            count += 11
            elevens += 1
        elif first == 'K' or first == 'Q' or first == 'J' or first == 'T':
            count += 10
        else:
            count += int(first)
        index += 1
    while elevens != 0 and count > 21:
        elevens -= 1
        count -= 10
    return count

def display_hand(hand_text, hand):
    suit_list = [['H', 'Hearts'], ['D', 'Diamonds'], ['S', 'Spades'], ['C', 'Clubs']]
    strings = []
    for card in hand:
        for pair in suit_list:
            if pair[0] == card[1]:
                strings.append(card[0].replace('T', '10') + ' of ' + pair[1])
    print(hand_text, get_hand_total(hand), ':', ' | '.join(strings))

def get_hit_choice():
    choice = None
    while choice != 'h' and choice != 's':
        choice = input('Please enter h or s (h = Hit, s = Stand): ')
    return choice

def get_play_choice():
    choice = None
    while choice != 'y' and choice != 'n':
        if played == 0:
            choice = input('Would you like to play BlackJack [y|n]? ')
        else:
            choice = input('Play again [y|n]? ')
    return choice

def play_player_hand(player_hand):
    choice = 'h'
    while choice == 'h' and get_hand_total(player_hand) <= 21:
        choice = get_hit_choice()
        if choice == 's' and get_hand_total(player_hand) < 15:
            print('Cannot stand on value less than 15!')
            choice = 'h'
        if choice == 'h':
            card = playing_cards.deal_one_card()
            player_hand.append(card)
            display_hand("Player's hand is", player_hand)
    if get_hand_total(player_hand) > 21:
        print('--> Player busts!')
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    card = playing_cards.deal_one_card()
    while get_hand_total(dealer_hand) < 17:
        card = playing_cards.deal_one_card()
        dealer_hand.append(card)
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

played = 0
totals = {'won': 0, 'lost': 0, 'drawn': 0}
while get_play_choice() == 'y':
    played += 1
    print('---------------------- START GAME ----------------------')
    hand_p = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    hand_d = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    display_hand("Dealer's hand is", [hand_d[0]])
    display_hand("Player's hand is", hand_p)
    if get_hand_total(hand_p) != 21 and get_hand_total(hand_d) != 21:
        score_p = play_player_hand(hand_p)
        score_d = play_dealer_hand(hand_d)
        start = '--- Dealer: ' + str(score_d) + '  Player: ' + str(score_p) + '  -> '
        if score_p <= 21 and (score_d > 21 or score_p > score_d):
            print(start, 'Player Wins! ---')
            totals['won'] += 1
        elif score_p <= 21 and score_p == score_d:
            print(start, 'Push - no winners! ---')
            totals['drawn'] += 1
        else:
            print(start, 'Dealer Wins! ---')
            totals['lost'] += 1
    elif get_hand_total(hand_d) != 21:
        print('*** Blackjack! Player Wins! ***')
        totals['won'] += 1
    elif get_hand_total(hand_p) != 21:
        display_hand("Dealer's hand is", hand_d)
        print('*** Blackjack! Dealer Wins! ***')
        totals['lost'] += 1
    else:
        print('*** Blackjack --')
        display_hand("Dealer's hand is", hand_d)
        display_hand("Player's hand is", hand_p)
        print('*** Blackjack! Push - no winners! ***')
        totals['drawn'] += 1
    print('----------------------- END GAME -----------------------')
    print('That was fun!')
print('You played', played, 'games!')
print(' -> Won:  ', totals['won'])
print(' -> Lost: ', totals['lost'])
print(' -> Drawn:', totals['drawn'])
print('Thanks for playing! :)')

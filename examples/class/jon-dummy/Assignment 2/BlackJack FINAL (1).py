#
# File: blackjack.py
# Author: Jon Dummy
# Description: Assignment 2, the card game
#
import playing_cards


def get_hand_total(hand):
    total = 0
    aces = 0
    for card in hand:
        if card[0] == 'A':
            total = total + 11
            aces = aces + 1
        elif card[0] == 'T' or card[0] == 'J' or card[0] == 'Q' or card[0] == 'K':
            total = total + 10
        else:
            total = total + int(card[0])
    while total > 21 and aces > 0:
        total = total - 10
        aces = aces - 1
    return total


def display_hand(hand_text, hand):
    line = hand_text + ' ' + str(get_hand_total(hand)) + ': '
    index = 0
    while index < len(hand):
        if hand[index][0] == 'T':
            line = line + '10'
        else:
            line = line + hand[index][0]
        if hand[index][1] == 'H':
            line = line + ' of Hearts'
        elif hand[index][1] == 'D':
            line = line + ' of Diamonds'
        elif hand[index][1] == 'S':
            line = line + ' of Spades'
        else:
            line = line + ' of Clubs'
        if index != len(hand) - 1:
            line = line + ' | '
        index = index + 1
    print(line)


def get_hit_choice()
    choice = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    while choice != 'h' and choice != 's':
        choice = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    return choice


def get_play_choice(prompt_text):
    choice = input(prompt_text)
    while choice != 'y' and choice != 'n':
        choice = input(prompt_text)
    return choice


def play_player_hand(player_hand):
    total = get_hand_total(player_hand)
    choice = 'h'
    while choice == 'h' and total <= 21:
        choice = get_hit_choice()
        if choice == 's' and total < 15:
            print('\nCannot stand on value less than 15!')
            choice = 'h'
        if choice == 'h':
            player_hand.append(playing_cards.deal_one_card())
            display_hand('\nPlayer\'s hand is', player_hand)
            total = get_hand_total(player_hand)
    if total > 21:
        print('--> Player busts!')
    return total


def play_dealer_hand(dealer_hand):
    display_hand('\nDealer\'s hand is', dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand('Dealer\'s hand is', dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)


games = 0
won = 0
lost = 0
drawn = 0

print('File   : blackjack.py')
print('Author : Jon Dummy')
print()

play = get_play_choice('Would you like to play BlackJack [y|n]? ')

while play == 'y':
    games = games + 1
    player_hand = []
    dealer_hand = []
    player_hand.append(playing_cards.deal_one_card())
    player_hand.append(playing_cards.deal_one_card())
    dealer_hand.append(playing_cards.deal_one_card())
    dealer_hand.append(playing_cards.deal_one_card())

    print('\n---------------------- START GAME ----------------------')
    display_hand('Dealer\'s hand is', [dealer_hand[0]])
    display_hand('Player\'s hand is', player_hand)
    player_total = get_hand_total(player_hand)
    dealer_total = get_hand_total(dealer_hand)

    if player_total == 21 and dealer_total == 21:
        print('\n*** Blackjack --')
        display_hand('Dealer\'s hand is', dealer_hand)
        display_hand('Player\'s hand is', player_hand)
        print('\n*** Blackjack! Push - no winners! ***')
        drawn = drawn + 1
    elif player_total == 21:
        print('\n*** Blackjack! Player Wins! ***')
        won = won + 1
    elif dealer_total == 21:
        display_hand('\nDealer\'s hand is', dealer_hand)
        print('\n*** Blackjack! Dealer Wins! ***')
        lost = lost + 1
    else:
        player_total = play_player_hand(player_hand)
        dealer_total = play_dealer_hand(dealer_hand)
        if player_total > 21:
            print('\n--- Dealer:', dealer_total, ' Player:', player_total, ' ->  Dealer Wins! ---')
            lost = lost + 1
        elif dealer_total > 21 or player_total > dealer_total:
            print('\n--- Dealer:', dealer_total, ' Player:', player_total, ' ->  Player Wins! ---')
            won = won + 1
        elif player_total == dealer_total:
            print('\n--- Dealer:', dealer_total, ' Player:', player_total, ' ->  Push - no winners! ---')
            drawn = drawn + 1
        else:
            print('\n--- Dealer:', dealer_total, ' Player:', player_total, ' ->  Dealer Wins! ---')
            lost = lost + 1

    print('----------------------- END GAME -----------------------')
    print('\nThat was fun!\n')
    play = get_play_choice('Play again [y|n]? ')

if games > 0:
    print('\nYou played', games, 'games!')
    print(' -> Won:  ', won)
    print(' -> Lost: ', lost)
    print(' -> Drawn:', drawn)
    print('\nThanks for playing! :)')
else:
    print('\nMaybe next time...')

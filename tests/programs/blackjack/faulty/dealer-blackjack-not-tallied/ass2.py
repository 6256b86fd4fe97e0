# Author: Fenwick Lollygag
import playing_cards

values = {'A': 11, '2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9, 'T': 10, 'J': 10, 'Q': 10, 'K': 10}
suits = {'H': 'Hearts', 'D': 'Diamonds', 'S': 'Spades', 'C': 'Clubs'}

def get_hit_choice():
    user_choice = input('Please enter h or s (h = Hit, s = Stand): ')
    if user_choice not in ('h', 's'):
        user_choice = get_hit_choice()
    return user_choice

def get_play_choice(prompt_text):
    user_choice = input(prompt_text)
    if user_choice not in ('y', 'n'):
        user_choice = get_play_choice(prompt_text)
    return user_choice

def get_hand_total(hand):
    hand_total = 0
    for card in hand:
        hand_total += values[card[0]]
    for card in hand:
        if hand_total > 21 and values[card[0]] == 11:
            hand_total -= 10
    return hand_total

def display_hand(hand_text, hand):
    message = ''
    for card in hand:
        if message != '':
            message += ' | '
        if card[0] == 'T':
            message += '10 of ' + suits[card[1]]
        else:
            message += card[0] + ' of ' + suits[card[1]]
    print(hand_text + ' ' + str(get_hand_total(hand)) + ': ' + message)

def play_player_hand(player_hand):
    user_choice = 'h'
    while user_choice == 'h' and get_hand_total(player_hand) <= 21:
        user_choice = get_hit_choice()
        if get_hand_total(player_hand) < 15 and user_choice == 's':
            print('\nCannot stand on value less than 15!')
            user_choice = 'h'
        if user_choice == 'h':
            player_hand.append(playing_cards.deal_one_card())
            display_hand('\nPlayer\'s hand is', player_hand)
    if get_hand_total(player_hand) > 21:
        print('--> Player busts!')
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand('\nDealer\'s hand is', dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand('Dealer\'s hand is', dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

no_games = no_won = no_lost = no_drawn = 0
play = get_play_choice('Would you like to play BlackJack [y|n]? ')
while play == 'y':
    no_games += 1
    player_hand = []
    dealer_hand = []
    for count in range(2):
        player_hand.append(playing_cards.deal_one_card())
        dealer_hand.append(playing_cards.deal_one_card())
    print('\n---------------------- START GAME ----------------------')
    display_hand('Dealer\'s hand is', [dealer_hand[0]])
    display_hand('Player\'s hand is', player_hand)
    if get_hand_total(dealer_hand) == 21 and get_hand_total(player_hand) == 21:
        print('*** Blackjack --')
        display_hand('Dealer\'s hand is', dealer_hand)
        display_hand('Player\'s hand is', player_hand)
        print('*** Blackjack! Push - no winners! ***')
        no_drawn += 1
    elif get_hand_total(dealer_hand) == 21:
        display_hand('Dealer\'s hand is', dealer_hand)
        print('*** Blackjack! Dealer Wins! ***')
        no_lost + 1
    elif get_hand_total(player_hand) == 21:
        print('*** Blackjack! Player Wins! ***')
        no_won += 1
    else:
        player_total = play_player_hand(player_hand)
        dealer_total = play_dealer_hand(dealer_hand)
        if player_total > 21 or (dealer_total > player_total and dealer_total <= 21):
            outcome = 'Dealer Wins!'
            no_lost += 1
        elif player_total == dealer_total:
            outcome = 'Push - no winners!'
            no_drawn += 1
        else:
            outcome = 'Player Wins!'
            no_won += 1
        print('\n--- Dealer:', dealer_total, ' Player:', player_total, ' -> ', outcome, '---')
    print('----------------------- END GAME -----------------------')
    print('\nThat was fun!\n')
    play = get_play_choice('Play again [y|n]? ')
print('\nYou played', no_games, 'games!')
print(' -> Won:  ', no_won)
print(' -> Lost: ', no_lost)
print(' -> Drawn:', no_drawn)
print('\nThanks for playing! :)')

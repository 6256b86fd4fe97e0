# Evangeline Toodlepip
import playing_cards

def get_hand_total(hand):
    # gives the total and if it is bust
    amount = 0
    for card in hand:
        amount += 1 if card[0] == 'A' else (int(card[0]) if card[0].isdigit() else 10)
    for card in hand:
        if card[0] == 'A' and amount <= 11:
            amount += 10
    return amount, amount > 21

def display_hand(hand_text, hand):
    amount, bust = get_hand_total(hand)
    words = {'H': 'Hearts', 'S': 'Spades', 'C': 'Clubs', 'D': 'Diamonds', 'T': '10'}
    row = ''
    for card in hand:
        row += ' | ' + words.get(card[0], card[0]) + ' of ' + words[card[1]]
    print(hand_text + ' ' + str(amount) + ': ' + row[3:])

def get_hit_choice():
    valid = False
    while valid is False:
        option = input('Please enter h or s (h = Hit, s = Stand): ')
        if option == 'h' or option == 's':
            valid = True
    return option

def get_play_choice(prompt_text):
    valid = False
    while valid is False:
        option = input(prompt_text)
        if option == 'y' or option == 'n':
            valid = True
    return option

def play_player_hand(player_hand):
    amount, bust = get_hand_total(player_hand)
    option = 'h'
    while amount < 21 and option == 'h':
        option = get_hit_choice()
        if option == 's' and amount < 15:
            print('Cannot stand on value less than 15!')
            option = 'h'
        if option == 'h':
            player_hand.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_hand)
            amount, bust = get_hand_total(player_hand)
    if bust:
        print('--> Player busts!')
    return amount

def play_dealer_hand(dealer_hand):
    amount, bust = get_hand_total(dealer_hand)
    display_hand("Dealer's hand is", dealer_hand)
    while amount < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        amount, bust = get_hand_total(dealer_hand)
        display_hand("Dealer's hand is", dealer_hand)
    if bust:
        print('--> Dealer busts!')
    return amount

g_won, g_lost, g_drawn = 0, 0, 0
option = get_play_choice('Would you like to play BlackJack [y|n]? ')
while option == 'y':
    print('---------------------- START GAME ----------------------')
    dealer = [playing_cards.deal_one_card() for x in [1, 2]]
    player = [playing_cards.deal_one_card() for x in [1, 2]]
    display_hand("Dealer's hand is", dealer[:1])
    display_hand("Player's hand is", player)
    d_amount = get_hand_total(dealer)[0]
    p_amount = get_hand_total(player)[0]
    if d_amount == 21 and p_amount == 21:
        g_drawn += 1
        print('*** Blackjack --')
        display_hand("Dealer's hand is", dealer)
        display_hand("Player's hand is", player)
        print('*** Blackjack! Push - no winners! ***')
    elif d_amount == 21:
        g_lost += 1
        display_hand("Dealer's hand is", dealer)
        print('*** Blackjack! Dealer Wins! ***')
    elif p_amount == 21:
        g_won += 1
        print('*** Blackjack! Player Wins! ***')
    else:
        p_amount = play_player_hand(player)
        d_amount = play_dealer_hand(dealer)
        print('--- Dealer:', d_amount, ' Player:', p_amount, ' ->', end='  ')
        if p_amount > 21 or p_amount < d_amount < 22:
            g_lost += 1
            print('Dealer Wins! ---')
        elif p_amount == d_amount:
            g_drawn += 1
            print('Push - no winners! ---')
        else:
            g_won += 1
            print('Player Wins! ---')
    print('----------------------- END GAME -----------------------')
    print('That was fun!')
    option = get_play_choice('Play again [y|n]? ')
print('You played', g_won + g_lost + g_drawn, 'games!')
print(' -> Won:  ', g_won)
print(' -> Lost: ', g_lost)
print(' -> Drawn:', g_drawn)
print('Thanks for playing! :)')

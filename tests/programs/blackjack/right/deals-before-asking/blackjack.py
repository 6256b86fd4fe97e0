# Author: Pemberly Quillfeather
# the cards are always got ready first so the game can start straight away
import playing_cards

def get_hand_total(hand):
    total = 0
    aces = 0
    for card in hand:
        if card[0] == 'A':
            aces = aces + 1
            total = total + 11
        elif card[0] == 'T' or card[0] == 'J' or card[0] == 'Q' or card[0] == 'K':
            total = total + 10
        else:
            total = total + int(card[0])
    while total > 21 and aces > 0:
        total = total - 10
        aces = aces - 1
    return total

def display_hand(hand_text, hand):
    print(hand_text, str(get_hand_total(hand)) + ':', end=' ')
    for i in range(len(hand)):
        if hand[i][0] == 'T':
            print(10, end=' of ')
        else:
            print(hand[i][0], end=' of ')
        if hand[i][1] == 'H':
            print('Hearts', end='')
        if hand[i][1] == 'D':
            print('Diamonds', end='')
        if hand[i][1] == 'S':
            print('Spades', end='')
        if hand[i][1] == 'C':
            print('Clubs', end='')
        if i != len(hand) - 1:
            print(' | ', end='')
    print()

def get_hit_choice():
    c = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    while c != 'h' and c != 's':
        c = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    return c

def get_play_choice(prompt_text):
    c = input(prompt_text)
    while c != 'y' and c != 'n':
        c = input(prompt_text)
    return c

def play_player_hand(player_hand):
    stood = False
    while get_hand_total(player_hand) < 22 and stood == False:
        c = get_hit_choice()
        if c == 's' and get_hand_total(player_hand) > 14:
            stood = True
        else:
            if c == 's':
                print('\nCannot stand on value less than 15!')
            player_hand.append(playing_cards.deal_one_card())
            display_hand("\nPlayer's hand is", player_hand)
    if stood == False:
        print('--> Player busts!')
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("\nDealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

player_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
dealer_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
games = 0
won = 0
lost = 0
drawn = 0

play = get_play_choice('Would you like to play BlackJack [y|n]? ')
while play == 'y':
    if games > 0:
        player_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
        dealer_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    games = games + 1
    print('\n---------------------- START GAME ----------------------')
    display_hand("Dealer's hand is", [dealer_hand[0]])
    display_hand("Player's hand is", player_hand)
    p = get_hand_total(player_hand)
    d = get_hand_total(dealer_hand)
    if p == 21 and d == 21:
        print('\n*** Blackjack --')
        display_hand("Dealer's hand is", dealer_hand)
        display_hand("Player's hand is", player_hand)
        print('\n*** Blackjack! Push - no winners! ***')
        drawn = drawn + 1
    elif p == 21:
        print('\n*** Blackjack! Player Wins! ***')
        won = won + 1
    elif d == 21:
        display_hand("\nDealer's hand is", dealer_hand)
        print('\n*** Blackjack! Dealer Wins! ***')
        lost = lost + 1
    else:
        p = play_player_hand(player_hand)
        d = play_dealer_hand(dealer_hand)
        print('\n--- Dealer:', d, ' Player:', p, ' -> ', end=' ')
        if p > 21 or (d <= 21 and d > p):
            print('Dealer Wins! ---')
            lost = lost + 1
        elif p == d:
            print('Push - no winners! ---')
            drawn = drawn + 1
        else:
            print('Player Wins! ---')
            won = won + 1
    print('----------------------- END GAME -----------------------')
    print('\nThat was fun!\n')
    play = get_play_choice('Play again [y|n]? ')

if games == 0:
    print('No worries, another time.')
else:
    print('\nYou played', games, 'games!')
    print(' -> Won:  ', won)
    print(' -> Lost: ', lost)
    print(' -> Drawn:', drawn)
    print('\nThanks for playing! :)')

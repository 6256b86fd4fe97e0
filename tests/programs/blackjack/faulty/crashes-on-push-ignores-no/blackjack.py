# name: Tallulah Whimsypants
import playing_cards

def get_hand_total(hand):
    result = 0
    for card in hand:
        result = result + points[card[0]]
    if result < 12 and ('AH' in hand or 'AD' in hand or 'AS' in hand or 'AC' in hand):
        result = result + 10
    return result

def display_hand(hand_text, hand):
    sentence = hand_text + ' ' + str(get_hand_total(hand)) + ':'
    for card in hand:
        if card[0] == 'T':
            sentence = sentence + ' 10 of ' + suit[card[1]] + ' |'
        else:
            sentence = sentence + ' ' + card[0] + ' of ' + suit[card[1]] + ' |'
    print(sentence.rstrip(' |'))

def get_hit_choice():
    reply = input('Please enter h or s (h = Hit, s = Stand): ')
    while reply != 'h' and reply != 's':
        print('You have to type h or s')
        reply = input('Please enter h or s (h = Hit, s = Stand): ')
    return reply

def get_play_choice(prompt_text):
    reply = input(prompt_text)
    while reply != 'y' and reply != 'n':
        print('You have to type y or n')
        reply = input(prompt_text)
    return reply

def play_player_hand(player_hand):
    result = get_hand_total(player_hand)
    reply = 'h'
    while reply == 'h' and result <= 21:
        reply = get_hit_choice()
        if reply == 's' and result < 15:
            print('Cannot stand on value less than 15!')
            reply = 'h'
        if reply == 'h':
            player_hand.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_hand)
            result = get_hand_total(player_hand)
    if result > 21:
        print('--> Player busts!')
    return result

def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

points = {'A': 1, '2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9, 'T': 10, 'J': 10, 'Q': 10, 'K': 10}
suit = {'H': 'Hearts', 'D': 'Diamonds', 'S': 'Spades', 'C': 'Clubs'}
games = 0
win = 0
lose = 0
draw = 0
again = 'y'
reply = get_play_choice('Would you like to play BlackJack [y|n]? ')
while again == 'y':
    games = games + 1
    print('---------------------- START GAME ----------------------')
    cards1 = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    cards2 = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    display_hand("Dealer's hand is", [cards2[0]])
    display_hand("Player's hand is", cards1)
    if get_hand_total(cards1) == 21 and get_hand_total(cards2) == 21:
        print('*** Blackjack --')
        display_hand("Dealer's hand is", cards2)
        display_hand("Player's hand is", cards1)
        print('*** Blackjack! Push - no winners! ***')
        draw = draw + 1
    elif get_hand_total(cards1) == 21:
        print('*** Blackjack! Player Wins! ***')
        win = win + 1
    elif get_hand_total(cards2) == 21:
        display_hand("Dealer's hand is", cards2)
        print('*** Blackjack! Dealer Wins! ***')
        lose = lose + 1
    else:
        one = play_player_hand(cards1)
        two = play_dealer_hand(cards2)
        if one > 21 or (two > one and two <= 21):
            print('--- Dealer:', two, ' Player:', one, ' ->  Dealer Wins! ---')
            lose = lose + 1
        elif one == two:
            print('--- Dealer:', two, ' Player:', one, ' ->  Push - no winners! ---')
            draw = drawn + 1
        else:
            print('--- Dealer:', two, ' Player:', one, ' ->  Player Wins! ---')
            win = win + 1
    print('----------------------- END GAME -----------------------')
    print('That was fun!')
    again = get_play_choice('Play again [y|n]? ')
print('You played', games, 'games!')
print(' -> Won:  ', win)
print(' -> Lost: ', lose)
print(' -> Drawn:', draw)
print('Thanks for playing! :)')

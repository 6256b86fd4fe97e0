# Ada Invented, prac group 0
from playing_cards import *

game = {'player': [], 'dealer': [], 'Won': 0, 'Lost': 0, 'Drawn': 0, 'on': 'n'}
lastKey = ''
cardsSeen = 0

def get_play_choice(prompt_text):
    global lastKey
    lastKey = ''
    while not (lastKey == 'y' or lastKey == 'n'):
        lastKey = input(prompt_text)
    return lastKey

def get_hit_choice():
    global lastKey
    lastKey = ''
    while not (lastKey == 'h' or lastKey == 's'):
        lastKey = input(text['hit'])
    return lastKey

def get_hand_total(hand):
    t = 0
    for c in hand:
        t += info[c]['points']
    for c in hand:
        if c[0] == 'A' and t > 21:
            t -= 10
    return t

def display_hand(hand_text, hand):
    names = []
    for c in hand:
        names.append(info[c]['name'])
    print(hand_text + ' ' + str(get_hand_total(hand)) + ': ', end='')
    print(*names, sep=' | ')

def play_player_hand(player_hand):
    global cardsSeen
    game['turn'] = 'player'
    while game['turn'] == 'player':
        if get_hit_choice() == 's':
            if get_hand_total(player_hand) >= 15:
                game['turn'] = 'dealer'
            else:
                print('Cannot stand on value less than 15!')
        if game['turn'] == 'player':
            player_hand.append(deal_one_card())
            cardsSeen += 1
            display_hand(text['player'], player_hand)
            if get_hand_total(player_hand) > 21:
                print('--> Player busts!')
                game['turn'] = 'dealer'
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    global cardsSeen
    game['turn'] = 'dealer'
    while game['turn'] == 'dealer':
        display_hand(text['dealer'], dealer_hand)
        if get_hand_total(dealer_hand) >= 17:
            game['turn'] = 'nobody'
        else:
            dealer_hand.append(deal_one_card())
            cardsSeen += 1
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

# make a table of every card
info = {}
for card in deck:
    suitName = {'S': 'Spades', 'C': 'Clubs', 'H': 'Hearts', 'D': 'Diamonds'}[card[1]]
    if card[0] == 'A':
        info[card] = {'points': 11, 'name': 'A of ' + suitName}
    elif card[0] == 'T':
        info[card] = {'points': 10, 'name': '10 of ' + suitName}
    elif card[0] in 'JQK':
        info[card] = {'points': 10, 'name': card[0] + ' of ' + suitName}
    else:
        info[card] = {'points': int(card[0]), 'name': card[0] + ' of ' + suitName}

text = {}
text['hit'] = 'Please enter h or s (h = Hit, s = Stand): '
text['player'] = "Player's hand is"
text['dealer'] = "Dealer's hand is"
text['Won'] = 'Player Wins!'
text['Lost'] = 'Dealer Wins!'
text['Drawn'] = 'Push - no winners!'

game['on'] = get_play_choice('Would you like to play BlackJack [y|n]? ')
while game['on'] == 'y':
    reset_deck()
    game['player'].clear()
    game['dealer'].clear()
    for who in ['player', 'dealer', 'player', 'dealer']:
        game[who].append(deal_one_card())
    print('---------------------- START GAME ----------------------')
    display_hand(text['dealer'], game['dealer'][0:1])
    display_hand(text['player'], game['player'])
    game['p'] = get_hand_total(game['player'])
    game['d'] = get_hand_total(game['dealer'])
    if game['p'] != 21 and game['d'] != 21:
        game['p'] = play_player_hand(game['player'])
        game['d'] = play_dealer_hand(game['dealer'])
        game['result'] = 'Drawn'
        if game['p'] > game['d'] or game['d'] > 21:
            game['result'] = 'Won'
        if game['p'] > 21 or game['p'] < game['d'] < 22:
            game['result'] = 'Lost'
        print('--- Dealer: %(d)d  Player: %(p)d  -> ' % game, text[game['result']], '---')
    else:
        if game['p'] == game['d']:
            game['result'] = 'Drawn'
            print('*** Blackjack --')
            for who in ['dealer', 'player']:
                display_hand(text[who], game[who])
        elif game['p'] == 21:
            game['result'] = 'Won'
        else:
            game['result'] = 'Lost'
            display_hand(text['dealer'], game['dealer'])
        print('*** Blackjack!', text[game['result']], '***')
    game[game['result']] += 1
    print('----------------------- END GAME -----------------------')
    print('That was fun!')
    game['on'] = get_play_choice('Play again [y|n]? ')

print('You played', game['Won'] + game['Lost'] + game['Drawn'], 'games!')
for k in ['Won', 'Lost', 'Drawn']:
    print(' ->', (k + ':').ljust(6), game[k])
print('Thanks for playing! :)')

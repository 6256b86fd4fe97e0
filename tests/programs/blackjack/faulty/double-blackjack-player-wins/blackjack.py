'''blackjack - Casimir Wobblegate'''
from playing_cards import *

def get_hand_total(h):
    v = sorted(11 if c[0] == 'A' else int(c[0]) if c[0] < 'A' else 10 for c in h)
    while sum(v) > 21 and v[-1] == 11:
        v = [1] + v[:-1]
    return sum(v)

def display_hand(t, h):
    n = dict(C='Clubs', D='Diamonds', H='Hearts', S='Spades')
    print('%s %i: ' % (t, get_hand_total(h)) + ' | '.join(['%s of %s' % (c[0].replace('T', '10'), n[c[1]]) for c in h]))

def get_play_choice(t):
    a = input(t)
    return a if a in ('y', 'n') else get_play_choice(t)

def get_hit_choice():
    a = input('Please enter h or s (h = Hit, s = Stand): ')
    return a if a in ('h', 's') else get_hit_choice()

def play_player_hand(h):
    a = None
    while a != 's' and get_hand_total(h) < 22:
        a = get_hit_choice()
        if (a, get_hand_total(h) < 15) == ('s', True):
            print('Cannot stand on value less than 15!')
            a = 'h'
        if a == 'h':
            h.append(deal_one_card())
            display_hand("Player's hand is", h)
    if a == 'h':
        print('--> Player busts!')
    return get_hand_total(h)

def play_dealer_hand(h):
    display_hand("Dealer's hand is", h)
    while get_hand_total(h) < 17:
        h.append(deal_one_card())
        display_hand("Dealer's hand is", h)
    if get_hand_total(h) >= 22:
        print('--> Dealer busts!')
    return get_hand_total(h)

w = l = t = 0
a = get_play_choice('Would you like to play BlackJack [y|n]? ')
while a == 'y':
    p, d = [], []
    for h in (p, d, p, d):
        h.append(deal_one_card())
    print('-' * 22 + ' START GAME ' + '-' * 22)
    display_hand("Dealer's hand is", d[:1])
    display_hand("Player's hand is", p)
    if get_hand_total(p) == 21:
        print('*** Blackjack! Player Wins! ***')
        w += 1
    elif get_hand_total(d) == 21:
        display_hand("Dealer's hand is", d)
        print('*** Blackjack! Dealer Wins! ***')
        l += 1
    elif get_hand_total(p) == 21 and get_hand_total(d) == 21:
        print('*** Blackjack --')
        display_hand("Dealer's hand is", d)
        display_hand("Player's hand is", p)
        print('*** Blackjack! Push - no winners! ***')
        t += 1
    else:
        x = play_player_hand(p)
        y = play_dealer_hand(d)
        if x < 22 and (y > 21 or y < x):
            s, w = 'Player Wins!', w + 1
        elif x < 22 and x == y:
            s, t = 'Push - no winners!', t + 1
        else:
            s, l = 'Dealer Wins!', l + 1
        print('--- Dealer: %i  Player: %i  ->  %s ---' % (y, x, s))
    print('-' * 23 + ' END GAME ' + '-' * 23)
    print('That was fun!')
    a = get_play_choice('Play again [y|n]? ')
print('You played %i games!\n -> Won:   %i\n -> Lost:  %i\n -> Drawn: %i\n\nThanks for playing! :)' % (w + l + t, w, l, t))

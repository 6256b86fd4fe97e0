# Quentin Flapdoodle, week 9
import playing_cards

def get_hand_total(hand):
    s = 0
    for c in hand:
        s += '..23456789TA'.find(c[0]) if c[0] not in 'JQK' else 10
    n = len([c for c in hand if 'A' in c])
    while s > 21 and n:
        s -= 10
        n -= 1
    return s

def display_hand(hand_text, hand):
    out = []
    for c in hand:
        f = c[0]
        if f == 'T':
            f = '10'
        if c[1] == 'H':
            out.append(f + ' of Hearts')
        elif c[1] == 'D':
            out.append(f + ' of Diamonds')
        elif c[1] == 'C':
            out.append(f + ' of Spades')
        else:
            out.append(f + ' of Clubs')
    print(hand_text, '%d: %s' % (get_hand_total(hand), ' | '.join(out)))

def get_hit_choice():
    k = input('Please enter h or s (h = Hit, s = Stand): ')
    if k == 'h' or k == 's':
        return k
    else:
        print('wrong key')
        get_hit_choice()

def get_play_choice(prompt_text):
    k = input(prompt_text)
    while not (k == 'y' or k == 'n'):
        print('wrong key')
        k = input(prompt_text)
    return k

def play_player_hand(player_hand):
    end = False
    while not end:
        k = get_hit_choice()
        if k == 's':
            end = get_hand_total(player_hand) >= 15
            if not end:
                print('Cannot stand on value less than 15!')
        if not end:
            player_hand.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_hand)
            end = get_hand_total(player_hand) > 21
    if get_hand_total(player_hand) > 21:
        print('--> Player busts!')
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    while 17 > get_hand_total(dealer_hand):
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if 21 < get_hand_total(dealer_hand):
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

pl = []
dl = []
res = {'Player Wins!': 0, 'Dealer Wins!': 0, 'Push - no winners!': 0}
k = get_play_choice('Would you like to play BlackJack [y|n]? ')
while k == 'y':
    for i in range(2):
        pl.append(playing_cards.deal_one_card())
        dl.append(playing_cards.deal_one_card())
    print('---------------------- START GAME ----------------------')
    display_hand("Dealer's hand is", dl[:1])
    display_hand("Player's hand is", pl)
    a = get_hand_total(pl)
    b = get_hand_total(dl)
    if a == 21 or b == 21:
        r = 'Player Wins!'
        if a == b:
            r = 'Push - no winners!'
            print('*** Blackjack --')
            display_hand("Dealer's hand is", dl)
            display_hand("Player's hand is", pl)
        elif b == 21:
            r = 'Dealer Wins!'
            display_hand("Dealer's hand is", dl)
        print('*** Blackjack! %s ***' % r)
    else:
        a = play_player_hand(pl)
        b = play_dealer_hand(dl)
        r = 'Dealer Wins!'
        if a <= 21 and (a > b or b > 21):
            r = 'Player Wins!'
        if a <= 21 and a == b:
            r = 'Push - no winners!'
        print('--- Dealer: %d  Player: %d  ->  %s ---' % (b, a, r))
    res[r] += 1
    print('----------------------- END GAME -----------------------')
    print('That was fun!')
    k = get_play_choice('Play again [y|n]? ')
print('You played %d games!' % sum(res.values()))
print(' -> Won:   %d\n -> Lost:  %d\n -> Drawn: %d' % tuple(res.values()))
print('Thanks for playing! :)')

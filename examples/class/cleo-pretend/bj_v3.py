import playing_cards
#import random
#random.seed(4)

def get_hand_total(hand):
    tot = 0
    ace = False
    for cd in hand:
        #print(cd)
        if cd[0] == 'A':
            tot += 11
            ace = True
        elif cd[0] in ('K', 'Q', 'J', 'T'):
            tot += 10
        else:
            tot += int(cd[0])
    if ace and tot > 21:
        tot -= 10
    return tot

def display_hand(hand_text, hand):
    txt = []
    for cd in hand:
        st = cd[1].replace('S', 'Spades').replace('C', 'Clubs').replace('H', 'Hearts').replace('D', 'Diamonds')
        txt.append(cd[0].replace('T', '10') + ' of ' + st)
    print(hand_text, str(get_hand_total(hand)) + ': ' + ' | '.join(txt))

def get_hit_choice():
    inp = input('Please enter h or s (h = Hit, s = Stand): ')
    while inp not in ['h', 's']:
        inp = input('Please enter h or s (h = Hit, s = Stand): ')
    return inp

def get_play_choice(prompt_text):
    inp = input(prompt_text)
    if inp not in ['y', 'n']:
        inp = input(prompt_text)
    return inp

def play_player_hand(player_hand):
    loop = True
    while loop:
        inp = get_hit_choice()
        if inp == 's' and get_hand_total(player_hand) > 14:
            loop = False
        else:
            if inp == 's':
                print('Cannot stand on value less than 15!')
            player_hand.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_hand)
            if get_hand_total(player_hand) > 21:
                loop = False
                print('--> Player busts!')
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

n = w = l = dr = 0
inp = get_play_choice('Would you like to play BlackJack [y|n]? ')
while inp == 'y':
    n += 1
    print('---------------------- START GAME ----------------------')
    print('DEBUG round', n)
    ph = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    dh = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    print(ph)
    display_hand("Dealer's hand is", [dh[0]])
    display_hand("Player's hand is", ph)
    pt = get_hand_total(ph)
    dt = get_hand_total(dh)
    if pt == 21 and dt == 21:
        print('*** Blackjack --')
        display_hand("Dealer's hand is", dh)
        display_hand("Player's hand is", ph)
        print('*** Blackjack! Push - no winners! ***')
        dr += 1
    elif dt == 21:
        display_hand("Dealer's hand is", dh)
        print('*** Blackjack! Dealer Wins! ***')
        l += 1
    elif pt == 21:
        print('*** Blackjack! Player Wins! ***')
        w += 1
    else:
        pt = play_player_hand(ph)
        print('got here', pt)
        dt = play_dealer_hand(dh)
        if pt > 21 or (dt <= 21 and dt > pt):
            print('--- Dealer:', dt, ' Player:', pt, ' ->  Dealer Wins! ---')
            l += 1
        elif dt == pt:
            print('--- Dealer:', dt, ' Player:', pt, ' ->  Push - no winners! ---')
            dr += 1
        else:
            print('--- Dealer:', dt, ' Player:', pt, ' ->  Player Wins! ---')
            w += 1
    print('----------------------- END GAME -----------------------')
    print('That was fun!')
    inp = get_play_choice('Play again [y|n]? ')
print('You played', n, 'games!')
print(' -> Won:  ', w)
print(' -> Lost: ', l)
print(' -> Drawn:', dr)
print('Thanks for playing! :)')

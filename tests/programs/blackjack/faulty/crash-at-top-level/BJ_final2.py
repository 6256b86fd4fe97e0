import playing_cards

author = "Quin Fakename"
version = 2
print("Blackjack by " + author + " version " + version)

def get_hand_total(hand):
    s = 0
    a = 0
    i = 0
    while i < len(hand):
        f = hand[i][0]
        if f == 'A':
            a += 1
            s += 11
        elif f == 'K' or f == 'Q' or f == 'J' or f == 'T':
            s += 10
        else:
            s += int(f)
        i += 1
    for i in range(a):
        if s > 21:
            s -= 10
    return s

def display_hand(hand_text, hand):
    out = []
    for f, s in hand:
        if f == 'T':
            f = 10
        for name in ('Diamonds', 'Hearts', 'Clubs', 'Spades'):
            if name.startswith(s):
                out.append('%s of %s' % (f, name))
    print('%s %d: %s' % (hand_text, get_hand_total(hand), ' | '.join(out)))

def get_hit_choice():
    k = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    while not (k == 'h' or k == 's'):
        k = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    return k

def get_play_choice(prompt_text):
    k = input(prompt_text)
    while not (k == 'y' or k == 'n'):
        k = input(prompt_text)
    return k

def play_player_hand(player_hand):
    stand = False
    while get_hand_total(player_hand) <= 21 and stand == False:
        k = get_hit_choice()
        if k == 's' and get_hand_total(player_hand) >= 15:
            stand = True
        elif k == 's':
            print('\nCannot stand on value less than 15!')
        else:
            player_hand.append(playing_cards.deal_one_card())
            display_hand("\nPlayer's hand is", player_hand)
    if stand == False:
        print('--> Player busts!')
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("\nDealer's hand is", dealer_hand)
    # dealer goes up to 17
    while get_hand_total(dealer_hand) <= 17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

g = 0
won = 0
lost = 0
k = get_play_choice('Would you like to play BlackJack [y|n]? ')
while k == 'y':
    g += 1
    h1 = []
    h2 = []
    for h in [h1, h2, h1, h2]:
        h.append(playing_cards.deal_one_card())
    print('\n---------------------- START GAME ----------------------')
    display_hand("Dealer's hand is", h2[:1])
    display_hand("Player's hand is", h1)
    if get_hand_total(h1) == 21 and get_hand_total(h2) == 21:
        print('*** Blackjack --')
        display_hand("Dealer's hand is", h2)
        display_hand("Player's hand is", h1)
        print('*** Blackjack! Push - no winners! ***')
    elif get_hand_total(h1) == 21:
        print('*** Blackjack! Player Wins! ***')
        won += 1
    elif get_hand_total(h2) == 21:
        display_hand("Dealer's hand is", h2)
        print('*** Blackjack! Dealer Wins! ***')
        lost += 1
    else:
        t1 = play_player_hand(h1)
        t2 = play_dealer_hand(h2)
        if t1 < 22 and (t2 > 21 or t1 > t2):
            print('--- Dealer: %d  Player: %d  ->  Player Wins! ---' % (t2, t1))
            won += 1
        elif t1 < 22 and t1 == t2:
            print('--- Dealer: %d  Player: %d  ->  Push - no winners! ---' % (t2, t1))
        else:
            print('--- Dealer: %d  Player: %d  ->  Dealer Wins! ---' % (t2, t1))
            lost += 1
    print('----------------------- END GAME -----------------------')
    print('\nThat was fun!\n')
    k = get_play_choice('Play again [y|n]? ')
print('\nYou played %d games!' % g)
print(' -> Won:   %d' % won)
print(' -> Lost:  %d' % lost)
print(' -> Drawn: %d' % (g - won - lost))
print('\nThanks for playing! :)')

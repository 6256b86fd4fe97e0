# Marigold Tuppenwick
import playing_cards
S = {'H': 'Hearts', 'C': 'Clubs', 'D': 'Diamonds', 'S': 'Spades'}

def hard_total(hand):
    return sum(1 if c[0] == 'A' else 10 if c[0] in 'TJQK' else int(c[0]) for c in hand)

def get_hand_total(hand):
    t = hard_total(hand)
    if t <= 11 and any(c[0] == 'A' for c in hand):
        t += 10
    return t

def display_hand(hand_text, hand):
    print(f"{hand_text} {get_hand_total(hand)}:", ' | '.join(c[0].replace('T', '10') + ' of ' + S[c[1]] for c in hand))

def get_play_choice(prompt_text):
    r = ''
    while r not in ['y', 'n']:
        r = input(prompt_text)
    return r

def get_hit_choice():
    r = ''
    while r not in ['h', 's']:
        r = input('Please enter h or s (h = Hit, s = Stand): ')
    return r

def play_player_hand(player_hand):
    done = False
    while not done and get_hand_total(player_hand) <= 21:
        r = get_hit_choice()
        done = r == 's' and get_hand_total(player_hand) >= 15
        if not done:
            if r == 's':
                print('Cannot stand on value less than 15!')
            player_hand.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_hand)
    if not done:
        print('--> Player busts!')
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    # like the real casino
    while get_hand_total(dealer_hand) < 17 or (get_hand_total(dealer_hand) == 17 and hard_total(dealer_hand) == 7):
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

W, L, D = 'Player Wins!', 'Dealer Wins!', 'Push - no winners!'
past = []
r = get_play_choice('Would you like to play BlackJack [y|n]? ')
while r == 'y':
    print('---------------------- START GAME ----------------------')
    ph = [playing_cards.deal_one_card() for _ in range(2)]
    dh = [playing_cards.deal_one_card() for _ in range(2)]
    display_hand("Dealer's hand is", dh[:1])
    display_hand("Player's hand is", ph)
    p, d = get_hand_total(ph), get_hand_total(dh)
    if p == 21 or d == 21:
        res = W
        if p == d:
            res = D
            print('*** Blackjack --')
            display_hand("Dealer's hand is", dh)
            display_hand("Player's hand is", ph)
        elif d == 21:
            res = L
            display_hand("Dealer's hand is", dh)
        print(f'*** Blackjack! {res} ***')
    else:
        p = play_player_hand(ph)
        d = play_dealer_hand(dh)
        res = L if p > 21 or p < d <= 21 else D if p == d else W
        print(f'--- Dealer: {d}  Player: {p}  ->  {res} ---')
    past.append(res)
    print('----------------------- END GAME -----------------------\nThat was fun!')
    r = get_play_choice('Play again [y|n]? ')
print(f'You played {len(past)} games!\n -> Won:   {past.count(W)}\n -> Lost:  {past.count(L)}\n -> Drawn: {past.count(D)}')
print('Thanks for playing! :)')

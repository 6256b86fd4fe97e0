# Hesper Doodlecombe
# We can't use break or continue or exit() so I used recursion everywhere instead
import re
from playing_cards import deal_one_card as next_card


def get_hit_choice():
    try:
        return {'h': 'h', 'H': 'h', 's': 's', 'S': 's'}[input('Please enter h or s (h = Hit, s = Stand): ')]
    except KeyError:
        print("Give me a break, that's not h or s")
        return get_hit_choice()


def get_play_choice(prompt_text):
    try:
        typed = input(prompt_text)
        if not re.fullmatch('[yn]', typed):
            raise ValueError('Type y to continue or n to quit')
    except ValueError as problem:
        print(problem)
        typed = get_play_choice(prompt_text)
    return typed


def get_hand_total(hand):
    if len(hand) == 0:
        return 0
    ordered = sorted(hand, key=lambda c: c[0] == 'A')
    small = sum(min('A23456789TJQK'.find(c[0]) + 1, 10) for c in ordered)
    return small + 10 if ordered[-1][0] == 'A' and small < 12 else small


def describe(hand):
    first = re.sub('^T', '10', hand[0][0]) + ' of ' + dict(H='Hearts', D='Diamonds', C='Clubs', S='Spades')[hand[0][1]]
    if len(hand) == 1:
        return first
    return first + ' | ' + describe(hand[1:])


def display_hand(hand_text, hand):
    print('%s %s: %s' % (hand_text, get_hand_total(hand), describe(hand)))


def play_player_hand(player_hand):
    now = get_hand_total(player_hand)
    if now > 21:
        print('--> Player busts!')
        return now
    if get_hit_choice() == 's':
        if now >= 15:
            return now
        print('Cannot stand on value less than 15!')
        return play_player_hand(player_hand)
    player_hand.append(next_card())
    display_hand("Player's hand is", player_hand)
    return play_player_hand(player_hand)


def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    now = get_hand_total(dealer_hand)
    if now < 17:
        dealer_hand.append(next_card())
        return play_dealer_hand(dealer_hand)
    if now > 21:
        print('--> Dealer busts!')
    return now


def decide(you, them):
    display_hand("Dealer's hand is", them[:1])
    display_hand("Player's hand is", you)
    if get_hand_total(you) == get_hand_total(them) == 21:
        print('*** Blackjack --')
        display_hand("Dealer's hand is", them)
        display_hand("Player's hand is", you)
        print('*** Blackjack! Push - no winners! ***')
        return 0, 0, 1
    if get_hand_total(you) == 21:
        print('*** Blackjack! Player Wins! ***')
        return 1, 0, 0
    if get_hand_total(them) == 21:
        display_hand("Dealer's hand is", them)
        print('*** Blackjack! Dealer Wins! ***')
        return 0, 1, 0
    y, t = play_player_hand(you), play_dealer_hand(them)
    line = '--- Dealer: %s  Player: %s  ->  %%s ---' % (t, y)
    if y > 21 or 21 >= t > y:
        print(line % 'Dealer Wins!')
        return 0, 1, 0
    if y == t:
        print(line % 'Push - no winners!')
        return 0, 0, 1
    print(line % 'Player Wins!')
    return 1, 0, 0


def session(w, l, d):
    print('---------------------- START GAME ----------------------')
    a, b, c = decide([next_card(), next_card()], [next_card(), next_card()])
    print('----------------------- END GAME -----------------------')
    print('That was fun!')
    quit = get_play_choice('Play again [y|n]? ') == 'n'
    if quit:
        print('You played %s games!' % (w + l + d + 1))
        print(' -> Won:   %s\n -> Lost:  %s\n -> Drawn: %s' % (w + a, l + b, d + c))
        print('Thanks for playing! :)')
    else:
        session(w + a, l + b, d + c)


if get_play_choice('Would you like to play BlackJack [y|n]? ') == 'y':
    session(0, 0, 0)

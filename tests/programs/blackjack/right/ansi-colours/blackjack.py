# ♠ ♥ ♦ ♣  made by Juniper Fizzlewhistle  ♣ ♦ ♥ ♠
import playing_cards as cards

class C:
    RED = '\033[91m'
    GREEN = '\033[1;32m'
    GOLD = '\033[38;5;220m'
    BLUE = '\033[94m'
    OFF = '\033[0m'

paint = lambda colour, s: f'{colour}{s}{C.OFF}'
WIN = paint(C.GREEN, 'Player Wins!')
LOSE = paint(C.RED, 'Dealer Wins!')
PUSH = paint(C.GOLD, 'Push - no winners!')
YOU = "Player's hand is"
CPU = "Dealer's hand is"

def get_hand_total(hand: list) -> int:
    faces = [c[0] for c in hand]
    n = sum(int(f) for f in faces if f.isnumeric())
    n += 10 * len([f for f in faces if f in 'TJQK'])
    n += faces.count('A')
    return n + 10 * ('A' in faces and n <= 11)

def display_hand(hand_text: str, hand: list) -> None:
    # hand lines stay plain, colours were too hard to read here
    suits = {s[0]: s for s in ('Spades', 'Hearts', 'Diamonds', 'Clubs')}
    pretty = ' | '.join(f"{10 if c[0] == 'T' else c[0]} of {suits[c[1]]}" for c in hand)
    print(f'{hand_text} {get_hand_total(hand)}: {pretty}')

def get_hit_choice() -> str:
    while (k := input(f"Please enter {paint(C.GREEN, 'h')} or {paint(C.RED, 's')} (h = Hit, s = Stand): ").casefold()) not in ('h', 's'):
        print(paint(C.RED, '✗ nope'))
    return k

def get_play_choice(prompt_text: str) -> str:
    while (k := input(paint(C.BLUE, prompt_text)).casefold()) not in ('y', 'n'):
        print(paint(C.RED, '✗ nope'))
    return k

def play_player_hand(player_hand: list) -> int:
    while (n := get_hand_total(player_hand)) <= 21 and ((k := get_hit_choice()) == 'h' or n < 15):
        if k == 's':
            print(paint(C.GOLD, 'Cannot stand on value less than 15!'))
        player_hand.extend([cards.deal_one_card()])
        display_hand(YOU, player_hand)
    if n > 21:
        print('--> Player', paint(C.RED, 'busts!'))
    return n

def play_dealer_hand(dealer_hand: list) -> int:
    display_hand(CPU, dealer_hand)
    while (n := get_hand_total(dealer_hand)) < 17:
        dealer_hand.extend([cards.deal_one_card()])
        display_hand(CPU, dealer_hand)
    if n > 21:
        print('--> Dealer', paint(C.GREEN, 'busts!'))
    return n

if __name__ == '__main__':
    print('\033[2J\033[H' + paint(C.GOLD, '♠ ♥ CASINO FIZZLEWHISTLE ♦ ♣'))
    score = {WIN: 0, LOSE: 0, PUSH: 0}
    while get_play_choice('Play again [y|n]? ' if any(score.values()) else 'Would you like to play BlackJack [y|n]? ') == 'y':
        print(paint(C.BLUE, f"\n{' START GAME ':-^56}"))
        cpu = [cards.deal_one_card(), cards.deal_one_card()]
        you = [cards.deal_one_card(), cards.deal_one_card()]
        display_hand(CPU, cpu[:1])
        display_hand(YOU, you)
        y, c = get_hand_total(you), get_hand_total(cpu)
        if 21 in (y, c):
            result = PUSH if y == c else WIN if y > c else LOSE
            if result == PUSH:
                print(paint(C.GOLD, '*** Blackjack --'))
                display_hand(CPU, cpu)
                display_hand(YOU, you)
            elif result == LOSE:
                display_hand(CPU, cpu)
            print(f'*** Blackjack! {result} ***')
        else:
            y = play_player_hand(you)
            c = play_dealer_hand(cpu)
            result = LOSE if y > 21 else WIN if c > 21 or y > c else PUSH if y == c else LOSE
            print(f'\n--- Dealer: {paint(C.RED, c)}  Player: {paint(C.GREEN, y)}  ->  {result} ---')
        score[result] += 1
        print(paint(C.BLUE, f"{' END GAME ':-^56}"))
        print('\nThat was fun!\n')
    print(f'\nYou played {paint(C.GOLD, sum(score.values()))} games!')
    print(f' -> Won:   {paint(C.GREEN, score[WIN])}')
    print(f' -> Lost:  {paint(C.RED, score[LOSE])}')
    print(f' -> Drawn: {paint(C.GOLD, score[PUSH])}')
    print('\nThanks for playing! :)')

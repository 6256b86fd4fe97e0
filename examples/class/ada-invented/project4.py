"""Project 4. Author: Ada Invented."""
import random

RANKS = ('2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A')
deck = list(RANKS * 4)
user = list()
comp = list()
book_value = {rank: place + 2 for place, rank in enumerate(RANKS)}


def row(label: str, cells: list) -> str:
    """Format one table row."""
    return '|' + label.ljust(6) + '|' + '|'.join(str(c).center(4) for c in cells) + '|'


def draw_card() -> 'str | None':
    """Remove and return a random card."""
    try:
        position = random.randint(0, len(deck) - 1)
    except ValueError:
        print('Deck is out of cards')
        return None
    card = deck[position]
    del deck[position]
    return card


def deal_cards() -> None:
    """Deal the opening hands."""
    for hand in [user, comp] * 7:
        hand.append(draw_card())


def give_cards(rank: str, user_receives: bool) -> None:
    """Transfer a rank in the direction given."""
    source, target = (comp, user) if user_receives else (user, comp)
    for _ in range(source.count(rank)):
        source.remove(rank)
        target.append(rank)


def go_fish(is_user: bool) -> None:
    """Draw for the user or for the computer."""
    card = draw_card()
    if card is not None:
        (user if is_user else comp).append(card)


def display() -> None:
    """Print a table of how many of every rank the user holds."""
    print('+' + '-' * 71 + '+')
    print(row('Rank', list(RANKS)))
    print(row('Held', [user.count(r) for r in RANKS]))
    print(row('', ['BOOK' if user.count(r) == 4 else '' for r in RANKS]))
    print('+' + '-' * 71 + '+')
    print(f'Opponent: {len(comp)}   Pile: {len(deck)}')


def ask_user() -> None:
    """Carry out the user's turn."""
    rank = ''
    while rank not in user:
        rank = input(f'Request one of {sorted(set(user), key=RANKS.index)} > ').upper()
    if rank in comp:
        print('Request granted.')
        give_cards(rank, True)
    else:
        print('Go fish.')
        go_fish(True)


def ask_comp() -> None:
    """Carry out the computer's turn."""
    potential_cards = []
    for rank in set(comp):
        if comp.count(rank) < 4:
            potential_cards.append(rank)
    if len(potential_cards) > 0:
        rank = random.sample(potential_cards, 1)[0]
    else:
        rank = random.sample(comp, 1)[0]
    print('Computer requests :', rank)
    if rank in user:
        print('In your hand      : YES')
        give_cards(rank, False)
    else:
        print('In your hand      : NO')
        go_fish(False)


def is_game_over() -> bool:
    """Report whether all books are complete."""
    if len(deck) != 0:
        return False
    for rank in set(comp):
        if comp.count(rank) < 4:
            return False
    for rank in set(user):
        if user.count(rank) < 4:
            return False
    return True


def score() -> None:
    """Print the score table and the result."""
    comp_points = 0
    user_points = 0
    for rank in set(comp):
        comp_points += book_value[rank]
    for rank in set(user):
        user_points += book_value[rank]
    print(f'{"":8}{"Computer":>10}{"You":>10}')
    print(f'{"Books":8}{len(comp) // 4:>10}{len(user) // 4:>10}')
    print(f'{"Points":8}{comp_points:>10}{user_points:>10}')
    if user_points > comp_points:
        print('Winner: You')
    elif comp_points > user_points:
        print('Winner: Computer')
    else:
        print('Winner: none (tie)')


def play_again() -> bool:
    """Ask about a rematch and rebuild the deck for it."""
    answer = ''
    while answer not in ('Y', 'N'):
        answer = input('Rematch [Y/N] > ').upper()
    if answer == 'Y':
        for pile in (user, comp, deck):
            pile.clear()
        deck.extend(RANKS * 4)
    return answer == 'Y'


def welcome_message() -> None:
    """Print the title and rules."""
    print(' Go Fish '.center(73, '='))
    for n, rule in enumerate(['Request a rank that you hold.', 'A hit takes every copy; a miss draws a card.',
                              'Four copies form a book.', 'Books score their rank. Highest total wins.'], 1):
        print(f'{n}. {rule}')


def game() -> None:
    """Run a game."""
    welcome_message()
    deal_cards()
    display()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        input('[Press ENTER to continue]')
        display()
    print(' GAME OVER '.center(73, '='))
    score()
    if play_again():
        game()


def main() -> None:
    """Entry point."""
    game()


if __name__ == '__main__':
    main()

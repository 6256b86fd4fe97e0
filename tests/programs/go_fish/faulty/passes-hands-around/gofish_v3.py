import random

deck = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'] * 4
user = []
comp = []
card_to_score = {'2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9, '10': 10, 'J': 11, 'Q': 12, 'K': 13, 'A': 14}


def draw_card() -> str:
    """Draw one card."""
    if not deck:
        print('Deck is out of cards')
        return None
    return deck.pop(random.randint(0, len(deck) - 1))


def deal_cards() -> None:
    """Deal two hands."""
    for _ in range(7):
        go_fish(user)
        go_fish(comp)


def go_fish(hand: list) -> None:
    """Draw into hand."""
    new_card = draw_card()
    if new_card is not None:
        hand.append(new_card)


def give_cards(out_of: list, into: list, value: str) -> None:
    """Move cards."""
    for _ in range(out_of.count(value)):
        out_of.remove(value)
        into.append(value)


def display() -> None:
    """Print the state."""
    done = sorted({v for v in user if user.count(v) == 4})
    print('Completed books:', done)
    print('Remaining:', [v for v in user if v not in done])
    print('Opponent cards:', len(comp))


def ask_user() -> None:
    """User request."""
    print(user)
    value = input('Value: ').upper()
    while value not in user:
        value = input('Value (from your hand): ').upper()
    if value in comp:
        print('Transferred.')
        give_cards(comp, user, value)
    else:
        print('Go fish.')
        go_fish(user)


def ask_comp() -> None:
    """Computer request."""
    potential_cards = []
    for value in set(comp):
        if comp.count(value) < 4:
            potential_cards.append(value)
    value = random.choice(potential_cards) if potential_cards else random.choice(comp)
    print(f'The computer asks for {value}.')
    if value in user:
        print(f'You do not have any {value}s.')
        give_cards(user, comp, value)
    else:
        print(f'You have {value}s.')
        go_fish(comp)


def is_game_over(pile: list, hand1: list, hand2: list) -> bool:
    """Check for the end."""
    if pile:
        return False
    for hand in (hand1, hand2):
        for value in set(hand):
            if hand.count(value) < 4:
                return False
    return True


def score(hand: list) -> int:
    """Total one hand."""
    total = 0
    for value in set(hand):
        total += card_to_score[value]
    return total


def play_again() -> bool:
    """Ask to replay."""
    if input('Replay? Y/N: ').upper() == 'Y':
        user.clear()
        comp.clear()
        deck.extend(user)
        deck.extend(comp)
        return True
    return False


def welcome_message() -> None:
    """Introduce the game."""
    print('Welcome to Go Fish. Ask for values you hold and draw when refused. Books of four are worth their value.')


def game() -> None:
    """Run everything."""
    welcome_message()
    deal_cards()
    while not is_game_over(deck, comp, user):
        ask_user()
        if is_game_over(deck, comp, user):
            break
        input('Press enter to continue')
        ask_comp()
        display()
    print('The game is over.')
    a, b = score(user), score(comp)
    print('You:', a, 'Computer:', b)
    print('You win!' if a > b else 'You lose!' if a < b else 'Tie!')
    if play_again():
        game()


if __name__ == '__main__':
    game()

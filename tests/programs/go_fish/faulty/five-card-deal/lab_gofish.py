"""Lab: Go Fish. Rufus Unrealington"""
import random as r

deck = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'] * 4
user = []
comp = []
VALUE = {'2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9, '10': 10, 'J': 11, 'Q': 12, 'K': 13, 'A': 14}

def draw_card() -> str:
    """Return a card."""
    if len(deck) == 0:
        print('Deck is out of cards')
        return None
    return deck.pop(r.randrange(len(deck)))

def deal_cards() -> None:
    """Deal hands."""
    for i in range(5):
        user.append(draw_card())
        comp.append(draw_card())

def give_cards(giver: list, taker: list, card: str) -> None:
    """Give cards."""
    while card in giver:
        taker.append(card)
        giver.remove(card)

def go_fish(hand: list) -> None:
    """Go fish."""
    card = draw_card()
    if card is not None:
        hand.append(card)

def display() -> None:
    """Display counts."""
    print('Card  Count')
    for card in VALUE:
        if card in user:
            print(card.ljust(5), user.count(card))
    print('Computer has', len(comp), 'cards')

def ask_user() -> None:
    """Ask user."""
    print(*user)
    card = input('Request: ').upper()
    while card not in user:
        card = input('Request: ').upper()
    if card in comp:
        print('Success')
        give_cards(comp, user, card)
    else:
        print('Go fish')
        go_fish(user)

def ask_comp() -> None:
    """Ask computer."""
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    if potential_cards:
        card = potential_cards[0]
    else:
        card = r.choice(comp)
    print('Computer requests', card)
    if card in user:
        print('You have the card')
        give_cards(user, comp, card)
    else:
        print('You do not have the card')
        go_fish(comp)

def is_game_over() -> bool:
    """Check game."""
    if len(deck) > 0:
        return False
    for card in set(comp):
        if comp.count(card) < 4:
            return False
    for card in set(user):
        if user.count(card) < 4:
            return False
    return True

def score() -> None:
    """Score game."""
    comp_score = 0
    user_score = 0
    for card in set(comp):
        comp_score += VALUE[card]
    for card in set(user):
        user_score += VALUE[card]
    print('User score =', user_score)
    print('Computer score =', comp_score)
    if user_score > comp_score:
        print('User wins')
    elif user_score < comp_score:
        print('Computer wins')
    else:
        print('Tie')

def play_again() -> bool:
    """Play again."""
    if input('Play again Y/N: ').upper() == 'Y':
        deck.extend(user)
        deck.extend(comp)
        user.clear()
        comp.clear()
        return True
    return False

def welcome_message() -> None:
    """Welcome user."""
    print('We will play Go Fish. Request cards to complete sets of four. A failed request draws a card. Top score wins.')

def game() -> None:
    """Run game."""
    welcome_message()
    input('Press enter to continue')
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print('The game is over')
    score()
    play_again()

game()

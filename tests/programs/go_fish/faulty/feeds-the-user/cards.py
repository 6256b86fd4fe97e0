# Quin Fakename
# the computer is pretty bad at this game lol
import random

deck = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'] * 4
user = []
comp = []
rank_points = {'2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9, '10': 10,
'J': 11, 'Q': 12, 'K': 13, 'A': 14}

def draw_card() -> str:
    '''Returns a card from the deck'''
    if len(deck) == 0:
        print('Deck is out of cards')
        return None
    i = random.randrange(0, len(deck))
    return deck.pop(i)

def deal_cards() -> None:
    '''Starts the hands'''
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())

def give_cards(giver: list, taker: list, card: str) -> None:
    '''Transfers cards'''
    while card in giver:
        taker.append(giver.pop(giver.index(card)))

def go_fish(hand: list) -> None:
    '''Adds a card to the hand'''
    print('Go Fish!')
    card = draw_card()
    if card != None:
        user.append(card)

def ask_user() -> None:
    '''Lets the user ask'''
    print('You are holding', user)
    card = input('Which card? ').upper()
    while card not in user:
        card = input('Not in your hand. Which card? ').upper()
    if card in comp:
        print('The computer gives you its ' + card + 's')
        give_cards(comp, user, card)
    else:
        go_fish(user)

def display() -> None:
    '''Shows the cards'''
    for card in rank_points:
        n = user.count(card)
        if n == 4:
            print(card, '(BOOK)')
        elif n > 0:
            print(card, '(' + str(n) + ')')
    input('Press enter to continue')

def play_again() -> bool:
    '''Asks about playing again'''
    r = input('Play again? Y/N ').upper()
    while r != 'Y' and r != 'N':
        r = input('Play again? Y/N ').upper()
    if r == 'Y':
        deck.extend(user)
        user.clear()
        deck.extend(comp)
        comp.clear()
        return True
    return False

def welcome_message() -> None:
    '''Greets the player'''
    name = input('What is your name? ')
    print('Hi ' + name + ', welcome to Go Fish!')
    print('Ask for cards you already have and collect books of 4. Draw when you miss. Most points wins.')
    ready = input('Are you ready? ')
    print('Too bad, here we go')

def is_game_over() -> bool:
    '''Checks the end of the game'''
    if len(deck) > 0:
        return False
    for card in set(comp):
        if comp.count(card) < 4:
            return False
    for card in set(user):
        if user.count(card) < 4:
            return False
    return True

def ask_comp() -> None:
    '''Lets the computer ask'''
    potential_cards = []
    unique_cards = set(comp).difference(user)   # unique = only the computer has it
    for card in unique_cards:
        if comp.count(card) < 4:
            potential_cards.append(card)
    if len(potential_cards) > 0:
        request = random.choice(potential_cards)
    else:
        request = random.choice(comp)
    print('The computer wants a', request)
    if request in user:
        print('You have one')
        give_cards(user, comp, request)
    else:
        print('You do not have one')
        go_fish(comp)

def score() -> None:
    '''Prints the winner'''
    comp_sum = 0
    user_sum = 0
    for card in set(comp):
        comp_sum += rank_points[card]
    for card in set(user):
        user_sum += rank_points[card]
    print('User:', user_sum, ' Computer:', comp_sum)
    if user_sum > comp_sum:
        print('User wins')
    elif comp_sum > user_sum:
        print('Computer wins')
    else:
        print('Tie')

def game() -> None:
    '''Plays'''
    welcome_message()
    deal_cards()
    while is_game_over() == False:
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print('Game over')
    score()
    if play_again():
        game()

game()

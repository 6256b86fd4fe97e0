# final version (for real) -- Clementine Nobodyreal
import random

deck = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'] * 4
user = []
comp = []

def draw_card() -> str:
    """draw"""
    if len(deck) == 0:
        print('Deck is out of cards')
        return None
    card = random.choice(deck)
    deck.remove(card)
    return card

def deal_cards():
    """deal"""
    while len(user) < 7:
        user.append(draw_card())
    while len(comp) < 7:
        comp.append(draw_card())

def display():
    """display"""
    for card in set(user):
        print('You have', user.count(card), 'of', card)
    print('The computer has', len(comp), 'cards')

def give_cards(card: str, one: list, two: list):
    """give"""
    for n in range(one.count(card)):
        two.append(card)
        one.remove(card)

def go_fish(player: list):
    """fish"""
    player.append(draw_card())

def ask_user():
    """ask user"""
    print(user)
    while True:
        card = input('What card do you want? ').upper()
        if card in user:
            break
    if card in comp:
        print('Good guess!')
        give_cards(card, comp, user)
    else:
        print('GO FISH')
        go_fish(user)
    input('Press enter to continue')

def ask_comp():
    """ask comp"""
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    if len(potential_cards) != 0:
        request = random.choice(potential_cards)
    else:
        request = random.choice(comp)
    print('The computer requested', request)
    if request in user:
        print('You have this card!')
        give_cards(request, user, comp)
    else:
        print('You do not have this card!')
        go_fish(comp)

def welcome_message():
    """welcome"""
    print('Welcome to Go Fish! Make books of 4 by asking for cards you own. When you guess wrong you draw.')

def is_game_over() -> bool:
    """over"""
    if len(deck) != 0:
        return False
    for card in set(comp):
        if comp.count(card) < 4:
            return False
    for card in set(user):
        if user.count(card) < 4:
            return False
    return True

def play_again():
    """again"""
    if input('Do you want to play again? Y/N ').upper() == 'Y':
        deck.extend(user)
        deck.extend(comp)
        user.clear()
        comp.clear()
        game()
    else:
        print('Goodbye')

def score():
    """score"""
    points = {'2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9, '10': 10, 'J': 11, 'Q': 12, 'K': 13, 'A': 14}
    comp_score = 0
    user_score = 0
    for card in set(comp):
        comp_score += points[card]
    for card in set(user):
        user_score += points[card]
    print('Computer:', comp_score, 'You:', user_score)
    if user_score > comp_score:
        print('You win!')
    elif user_score < comp_score:
        print('You lose!')
    else:
        print('You tied!')
    play_again()

def game():
    """game"""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print('The game is over.')
    score()

game()

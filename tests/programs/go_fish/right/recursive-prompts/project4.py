# Project 4
# To play, run this file and then type game() in the shell

from random import randint

deck = ['A', 'K', 'Q', 'J', '10', '9', '8', '7', '6', '5', '4', '3', '2',
        'A', 'K', 'Q', 'J', '10', '9', '8', '7', '6', '5', '4', '3', '2',
        'A', 'K', 'Q', 'J', '10', '9', '8', '7', '6', '5', '4', '3', '2',
        'A', 'K', 'Q', 'J', '10', '9', '8', '7', '6', '5', '4', '3', '2']
user = []
comp = []
card_to_points = {'A': 14, 'K': 13, 'Q': 12, 'J': 11, '10': 10, '9': 9, '8': 8,
                  '7': 7, '6': 6, '5': 5, '4': 4, '3': 3, '2': 2}

def draw_card() -> str:
    """Returns a card from a random spot in the deck, or None if it is empty"""
    if len(deck) > 0:
        spot = randint(0, len(deck) - 1)
        card = deck[spot]
        del deck[spot]
        return card
    print('Deck is out of cards')
    return None

def deal_cards():
    """Keeps drawing until both hands have seven"""
    while len(user) < 7:
        user.append(draw_card())
    while len(comp) < 7:
        comp.append(draw_card())

def give_cards(card: str, winner: list, loser: list):
    """Moves one copy and then calls itself to move the rest"""
    if card in loser:
        loser.remove(card)
        winner.append(card)
        give_cards(card, winner, loser)

def go_fish(who: list):
    """Puts one new card in a hand"""
    card = draw_card()
    if card != None:
        who.append(card)

def ask_user():
    """Gets a card from the user, starting over if it is not allowed"""
    print('These are your cards:', user)
    print('Type the one to ask for')
    card = input().upper()
    if card not in user:
        print('Not allowed, try again')
        ask_user()
    elif card in comp:
        print('You got it')
        give_cards(card, user, comp)
    else:
        print('Go fish')
        go_fish(user)

def display():
    """Groups the hand by how close each card is to being a book"""
    groups = {4: [], 3: [], 2: [], 1: []}
    for card in card_to_points:
        if card in user:
            groups[user.count(card)].append(card)
    print('Books:', groups[4])
    print('Triples:', groups[3])
    print('Pairs:', groups[2])
    print('Singles:', groups[1])

def play_again() -> bool:
    """Asks until it gets Y or N. Y also resets the cards"""
    print('Type Y to keep playing or N to stop')
    letter = input().upper()
    if letter == 'Y':
        for card in user + comp:
            deck.insert(0, card)
        user.clear()
        comp.clear()
        return True
    elif letter == 'N':
        return False
    else:
        print('I did not understand that')
        return play_again()

def welcome_message():
    """Says hi and gives the rules"""
    print('hi, this is go fish')
    print('you and the computer ask each other for cards to get four of a kind')
    print('you can only ask for what you have, and when you miss you draw')
    print('bigger cards are more points')
    input('Press enter to continue')

def is_game_over() -> bool:
    """Tells if the game is done"""
    if deck != []:
        return False
    unique = set(comp)
    for card in unique:
        if comp.count(card) < 4:
            return False
    unique = set(user)
    for card in unique:
        if user.count(card) < 4:
            return False
    return True

def ask_comp():
    """Has the computer ask for a card"""
    input('Press enter to continue')
    potential_cards = []
    unique = set(comp)
    for card in unique:
        if comp.count(card) < 4:
            potential_cards.append(card)
    if len(potential_cards) == 0:
        wish = comp[randint(0, len(comp) - 1)]
    else:
        wish = potential_cards[randint(0, len(potential_cards) - 1)]
    print('Computer: do you have a', wish, '?')
    if wish in user:
        print('Yes you do')
        give_cards(wish, comp, user)
    else:
        print('No you do not')
        go_fish(comp)

def score():
    """Counts the points"""
    comp_pts = 0
    user_pts = 0
    for card in set(comp):
        comp_pts += card_to_points.get(card)
    for card in set(user):
        user_pts += card_to_points.get(card)
    if user_pts > comp_pts:
        print('You have', user_pts, 'and the computer has', comp_pts, 'so you won')
    elif user_pts < comp_pts:
        print('You have', user_pts, 'and the computer has', comp_pts, 'so you lost')
    else:
        print('You have', user_pts, 'and the computer has', comp_pts, 'so you tied')

def game():
    """Plays go fish"""
    welcome_message()
    deal_cards()
    while is_game_over() is False:
        ask_user()
        if is_game_over() is True:
            break
        ask_comp()
        display()
    print('Game over')
    score()
    again = play_again()
    if again == True:
        game()

# Hollis Fakerton
from random import randint, choice
deck = list('23456789JQKA') * 4 + ['10'] * 4
user = []
comp = []
bookPoints = {'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13,'A':14}

def welcome_message() -> None:
    '''says hi'''
    print('Hi! We are playing Go Fish.')
    print('Ask me for a card you own or draw if I have none. Four of a kind earns points.')
    input('Press enter to continue')
def draw_card() -> str:
    '''gets a card'''
    if len(deck) == 0:
        print('Deck is out of cards')
    else:
        return deck.pop(randint(0, len(deck) - 1))
def deal_cards() -> None:
    '''deals'''
    for p in [user, comp]:
        for i in range(7):
            p.append(draw_card())
def give_cards(x: str, loser: list, gainer: list) -> None:
    '''moves x'''
    for i in range(loser.count(x)):
        loser.remove(x)
        gainer.append(x)
def go_fish(p: list) -> None:
    '''p draws'''
    x = draw_card()
    if x != None:
        p.append(x)
def display() -> None:
    '''shows books and the rest'''
    print('Books:', [x for x in bookPoints if user.count(x) == 4])
    print('Rest:', sorted(x for x in user if user.count(x) < 4))
    print('I hold', len(comp), 'cards')
def ask_user() -> None:
    '''you ask me'''
    display()
    x = ''
    while x not in user:
        x = input('What do you want? ').upper()
    if x in comp:
        print('Fine, take them.')
        give_cards(x, comp, user)
    else:
        print('Go fish!')
        go_fish(user)
def ask_comp() -> None:
    '''I ask you'''
    potential_cards = []
    for x in set(comp):
        if comp.count(x) < 4:
            potential_cards.append(x)
    if potential_cards:
        x = choice(potential_cards)
    else:
        x = choice(comp)
    print('Any ' + x + 's?')
    if x in user:
        print('You have some, thanks!')
        give_cards(x, user, comp)
    else:
        print('You have none so I will draw.')
        go_fish(comp)
def is_game_over() -> bool:
    '''true at the end'''
    if len(deck) > 0:
        return False
    for x in set(comp):
        if comp.count(x) < 4:
            return False
    for x in set(user):
        if user.count(x) < 4:
            return False
    return True
def score() -> None:
    '''who won'''
    compScore = 0
    userScore = 0
    for x in set(comp):
        compScore += bookPoints[x]
    for x in set(user):
        userScore += bookPoints[x]
    print('I got', compScore, 'and you got', userScore)
    if userScore > compScore:
        print('You won!')
    elif compScore >= userScore:
        print('I won!')
    else:
        print('We tied!')
def play_again() -> bool:
    '''resets'''
    if input('Play again (Y/N)? ').upper() == 'Y':
        while user:
            deck.append(user.pop())
        while comp:
            deck.append(comp.pop())
        return True
    return False
def game() -> None:
    '''plays'''
    welcome_message()
    deal_cards()
    while is_game_over() == False:
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print('The game is over')
    score()
    if play_again():
        game()

if __name__ == '__main__':
    game()

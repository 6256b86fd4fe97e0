#Kit Nobody
import random
deck = ['2','3','4','5','6','7','8','9','10','J','Q','K','A']*4
user = []
comp = []
points = {'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13,'A':14}

def draw_card() -> str:
    '''draw a card'''
    if deck == []:
        print("Deck is out of cards")
        return None
    c = random.choice(deck)
    deck.remove(c)
    return c
def deal_cards():
    '''deal'''
    for x in range(7):
        user.append(draw_card())
        comp.append(draw_card())
def give_cards(a: list, b: list, c: str):
    '''a gives to b'''
    while c in a:
        a.remove(c)
        b.append(c)
def go_fish(h: list):
    '''go fish'''
    c = draw_card()
    if c != None:
        h.append(c)

def ask_user():
    '''user asks'''
    print(user)
    c = input("card? ").upper()
    while c not in user:
        c = input("you dont have that. card? ").upper()
    if c in comp:
        print("got it")
        give_cards(comp,user,c)
    else:
        print("go fish")
        go_fish(user)
    input("Press enter to continue")

def display():
    '''shows cards'''
    #print(comp)
    for c in sorted(set(user)):
        if user.count(c) == 4:
            print("BOOK of", c)
        else:
            print(c, "-", user.count(c))

def play_again() -> bool:
    '''play again'''
    x = input("play again Y or N ").upper()
    while x not in ['Y','N']:
        x = input("Y or N ").upper()
    if x == 'Y':
        deck.extend(user)
        deck.extend(comp)
        user.clear()
        comp.clear()
        return True
    return False

def welcome_message():
    '''welcome'''
    print("Welcome to go fish. Ask for cards you have to make books of 4, draw if the computer doesnt have it. Most points wins")

def is_game_over() -> bool:
    '''is it over'''
    if deck != []:
        return False
    for c in set(comp):
        if comp.count(c) < 4:
            return False
    for c in set(user):
        if user.count(c) < 4:
            return False
    return True

def ask_comp():
    '''comp asks'''
    potential_cards = []
    for c in set(comp):
        if comp.count(c) < 4:
            potential_cards.append(c)
    if potential_cards != []:
        r = random.choice(potential_cards)
    else:
        r = random.choice(comp)
    print("computer wants", r)
    if r in user:
        print("you have it")
        give_cards(user,comp,r)
    else:
        print("you do not have it")
        go_fish(comp)

def score():
    '''score'''
    comp_score = 0
    user_score = 0
    for c in set(comp):
        comp_score += points[c]
    for c in set(user):
        user_score += points[c]
    print("you:", user_score, "computer:", comp_score)
    if user_score > comp_score:
        print("you win")
    elif user_score = comp_score:   #added this at the end
        print("tie")
    else:
        print("you lose")

def game():
    '''game'''
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("game over")
    score()
    if play_again():
        game()
game()

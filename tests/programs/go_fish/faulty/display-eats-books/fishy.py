import random

deck = ["2","3","4","5","6","7","8","9","10","J","Q","K","A"]*4
user = []
comp = []
worth = {"2":2,"3":3,"4":4,"5":5,"6":6,"7":7,"8":8,"9":9,"10":10,"J":11,"Q":12,"K":13,"A":14}
laid_down = []

def draw_card() -> str:
    """get a card"""
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    random.shuffle(deck)
    return deck.pop()

def deal_cards():
    """7 cards each"""
    for z in range(7):
        user.append(draw_card())
        comp.append(draw_card())

def display():
    """lays down your books so they are out of the way"""
    for z in set(user):
        if user.count(z) == 4 and len(user) > 4:
            laid_down.append(z)
            for y in range(4):
                user.remove(z)
    print("books on the table:", laid_down)
    print("in your hand:", sorted(user))
    print("computer has", len(comp))

def give_cards(a: list, b: list, z: str):
    """a gives b the z's"""
    while z in a:
        a.remove(z)
        b.append(z)

def go_fish(a: list):
    """a draws"""
    z = draw_card()
    if z:
        a.append(z)

def ask_user():
    """your turn"""
    if not user:
        go_fish(user)
        return
    print(user)
    z = input("ask for what? ").upper()
    while z not in user:
        z = input("ask for what? ").upper()
    if z in comp:
        print("nice")
        give_cards(comp, user, z)
    else:
        print("go fish")
        go_fish(user)

def ask_comp():
    """computers turn"""
    potential_cards = []
    for z in set(comp):
        if comp.count(z) < 4:
            potential_cards.append(z)
    z = random.choice(potential_cards or comp)
    print("the computer is asking for a card")
    if z in user:
        print("you have it")
        give_cards(user, comp, z)
    else:
        print("you dont have it")
        go_fish(comp)

def is_game_over() -> bool:
    """is it over"""
    if len(deck) > 0:
        return False
    for z in set(comp):
        if comp.count(z) < 4:
            return False
    for z in set(user):
        if user.count(z) < 4:
            return False
    return True

def score():
    """add it up"""
    comp_pts = 0
    user_pts = 0
    for z in set(comp):
        comp_pts += worth[z]
    for z in set(user + laid_down):
        user_pts += worth[z]
    print("you got", user_pts, "computer got", comp_pts)
    if user_pts > comp_pts:
        print("you win")
    elif user_pts < comp_pts:
        print("computer wins")
    else:
        print("tie")

def play_again() -> bool:
    """start over"""
    if input("again? y/n ").lower() == "y":
        deck.extend(user + comp + laid_down*4)
        user.clear()
        comp.clear()
        laid_down.clear()
        return True
    return False

def welcome_message():
    """hello"""
    print("hello this is go fish. ask for cards you have, draw when you miss, 4 of a kind gets you points")

def game():
    """play"""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
        input("hit any key")
    print("game over")
    score()
    if play_again():
        game()

game()

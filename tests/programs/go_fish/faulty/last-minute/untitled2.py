import random
deck = ["2","3","4","5","6","7","8","9","10","J","Q","K","A"]*4
user = []
comp = []
dict1 = {"2":2,"3":3,"4":4,"5":5,"6":6,"7":7,"8":8,"9":9,"10":10,"J":11,"Q":12,"K":13,"A":14}

def draw_card():
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    return deck.pop(random.randint(0,len(deck)-1))

def deal_cards():
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())

def give_cards(giver, taker, card):
    while card in giver:
        giver.remove(card)
        taker.append(card)

def go_fish(hand):
    hand.append(draw_card())

def ask_user():
    print(user)
    card = input("card: ").upper()
    while card not in user:
        card = input("card: ").upper()
    if card in comp:
        print("got it")
        give_cards(comp, user, card)
    else:
        print("go fish")
        go_fish(user)

def display():
    # do this last
    print(user)
    print("computer has", len(comp), "cards")

def play_again():
    a = input("again Y/N ").upper()
    while a not in ["Y","N"]:
        a = input("again Y/N ").upper()
    if a == "Y":
        deck.extend(user+comp)
        user.clear()
        comp.clear()
        return True
    return False

def welcome_message():
    print("welcome")
    # rules go here

def is_game_over():
    if len(deck) > 0:
        return False
    for i in set(comp):
        if comp.count(i) < 4:
            return False
    for i in set(user):
        if user.count(i) < 4:
            return False
    return True

def ask_comp():
    potential_cards = []
    for i in set(comp):
        if comp.count(i) < 4:
            potential_cards.append(i)
    card = random.choice(potential_cards)
    if len(potential_cards) == 0:
        card = random.choice(comp)
    print("computer asks for", card)
    if card in user:
        print("you have it")
        give_cards(user, comp, card)
    else:
        print("you dont have it")
        go_fish(comp)

def score():
    cscore = 0
    uscore = 0
    for i in set(comp):
        cscore += dict1[i]
    for i in set(user):
        uscore += dict1[i]
    print("computer", cscore)
    print("you", uscore)
    if cscore > uscore:
        print("you lose")
    elif cscore < uscore:
        print("you win")
    else:
        print("tie")

def game():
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

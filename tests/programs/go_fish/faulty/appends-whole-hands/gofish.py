import random
deck = ["2","3","4","5","6","7","8","9","10","J","Q","K","A"]*4
user = []
comp = []
d = {"2":2,"3":3,"4":4,"5":5,"6":6,"7":7,"8":8,"9":9,"10":10,"J":11,"Q":12,"K":13,"A":14}
def draw_card():
    if len(deck)==0:
        print("Deck is out of cards")
        return None
    return deck.pop(random.randint(0,len(deck)-1))
def deal_cards():
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())
def display():
    print("Your hand:",user)
    print("Computer has",len(comp),"cards")
def play_again():
    x=input("play again? Y or N ")
    if x.upper()=="Y":
        deck.append(user)
        deck.append(comp)
        user.clear()
        comp.clear()
        return True
    return False
def give_cards(a,b,x):
    while x in a:
        a.remove(x)
        b.append(x)
def go_fish(a):
    a.append(draw_card())
def ask_user():
    print(user)
    x=input("card? ").upper()
    while x not in user:
        x=input("card? ").upper()
    if x in comp:
        print("computer has it")
        give_cards(comp,user,x)
    else:
        print("go fish")
        go_fish(user)
def welcome_message():
    print("welcome to go fish, ask the computer for cards you have and try to get 4 of a kind, most points wins")
def is_game_over():
    if len(deck)>0:
        return False
    for i in set(comp):
        if comp.count(i)<4:
            return False
    for i in set(user):
        if user.count(i)<4:
            return False
    return True
def ask_comp():
    potential_cards=[]
    for i in set(comp):
        if comp.count(i)<4:
            potential_cards.append(i)
    if len(potential_cards)>0:
        x=random.choice(potential_cards)
    else:
        x=random.choice(comp)
    print("computer wants",x)
    if x in user:
        print("you have this card")
        give_cards(user,comp,x)
    else:
        print("you dont have this card")
        go_fish(comp)
def score():
    cs=0
    us=0
    for i in set(comp):
        cs+=d[i]
    for i in set(user):
        us+=d[i]
    print("your score",us)
    print("computer score",cs)
    if us>cs:
        print("you win")
    if us<cs:
        print("you lose")
    if us==cs:
        print("tie")
def game():
    welcome_message()
    deal_cards()
    while is_game_over()==False:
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

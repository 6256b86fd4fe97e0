import random
deck=['2','3','4','5','6','7','8','9','10','J','Q','K','A']*4
user=[]
comp=[]
Points={'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13,'A':14}

def draw_card()->str:
    '''This function draws a card'''
    if len(deck)==0:
        print('Deck is out of cards')
        return None
    else:
        Card=deck[random.randint(0,len(deck)-1)]
        deck.remove(Card)
        return Card

def deal_cards():
    '''This function deals'''
    for i in range(1,8):
        user.append(draw_card())
        comp.append(draw_card())

def display():
    '''This function displays'''
    Books=[]
    for Card in set(user):
        if user.count(Card)==4:
            Books.append(Card)
    print('Your hand is',user)
    print('Your books are',Books)
    print('The computer has',len(comp),'cards')

def play_again()->bool:
    '''This function restarts'''
    global user,comp,deck
    Answer=input('Play again? Y or N: ').upper()
    if Answer=='Y':
        user=[]
        comp=[]
        deck=['2','3','4','5','6','7','8','9','10','J','Q','K','A']*4
        return True
    return False

def give_cards(Giver:list,Taker:list,Card:str):
    '''This function gives cards'''
    while Card in Giver:
        Giver.remove(Card)
        Taker.append(Card)

def go_fish(Hand:list):
    '''This function goes fishing'''
    Card=draw_card()
    if Card!=None:
        Hand.append(Card)

def ask_user():
    '''This function asks the user'''
    print(user)
    Card=input('Pick a card: ').upper()
    while Card not in user:
        Card=input('Pick a different card: ').upper()
    if Card in comp:
        print('Correct!')
        give_cards(comp,user,Card)
    else:
        print('Go Fish!')
        go_fish(user)

def welcome_message():
    '''This function welcomes'''
    print('Welcome to Go Fish!! The rules: ask for a card you have, draw if you are wrong, get 4 of a kind for points.')

def is_game_over()->bool:
    '''This function ends the game'''
    if len(deck)!=0:
        return False
    for Card in set(comp):
        if comp.count(Card)<4:
            return False
    for Card in set(user):
        if user.count(Card)<4:
            return False
    return True

def ask_comp():
    '''This function asks the computer'''
    potential_cards=[]
    for Card in set(comp).difference(user):
        if comp.count(Card)<4:
            potential_cards.append(Card)
    if len(potential_cards)!=0:
        Request=random.choice(potential_cards)
    else:
        Request=random.choice(comp)
    print('The computer is requesting',Request)
    if Request in user:
        print('You have this card')
        give_cards(user,comp,Request)
    else:
        print('You do NOT have this card')
        go_fish(comp)
    input('Press enter to continue')

def score():
    '''This function scores'''
    CompScore=0
    UserScore=0
    for Card in set(comp):
        CompScore+=Points[Card]
    for Card in set(user):
        UserScore+=Points[Card]
    print('Your score is',UserScore,'and the computer score is',CompScore)
    if UserScore>CompScore:
        print('You won!!')
    elif CompScore<UserScore:
        print('You lost')
    else:
        print('It was a tie')

def game():
    '''This function is the game'''
    welcome_message()
    deal_cards()
    while is_game_over()==False:
        ask_user()
        if is_game_over()==True:
            break
        ask_comp()
        display()
    print('The game is over')
    score()
    if play_again()==True:
        game()
game()

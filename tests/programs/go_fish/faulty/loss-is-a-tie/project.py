from random import choice
# Oz Dummyname

deck=['2','3','4','5','6','7','8','9','10','J','Q','K','A']*4
user=[]
comp=[]
d={'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13,'A':14}

def welcome_message()->None:
    """says welcome"""
    print('WELCOME TO GO FISH')
    print('ask for a card you own, if the computer has it you take them all, otherwise draw')
    print('get 4 of a kind to score. aces are worth the most')
    input('Press enter to continue')
def draw_card()->str:
    """draws"""
    if len(deck)==0:
        print('Deck is out of cards')
        return None
    x=choice(deck)
    deck.remove(x)
    return x
def deal_cards()->None:
    """deals"""
    for i in range(7):
        user.append(draw_card());comp.append(draw_card())
def give_cards(x:str,p1:list,p2:list)->None:
    """p1 gives x to p2"""
    while x in p1:
        p1.remove(x)
        p2.append(x)
def go_fish(p:list)->None:
    """fishes"""
    x=draw_card()
    if x!=None:
        p.append(x)
def ask_user()->None:
    """asks user"""
    x=''
    while x not in user:
        print(user)
        x=input('pick one: ').upper()
    if x in comp:
        print('yes!')
        give_cards(x,comp,user)
    else:
        print('GO FISH')
        go_fish(user)
def ask_comp()->None:
    """asks comp"""
    potential_cards=[]
    for x in set(comp):
        if comp.count(x)<4:
            potential_cards.append(x)
    if potential_cards==[]:
        y=choice(comp)
    else:
        y=choice(potential_cards)
    print('computer is asking for '+y)
    if y in user:
        print('you have '+y)
        give_cards(y,user,comp)
    else:
        print('you dont have '+y)
        go_fish(comp)
def display()->None:
    """displays"""
    print('-----------')
    for x in d:
        if x in user:
            print(x+': '+str(user.count(x))+' out of 4')
    print('-----------')
def is_game_over()->bool:
    """game over or not"""
    if len(deck)>0:
        return False
    for x in set(comp):
        if comp.count(x)<4:
            return False
    for x in set(user):
        if user.count(x)<4:
            return False
    return True
def score()->None:
    """scores"""
    comp_total=0
    user_total=0
    for x in set(comp):
        comp_total+=d[x]
    for x in set(user):
        user_total+=d[x]
    print('your points: '+str(user_total))
    print('computer points: '+str(comp_total))
    if user_total>comp_total:
        print('YOU WIN')
    elif comp_total<user_total:
        print('YOU LOSE')
    else:
        print('ITS A TIE')
def play_again()->bool:
    """plays again"""
    x=input('play again? (y/n) ').lower()
    while x!='y' and x!='n':
        x=input('play again? (y/n) ').lower()
    if x=='y':
        deck.extend(user)
        deck.extend(comp)
        user.clear()
        comp.clear()
        game()
    else:
        print('bye')
        return False
def game()->None:
    """the game"""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print('GAME OVER')
    score()
    if play_again():
        game()


game()

from random import *
deck=[*'23456789JQKA','10']*4
user=[];comp=[]
pts={c:i for i,c in enumerate([*'23456789','10',*'JQKA'],2)}
def draw_card()->str|None:
    "random card"
    if deck: return deck.pop(randrange(len(deck)))
    print('Deck is out of cards')
def deal_cards():
    "deal"
    for _ in range(7): go_fish(user);go_fish(comp)
def give_cards(a:list,b:list,c:str):
    "a to b"
    while c in a: b.append(c);a.remove(c)
def go_fish(h:list):
    "draw into h"
    c=draw_card()
    if c: h.append(c)
def display():
    "counts per rank"
    print({c:user.count(c) for c in pts if c in user},'| cpu',len(comp))
def ask_user():
    "my turn"
    display()
    c=None
    while c not in user: c=input('card: ').upper()
    if c in comp: print('got em');give_cards(comp,user,c)
    else: print('go fish');go_fish(user)
def ask_comp():
    "cpu turn"
    potential_cards=[]
    for c in set(comp):
        if comp.count(c)<4: potential_cards.append(c)
    c=choice(potential_cards or comp)
    print('cpu asks:',c)
    if c in user: print('u have it');give_cards(user,comp,c)
    else: print('u dont');go_fish(comp)
def is_game_over()->bool:
    "end check"
    if deck: return False
    for c in set(comp):
        if comp.count(c)<4: return False
    for c in set(user):
        if user.count(c)<4: return False
    return True
def score():
    "totals"
    cpu_pts=0;usr_pts=0
    for c in set(comp): cpu_pts+=pts[c]
    for c in set(user): usr_pts+=pts[c]
    print(f'{cpu_pts=} {usr_pts=}')
    if usr_pts>cpu_pts: print('u won')
    elif usr_pts<cpu_pts: print('u lost')
    else: print('tied')
def play_again()->bool:
    "reset on y"
    y=input('again y/n ').lower()=='y'
    if y: deck.extend(user);deck.extend(comp);user.clear();comp.clear()
    return y
def welcome_message():
    "intro"
    print('go fish. ask for a card u hold, draw if cpu lacks it, 4 of a kind scores, most points wins')
def game():
    "play"
    welcome_message();deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over(): break
        ask_comp();display();input('Press enter to continue')
    print('game over');score()
    if play_again(): game()
game()

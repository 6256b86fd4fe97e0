#Gus Fictional
#hw 9

import random

kinds=["2","3","4","5","6","7","8","9","10","J","Q","K","A"]
deck=kinds+kinds+kinds+kinds
user=[]
comp=[]
scoring={}
p=2
for k in kinds:
  scoring[k]=p
  p=p+1

def draw_card()->str:
  "gets a random card from the deck"
  card=None
  if len(deck)==0:
    print("Deck is out of cards")
  else:
    card=deck[int(random.random()*len(deck))]
    deck.remove(card)
  return card

def deal_cards():
  "7 cards each"
  count=0
  while count<7:
    user.append(draw_card())
    comp.append(draw_card())
    count=count+1

def give_cards(card:str,to_user:bool):
  "moves the cards to the user if to_user is True, otherwise to the computer"
  if to_user:
    while card in comp:
      comp.remove(card)
      user.append(card)
  else:
    while card in user:
      user.remove(card)
      comp.append(card)

def go_fish(player:str):
  "player is either user or comp and they draw a card"
  card=draw_card()
  if card!=None:
    if player=="user":
      user.append(card)
    else:
      comp.append(card)

def ask_user():
  "users turn"
  print("You have",end=" ")
  for c in user:
    print(c,end=" ")
  print()
  print("Ask for",end=": ")
  card=input().upper()
  while not card in user:
    print("You need to have it. Ask for",end=": ")
    card=input().upper()
  print("The computer ",end="")
  if card in comp:
    print("gives you its",card,"cards")
    give_cards(card,True)
  else:
    print("says go fish")
    go_fish("user")

def display():
  "prints books first and then whats left"
  print("Finished books",end=": ")
  for k in kinds:
    if user.count(k)==4:
      print(k,end=" ")
  print()
  print("Still working on",end=": ")
  for k in kinds:
    if user.count(k)<4:
      for i in range(user.count(k)):
        print(k,end=" ")
  print()
  print("Computer is holding",end=" ")
  print(len(comp),end=" ")
  print("cards")

def play_again()->bool:
  "asks to play again and resets"
  a=""
  while a!="Y" and a!="N":
    print("One more time",end="? ")
    print("(Y/N)",end=" ")
    a=input().upper()
  if a=="N":
    return False
  for i in range(len(user)):
    deck.append(user.pop(0))
  for i in range(len(comp)):
    deck.append(comp.pop(0))
  deck.sort()
  return True

def welcome_message():
  "prints the intro"
  print("Welcome to",end=" ")
  print("Go","Fish",end="!\n")
  print("Try to get 4 of the same card",end=" ")
  print("by asking the computer for ones you have.")
  print("If it doesnt have it you draw.",end=" ")
  print("Whoever's sets add up to more wins.")

def is_game_over()->bool:
  "checks if its over"
  if len(deck)>0:
    return False
  else:
    for c in list(set(comp)):
      if comp.count(c)<4:
        return False
    for c in list(set(user)):
      if user.count(c)<4:
        return False
    return True

def ask_comp():
  "computers turn"
  potential_cards=[]
  for c in list(set(comp)):
    if comp.count(c)<4:
      potential_cards=potential_cards+[c]
  if len(potential_cards)>0:
    card=potential_cards[int(random.random()*len(potential_cards))]
  else:
    card=comp[int(random.random()*len(comp))]
  print("The card the computer picked is",end="... ")
  print(card)
  input("Press enter to continue")
  print("You ",end="")
  if card in user:
    print("do ",end="")
    print("have it")
    give_cards(card,False)
  else:
    print("dont ",end="")
    print("have it")
    go_fish("comp")

def score():
  "adds up points"
  comptotal=0
  usertotal=0
  print("Computer",end=": 0")
  for c in set(comp):
    comptotal=comptotal+scoring[c]
    print(" +",scoring[c],end="")
  print(" =",comptotal)
  print("You",end=": 0")
  for c in set(user):
    usertotal=usertotal+scoring[c]
    print(" +",scoring[c],end="")
  print(" =",usertotal)
  print("You ",end="")
  if usertotal>comptotal:
    print("won by",usertotal-comptotal)
  if usertotal<comptotal:
    print("lost by",comptotal-usertotal)
  if usertotal==comptotal:
    print("tied with the computer")

def game():
  "the game"
  welcome_message()
  deal_cards()
  while is_game_over()!=True:
    ask_user()
    if is_game_over()==True:
      break
    ask_comp()
    display()
  print("GAME",end=" ")
  print("OVER")
  score()
  if play_again()==True:
    game()

game()

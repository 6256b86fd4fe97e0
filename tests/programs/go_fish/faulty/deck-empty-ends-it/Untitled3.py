#!/usr/bin/env python
# coding: utf-8

# In[1]:

import random
deck = ['2','3','4','5','6','7','8','9','10','J','Q','K','A']*4
user = []
comp = []
dictionary = {'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13,'A':14}

# In[2]:

def draw_card() -> str:
    """draws"""
    if deck == None:
        print("Deck is out of cards")
        return None
    card = random.choice(deck)
    deck.remove(card)
    return card

def deal_cards():
    """deals"""
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())

def display():
    """shows the books"""
    for i in set(user):
        if user.count(i) == 4:
            print("You have a book of", i)
    print("Computer has", len(comp), "cards")

def give_cards(giver, taker, card):
    """gives"""
    while card in giver:
        giver.remove(card)
        taker.append(card)

def go_fish(hand):
    """fishes"""
    hand.append(draw_card())

# In[7]:

def ask_user():
    """asks"""
    print(user)
    card = input("What card? ").upper()
    while card not in user:
        card = input("What card? ").upper()
    if card in comp:
        print("They have it")
        give_cards(comp, user, card)
    else:
        print("Go fish")
        go_fish(user)

def ask_comp():
    """computer asks"""
    potential_cards = []
    for i in set(comp):
        if comp.count(i) < 4:
            potential_cards.append(i)
    if len(potential_cards) > 0:
        card = random.choice(potential_cards)
    else:
        card = random.choice(comp)
    print("Computer wants a", card)
    if card in user:
        print("You have that card")
        give_cards(user, comp, card)
    else:
        print("You don't have that card")
        go_fish(comp)

def is_game_over() -> bool:
    """over when no cards"""
    if len(deck) > 0:
        return False
    else:
        return True
    for i in set(comp):
        if comp.count(i) < 4:
            return False

def score():
    """scores"""
    comp_score = 0
    user_score = 0
    for i in set(comp):
        comp_score =+ dictionary[i]
    for i in set(user):
        user_score =+ dictionary[i]
    print("Your score:", user_score, "Computer score:", comp_score)
    if user_score > comp_score:
        print("You win")
    elif user_score < comp_score:
        print("You lose")
    else:
        print("Tie")

def play_again() -> bool:
    """again"""
    if input("Again? Y/N").upper() == "Y":
        deck.extend(user)
        deck.extend(comp)
        user.clear()
        comp.clear()
        return True
    else:
        return False

def welcome_message():
    """welcomes"""
    print("Welcome to Go Fish, where you ask for cards and draw from the deck to make books of 4. Most points wins.")
    print("Press enter to continue")

# In[12]:

def game():
    """plays"""
    welcome_message()
    deal_cards()
    while is_game_over() == False:
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("Game over")
    score()
    if play_again():
        game()

# In[13]:

game()

# In[ ]:

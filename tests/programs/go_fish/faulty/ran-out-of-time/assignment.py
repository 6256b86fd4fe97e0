# sorry, didn't finish - Dexter Inventedson
import random

deck = ["2","3","4","5","6","7","8","9","10","J","Q","K","A"] * 4
user = []
comp = []
cardPoints = {"2":2,"3":3,"4":4,"5":5,"6":6,"7":7,"8":8,"9":9,"10":10,"J":11,"Q":12,"K":13,"A":14}

def draw_card() -> str:
    """Gives back a random card"""
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    n = random.randint(0, len(deck)-1)
    return deck.pop(n)

def deal_cards():
    """Starts the hands"""
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())

def display():
    """Prints hands"""
    print(user)
    print("The computer has", len(comp), "cards")

def play_again() -> bool:
    """Y or N"""
    return input("Play again? Y/N ").upper() == "Y"

def give_cards(giver: list, taker: list, card: str):
    """Moves cards"""
    while card in giver:
        giver.remove(card)
        taker.append(card)

def go_fish(hand: list):
    """Draws one"""
    hand.append(draw_card())

def ask_user():
    """User's turn"""
    card = input("Card? ").upper()
    while card not in user:
        card = input("Card? ").upper()
    if card in comp:
        give_cards(comp, user, card)
    else:
        print("Go fish")
        go_fish(user)

def welcome_message():
    """Rules"""
    print("Welcome to Go Fish!")
    print("Take turns asking for cards and drawing. Whoever gets the best books (four of a kind) wins.")

def is_game_over() -> bool:
    """Checks if done"""
    if len(deck) > 0:
        return False
    for card in set(comp):
        if comp.count(card) < 4:
            return False
    for card in set(user):
        if user.count(card) < 4:
            return False
    return True

def ask_comp():
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    # TODO pick one??

# def score():
#     total = 0

welcome_message()
deal_cards()
display()
ask_user()
display()

"""
Pia Makebelieve
Go Fish version 3 (use this one)
"""
import random

deck = []
for i in range(4):
    for c in ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]:
        deck.append(c)
user = []
comp = []


def draw_card() -> str:
    """Draw a random card"""
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    return deck.pop(random.randint(0, len(deck)-1))

def deal_cards():
    """Deal 7 cards"""
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())

def give_cards(giver: list, taker: list, card: str):
    """Hand over all of a card"""
    while giver.count(card) > 0:
        taker.append(card)
        giver.remove(card)

def go_fish(hand: list):
    """Draw into a hand"""
    drawn = draw_card()
    if drawn is not None:
        hand.append(drawn)

def ask_user():
    """Player turn"""
    print("Cards:", user)
    ask = input("Do you have any... ").upper()
    while not ask in user:
        ask = input("It has to be a card you have: ").upper()
    if ask in comp:
        print("Yes I do")
        give_cards(comp, user, ask)
    else:
        print("Go fish")
        go_fish(user)
    input("Press Enter to continue")

def display():
    """Show the hand and the books"""
    user.sort()
    books = [c for c in set(user) if user.count(c) == 4]
    print("Your hand:", user)
    print("Your books:", books)
    print("Computer hand:", comp)   # TODO take out before handing in

def play_again() -> bool:
    """Ask for a new game"""
    again = input("New game? Y/N: ").upper()
    while again not in ("Y", "N"):
        again = input("New game? Y/N: ").upper()
    if again == "Y":
        while len(user) > 0:
            deck.append(user.pop())
        while len(comp) > 0:
            deck.append(comp.pop())
        return True
    return False

def welcome_message():
    """Print the rules"""
    print("Time for Go Fish! Ask for cards that match yours to build books of four.")
    print("Miss and you draw. Books score their card value and the top score wins.")

def is_game_over() -> bool:
    """See if we are done"""
    if len(deck) > 0:
        return False
    for c in set(comp):
        if comp.count(c) < 4:
            return False
    for c in set(user):
        if user.count(c) < 4:
            return False
    return True

def ask_comp():
    """Computer turn"""
    potential_cards = []
    for c in set(comp):
        if comp.count(c) < 4:
            potential_cards.append(c)
    if len(potential_cards) > 0:
        ask = random.choice(potential_cards)
    else:
        ask = random.choice(comp)
    print("The computer asks if you have any " + ask + "'s")
    if ask in user:
        print("You do have that card")
        give_cards(user, comp, ask)
    else:
        print("You do not have that card")
        go_fish(comp)

def score():
    """Score and finish"""
    value_dict = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9,
                  "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14}
    comp_points = 0
    user_points = 0
    for c in set(comp):
        comp_points += value_dict[c]
    for c in set(user):
        user_points += value_dict[c]
    print("You got", user_points, "points and the computer got", comp_points, "points")
    if user_points > comp_points:
        print("You win!")
        play_again()
    elif user_points < comp_points:
        print("You lose!")
        play_again()
    else:
        print("You tied!")
        play_again()

def game():
    """Run everything"""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("The game is over!")
    score()
    # asks twice for some reason, just say the same thing both times
    if play_again():
        game()

if __name__ == "__main__":
    game()

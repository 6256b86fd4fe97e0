import random

deck = ['2','3','4','5','6','7','8','9','10','J','Q','K','A'] * 4
user = []
comp = []
rank_values = {'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13,'A':14}

def draw_card() -> str:
    """Pops a random card"""
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    return deck.pop(random.randrange(len(deck)))
#print(draw_card())

def deal_cards():
    """Deals 7"""
    for k in range(7):
        user.append(draw_card())
        comp.append(draw_card())
deal_cards()
print(user)
print(comp)

def display():
    """Sorts and prints the hand"""
    print("Your cards:", sorted(user))
    print("Computer:", len(comp), "cards")
display()

def give_cards(giver: list, taker: list, r: str):
    """Moves r"""
    while r in giver:
        giver.remove(r)
        taker.append(r)

def go_fish(h: list):
    """Draws"""
    h.append(draw_card())

def ask_user():
    """User turn"""
    print(user)
    r = input("Request a card: ").upper()
    while r not in user:
        r = input("Request a card you have: ").upper()
    if r in comp:
        print("The computer has it")
        give_cards(comp, user, r)
    else:
        print("Go fish!")
        go_fish(user)
ask_user()

def is_game_over() -> bool:
    """End check"""
    if len(deck) > 0:
        return False
    for r in set(comp):
        if comp.count(r) < 4:
            return False
    for r in set(user):
        if user.count(r) < 4:
            return False
    return True
print(is_game_over())  # should be False

def ask_comp():
    """Comp turn"""
    potential_cards = []
    for r in set(comp):
        if comp.count(r) < 4:
            potential_cards.append(r)
    if potential_cards:
        r = random.choice(potential_cards)
    else:
        r = random.choice(comp)
    print("The computer requests", r)
    if r in user:
        print("You have that one")
        give_cards(user, comp, r)
    else:
        print("You do not have that one")
        go_fish(comp)
ask_comp()

def score():
    """Totals"""
    comp_score = 0
    user_score = 0
    for r in comp:
        comp_score += rank_values[r]
    for r in user:
        user_score += rank_values[r]
    print("User:", user_score, "Computer:", comp_score)
    if user_score > comp_score:
        print("User wins")
    elif user_score < comp_score:
        print("Computer wins")
    else:
        print("Tie")
score()

def welcome_message():
    """Intro"""
    print("Let's play Go Fish! Ask for ranks you hold, draw on a miss, and make books of four for points.")
    input("Press enter to continue")

def play_again() -> bool:
    """Replay"""
    if input("Play again? Y/N ").upper() == "Y":
        deck.extend(user)
        deck.extend(comp)
        user.clear()
        comp.clear()
        return True
    return False

def game():
    """Whole thing"""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("Game over!")
    score()
    if play_again():
        game()
game()

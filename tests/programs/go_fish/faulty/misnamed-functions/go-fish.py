import random

deck = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] * 4
user = []
comp = []
my_dict = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14}

def welcome():
    """intro"""
    print("Welcome to Go Fish. You ask for a card, and draw if it's not there. Four the same is a book worth points.")

def draw_card() -> str:
    """one card"""
    if len(deck) == 0:
        print("No more cards in the deck!")
        return None
    random.shuffle(deck)
    return deck.pop(0)

def deal_cards():
    """first cards"""
    for a in range(7):
        go_fish(user)
    for a in range(7):
        go_fish(comp)

def go_fish(who: list):
    """pick up"""
    a = draw_card()
    if a != None:
        who.append(a)

def give_cards(who: list, other: list, a: str):
    """swap"""
    while a in who:
        other.append(a)
        who.remove(a)

def display():
    """show"""
    for a in my_dict:
        if a in user:
            print(a + ": " + str(user.count(a)) + (" (book)" if user.count(a) == 4 else ""))
    print("computer: " + str(len(comp)) + " cards")

def ask_user():
    """user"""
    print(user)
    a = input("Ask: ").upper()
    while not a in user:
        a = input("Ask: ").upper()
    if a in comp:
        print("Yes")
        give_cards(comp, user, a)
    else:
        print("Go fish")
        go_fish(user)

def ask_comp():
    """computer"""
    potential_cards = []
    for a in set(comp):
        if comp.count(a) < 4:
            potential_cards.append(a)
    if len(potential_cards) > 0:
        a = random.choice(potential_cards)
    else:
        a = random.choice(comp)
    print("The computer asked for " + a)
    if a in user:
        print("You had it")
        give_cards(user, comp, a)
    else:
        print("You did not have it")
        go_fish(comp)

def game_over() -> bool:
    """end"""
    if len(deck) > 0:
        return False
    for a in set(comp):
        if comp.count(a) < 4:
            return False
    for a in set(user):
        if user.count(a) < 4:
            return False
    return True

def score():
    """points"""
    c_total = 0
    u_total = 0
    for a in set(comp):
        c_total += my_dict[a]
    for a in set(user):
        u_total += my_dict[a]
    if u_total > c_total:
        print("You win!")
    elif u_total < c_total:
        print("Computer wins!")
    else:
        print("Tie!")

def play_again() -> bool:
    """repeat"""
    if input("Again? Y/N").upper() == "Y":
        deck.extend(user + comp)
        user.clear()
        comp.clear()
        return True
    return False

def game():
    """all"""
    welcome()
    deal_cards()
    while not game_over():
        ask_user()
        if game_over():
            break
        ask_comp()
        display()
        input("Press enter to continue")
    print("Game is over")
    score()
    if play_again():
        game()

game()

# Mo Standin
# I changed the names so they make more sense to me
import random

pond = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'] * 4
my_hand = []
cpu_hand = []
point_values = {'2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9, '10': 10, 'J': 11, 'Q': 12, 'K': 13, 'A': 14}

def draw_card() -> str:
    """take a card from the pond"""
    if not pond:
        print("Deck is out of cards")
        return None
    random.shuffle(pond)
    return pond.pop()

def deal_cards():
    """7 each"""
    for n in range(7):
        my_hand.append(draw_card())
        cpu_hand.append(draw_card())

def give_cards(card, old, new):
    while card in old:
        old.remove(card)
        new.append(card)

def go_fish(hand):
    c = draw_card()
    if c: hand.append(c)

def ask_user():
    """my turn"""
    print("you have", my_hand)
    want = input("what do you want: ").upper()
    while want not in my_hand:
        want = input("no. what do you want: ").upper()
    if want in cpu_hand:
        print("cpu had it")
        give_cards(want, cpu_hand, my_hand)
    else:
        print("go fish")
        go_fish(my_hand)

def display():
    """show my cards"""
    counts = {}
    for c in my_hand:
        counts[c] = my_hand.count(c)
    print("how many you have of each:", counts)

def play_again() -> bool:
    """reset if yes"""
    yn = input("again? y/n ").lower()
    while yn != 'y' and yn != 'n':
        yn = input("again? y/n ").lower()
    if yn == 'y':
        pond.extend(my_hand + cpu_hand)
        my_hand.clear()
        cpu_hand.clear()
        return True
    else:
        return False

def welcome_message():
    """intro"""
    print("~ Go Fish ~")
    print("ask the cpu for cards you have, or draw if it has none. 4 of a kind is a book and books are points")
    input("Press enter to continue")

def is_game_over() -> bool:
    """check for the end"""
    if pond:
        return False
    for c in set(cpu_hand):
        if cpu_hand.count(c) < 4: return False
    for c in set(my_hand):
        if my_hand.count(c) < 4: return False
    return True

def ask_comp():
    """cpu turn"""
    potential_cards = []
    for c in set(cpu_hand):
        if cpu_hand.count(c) < 4:
            potential_cards.append(c)
    if potential_cards:
        want = random.choice(potential_cards)
    else:
        want = random.choice(cpu_hand)
    print("cpu asks for", want)
    if want in my_hand:
        print("you have it")
        give_cards(want, my_hand, cpu_hand)
    else:
        print("you don't have it")
        go_fish(cpu_hand)

def score():
    """who won"""
    cpu_score = 0
    my_score = 0
    for c in set(cpu_hand): cpu_score += point_values[c]
    for c in set(my_hand): my_score += point_values[c]
    print("you", my_score)
    print("cpu", cpu_score)
    if my_score > cpu_score: print("you win")
    elif my_score < cpu_score: print("cpu wins")
    else: print("tie")

def game():
    """run it"""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        # my old teacher said never use break
        if not is_game_over():
            ask_comp()
            display()
    print("game over")
    score()
    if play_again():
        game()

game()

# Part 2, Juniper Falsename
import random

deck = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] * 4
user = []
comp = []
book_scores = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14}

# draws a card
def draw_card() -> str:
    if len(deck) > 0:
        return deck.pop(random.randint(0, len(deck) - 1))
    print("Deck is out of cards")

# deals the cards
def deal_cards() -> None:
    for num in range(7):
        user.append(draw_card())
        comp.append(draw_card())

# shows your cards
def display() -> None:
    seen = []
    for item in user:
        if item not in seen:
            seen.append(item)
            print(item, "- you have", user.count(item))
    print("Cards in the computer's hand:", len(comp))

# moves the cards
def give_cards(start: list, end: list, item: str) -> None:
    while item in start:
        start.remove(item)
        end.append(item)

# fishing
def go_fish(end: list) -> None:
    item = draw_card()
    if item:
        end.append(item)

# your turn
def ask_user() -> None:
    print(user)
    item = input("Your request: ").upper()
    while item not in user:
        item = input("Your request: ").upper()
    if item in comp:
        print("Match!")
        give_cards(comp, user, item)
    else:
        print("Go fish!")
        go_fish(user)

# computer turn
def ask_comp() -> None:
    potential_cards = []
    for item in set(comp):
        if comp.count(item) < 4:
            potential_cards.append(item)
    request = random.choice(potential_cards)
    if potential_cards == []:
        request = random.choice(comp)
    print("Computer's request:", request)
    if request in user:
        print("You have this card.")
        give_cards(user, comp, request)
    else:
        print("You don't have this card.")
        go_fish(comp)

# checks for the end
def is_game_over() -> bool:
    if len(deck) > 0:
        return False
    for item in set(comp):
        if comp.count(item) < 4:
            return False
        else:
            return True
    for item in set(user):
        if user.count(item) < 4:
            return False
        else:
            return True

# adds the points
def score() -> None:
    comp_total = 0
    user_total = 0
    for item in set(comp):
        comp_total += book_scores[item]
    for item in set(user):
        user_total += book_scores[item]
    print("Your total:", user_total)
    print("Computer's total:", comp_total)
    if user_total > comp_total:
        print("You won the game!")
    elif user_total < comp_total:
        print("The computer won the game!")
    else:
        print("The game is a tie!")

# restart
def play_again() -> bool:
    if input("Play again? (Y/N) ").upper() == "Y":
        deck.extend(user)
        deck.extend(comp)
        user.clear()
        comp.clear()
        return True
    return False

# rules
def welcome_message() -> None:
    print("You're playing Go Fish. Request cards that match yours, draw if there are none, and build books of four.")
    input("Press enter to continue")

# main
def game() -> None:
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

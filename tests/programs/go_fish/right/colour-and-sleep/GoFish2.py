import random as rd
import time

GREEN = "\033[92m"
RED = "\033[91m"
YELLOW = "\033[1;33m"
RESET = "\033[0m"

deck = []
for n in range(2, 11):
    deck.extend([str(n)] * 4)
for face in "JQKA":
    deck.extend([face] * 4)
user = []
comp = []
values = {}
for n in range(2, 11):
    values[str(n)] = n
values["J"] = 11
values["Q"] = 12
values["K"] = 13
values["A"] = 14


def say(text: str, colour: str = "") -> None:
    '''prints in colour and then waits a moment'''
    print(colour + text + RESET, flush=True)
    time.sleep(0.4)


def typewriter(text: str) -> None:
    '''prints one letter at a time'''
    for letter in text:
        print(letter, end="", flush=True)
        time.sleep(0.01)
    print()


def draw_card() -> str | None:
    '''removes a random card from the deck and returns it'''
    if not deck:
        say("Deck is out of cards", RED)
        return None
    else:
        card = rd.choice(deck)
        deck.remove(card)
        return card


def deal_cards() -> None:
    '''deals the starting hands'''
    say("Dealing...")
    for i in range(14):
        if i % 2 == 0:
            user.append(draw_card())
        else:
            comp.append(draw_card())


def give_cards(receiver: list, sender: list, rank: str) -> None:
    '''receiver gets every card of that rank from sender'''
    amount = sender.count(rank)
    receiver.extend([rank] * amount)
    for i in range(amount):
        sender.remove(rank)


def go_fish(player: list) -> None:
    '''player draws a card if there is one'''
    new_card = draw_card()
    if new_card is not None:
        player.append(new_card)
        if player is user:
            say("You reeled in a " + new_card, YELLOW)


def ask_user() -> None:
    '''the human's turn'''
    say("Your hand is " + ", ".join(user))
    rank = input(YELLOW + "Which rank would you like? " + RESET).upper().strip()
    while rank not in user:
        say("That isn't one of yours.", RED)
        rank = input(YELLOW + "Which rank would you like? " + RESET).upper().strip()
    if rank in comp:
        say("Lucky! The computer hands them over.", GREEN)
        give_cards(user, comp, rank)
    else:
        say("No luck, go fish.", RED)
        go_fish(user)


def display() -> None:
    '''sorts the hand and shows it with the books in green with stars'''
    user.sort(key=values.get)
    line = ""
    for rank in values:
        group = " ".join([rank] * user.count(rank))
        if user.count(rank) == 4:
            line += GREEN + "*[" + group + "]*" + RESET + "  "
        elif rank in user:
            line += group + "  "
    say(line)
    say(f"Cards in deck: {len(deck)}   Cards with computer: {len(comp)}")


def play_again() -> bool:
    '''asks for one more game and resets the lists'''
    while True:
        choice = input(YELLOW + "Fancy another go? Y or N: " + RESET).upper().strip()
        if choice == "Y":
            user.clear()
            comp.clear()
            deck.clear()
            for rank in values:
                for i in range(4):
                    deck.append(rank)
            return True
        if choice == "N":
            say("Bye!")
            return False


def welcome_message() -> None:
    '''explains the game'''
    typewriter("Hello! Today we are playing " + GREEN + "Go Fish" + RESET + ".")
    typewriter("On your turn, name a rank from your hand and steal the computer's copies.")
    typewriter("If there's nothing to steal you draw. Sets of four score points, aces the most.")


def is_game_over() -> bool:
    '''checks whether all 13 books are finished'''
    if len(deck) >= 1:
        return False
    comp_ranks = set(comp)
    for rank in comp_ranks:
        if comp.count(rank) < 4:
            return False
    user_ranks = set(user)
    for rank in user_ranks:
        if user.count(rank) < 4:
            return False
    return True


def ask_comp() -> None:
    '''the computer's turn'''
    potential_cards = []
    comp_ranks = set(comp)
    for rank in comp_ranks:
        if comp.count(rank) < 4:
            potential_cards.append(rank)
    if potential_cards != []:
        pick = rd.choice(potential_cards)
    else:
        pick = rd.choice(comp)
    say("The computer is thinking...")
    say(f"It wants your {YELLOW}{pick}{RESET}s!")
    if pick in user:
        say("Oh no, you have some! Say goodbye to them.", RED)
        give_cards(comp, user, pick)
    else:
        say("Phew, you haven't got any. It has to fish.", GREEN)
        go_fish(comp)


def score() -> None:
    '''works out the points and the winner'''
    cpu_points = 0
    my_points = 0
    for rank in set(comp):
        cpu_points += values[rank]
    for rank in set(user):
        my_points += values[rank]
    say(f"The computer finished on {RED}{cpu_points}{RESET} and you finished on {GREEN}{my_points}{RESET}.")
    if my_points == cpu_points:
        say("Nobody wins, it's all square.", YELLOW)
    elif my_points > cpu_points:
        say("You beat the computer!", GREEN)
    else:
        say("The computer beat you!", RED)


def game() -> None:
    '''plays games until the human has had enough'''
    welcome_message()
    input(YELLOW + "Press enter to continue" + RESET)
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        input(YELLOW + "Press enter to continue" + RESET)
        ask_comp()
        display()
    say("That's the end of the game!", YELLOW)
    score()
    if play_again():
        game()


game()

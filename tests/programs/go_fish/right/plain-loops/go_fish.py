# Ada Example
# Go Fish part 2
import random

deck = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] * 4
user = []
comp = []
card_points = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8,
               "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14}


def draw_card() -> str | None:
    """Takes a random card out of the deck and returns it."""
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    index = random.randint(0, len(deck) - 1)
    return deck.pop(index)


def deal_cards() -> None:
    """Gives both players 7 cards."""
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())


def give_cards(giver: list, taker: list, card: str) -> None:
    """Moves every copy of card from giver to taker."""
    while card in giver:
        giver.remove(card)
        taker.append(card)


def go_fish(hand: list) -> None:
    """Draws one card into hand."""
    card = draw_card()
    if card != None:
        hand.append(card)


def ask_user() -> None:
    """Does the user's turn."""
    print("Your hand:", user)
    request = input("What card do you want? ").upper()
    while request not in user:
        request = input("Pick one that is in your hand: ").upper()
    if request in comp:
        print("The computer had it!")
        give_cards(comp, user, request)
    else:
        print("Go fish!")
        go_fish(user)
    input("Press enter to continue")


def display() -> None:
    """Shows how many of each card the user has."""
    print("Your cards:")
    for card in card_points:
        if user.count(card) > 0:
            print(card, "x", user.count(card))
    print("The computer has", len(comp), "cards")


def play_again() -> bool:
    """Asks about another game and puts the cards back if the answer is yes."""
    answer = input("Play again? (Y/N) ").upper()
    while answer != "Y" and answer != "N":
        answer = input("Please type Y or N: ").upper()
    if answer == "Y":
        deck.extend(user)
        deck.extend(comp)
        user.clear()
        comp.clear()
        return True
    else:
        return False


def welcome_message() -> None:
    """Prints the rules."""
    print("Welcome to Go Fish!")
    print("Ask the computer for a card you already have. If it has none, you draw.")
    print("Four of a kind makes a book. Higher books give more points, and most points wins.")


def is_game_over() -> bool:
    """Returns True when the deck is empty and there are only books left."""
    if len(deck) > 0:
        return False
    for card in set(comp):
        if comp.count(card) < 4:
            return False
    for card in set(user):
        if user.count(card) < 4:
            return False
    return True


def ask_comp() -> None:
    """Does the computer's turn."""
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    if len(potential_cards) > 0:
        request = random.choice(potential_cards)
    else:
        request = random.choice(comp)
    print("The computer asks for " + request + "s.")
    if request in user:
        print("You have that card.")
        give_cards(user, comp, request)
    else:
        print("You do NOT have that card.")
        go_fish(comp)


def score() -> None:
    """Adds up the books and says who won."""
    comp_score = 0
    user_score = 0
    for card in set(comp):
        comp_score = comp_score + card_points[card]
    for card in set(user):
        user_score = user_score + card_points[card]
    print("Your score:", user_score)
    print("Computer score:", comp_score)
    if user_score > comp_score:
        print("You win!")
    elif user_score < comp_score:
        print("You lose!")
    else:
        print("It's a tie!")


def game() -> None:
    """Runs the whole game."""
    welcome_message()
    deal_cards()
    while is_game_over() == False:
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("The game is over.")
    score()
    if play_again():
        game()


game()

# Name: Rae Hypothetical
# Collaborators: none

import random

deck = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] * 4
user = []
comp = []

# dictionary for the points
book_points = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14}


def draw_card() -> str:
    """Gets one card from the deck"""
    # check if the deck is empty
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    # pick the card
    card = random.choice(deck)
    deck.remove(card)
    return card


def deal_cards() -> None:
    """Gives out 7 cards"""
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())


def give_cards(giver: list, taker: list, card: str) -> None:
    """Moves the cards"""
    while card in giver:
        giver.remove(card)
        taker.append(card)


def go_fish(hand: list) -> None:
    """Draws a card for someone"""
    card = draw_card()
    if card is not None:
        hand.append(card)


def ask_user() -> None:
    """Asks what card the user wants"""
    print("Here is your hand:", user)
    card = input("What card are you asking for? ").upper()
    # make sure they have it
    if card not in user:
        print("You don't have that card!")
    if card in comp:
        print("The computer had that card")
        give_cards(comp, user, card)
    else:
        print("Go fish")
        go_fish(user)
    input("Press enter to continue")


def display() -> None:
    """Shows the books and the other cards"""
    print("BOOKS")
    for card in book_points:
        if user.count(card) == 4:
            print("   ", card)
    print("NOT BOOKS YET")
    for card in book_points:
        if 0 < user.count(card) < 4:
            print("   ", [card] * user.count(card))


def play_again() -> bool:
    """Asks if they want to play again"""
    global deck, user, comp   # it didn't work until I added this
    response = input("Do you want to play again? (Y or N) ").upper()
    while response != "Y" and response != "N":
        response = input("Do you want to play again? (Y or N) ").upper()
    if response == "Y":
        deck += user
        deck += comp
        user = []
        comp = []
        return True
    else:
        return False


def welcome_message() -> None:
    """Prints the welcome"""
    print("Welcome! You will be playing Go Fish against the computer.")
    print("Ask for cards to make books (4 matching cards), and draw if the computer has none.")
    print("Books of higher cards are worth more points.")


def is_game_over() -> bool:
    """Returns if the game is over"""
    # deck
    if len(deck) > 0:
        return False
    # computer
    for card in set(comp):
        if comp.count(card) < 4:
            return False
        else:
            return True
    # user
    for card in set(user):
        if user.count(card) < 4:
            return False
        else:
            return True


def ask_comp() -> None:
    """The computer asks for a card"""
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    if len(potential_cards) > 0:
        request = random.choice(potential_cards)
    else:
        request = random.choice(comp)
    print("The computer is asking for:", request)
    if request in user:
        print("You have this card, so the computer takes it")
        give_cards(user, comp, request)
    else:
        print("You don't have this card, so the computer goes fishing")
        go_fish(comp)


def score() -> None:
    """Figures out the winner"""
    total_comp = 0
    total_user = 0
    for card in comp:
        total_comp += book_points[card]
    for card in user:
        total_user += book_points[card]
    print("Your total is", total_user)
    print("The computer's total is", total_comp)
    if total_user > total_comp:
        print("You are the winner!")
    elif total_user < total_comp:
        print("The computer is the winner!")
    else:
        print("It was a tie!")


def game() -> None:
    """Runs the game"""
    welcome_message()
    deal_cards()
    while is_game_over() == False:
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("The game is now over")
    score()
    if play_again():
        game()


game()

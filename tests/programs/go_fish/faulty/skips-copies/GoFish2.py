# Go Fish - Ignatius Dummyname
import random

deck = [c for c in ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A") for i in range(4)]
user = []
comp = []
card_worth = {"J": 11, "Q": 12, "K": 13, "A": 14}
card_worth.update({str(i): i for i in range(2, 11)})


def draw_card() -> str:
    """Returns one random card from the deck"""
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    index = random.randint(0, len(deck) - 1)
    return deck.pop(index)


def deal_cards() -> None:
    """Fills the two hands"""
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())


def give_cards(giver: list, taker: list, wanted: str) -> None:
    """Moves the matching cards"""
    giver.sort()
    for card in giver:
        if card == wanted:
            giver.remove(card)
            taker.append(card)


def go_fish(hand: list) -> None:
    """Adds a card from the deck"""
    if len(deck) > 0:
        hand.append(draw_card())
    else:
        draw_card()


def ask_user() -> None:
    """Gets a request from the user"""
    print("Hand:", sorted(user))
    wanted = input("Enter a card: ").upper()
    while wanted not in user:
        wanted = input("Enter a card from your hand: ").upper()
    if wanted in comp:
        print("The computer has that card.")
        give_cards(comp, user, wanted)
    else:
        print("Go Fish!")
        go_fish(user)


def ask_comp() -> None:
    """Gets a request from the computer"""
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    wanted = random.choice(comp if len(potential_cards) == 0 else potential_cards)
    print("The computer is looking for {}s.".format(wanted))
    if wanted in user:
        print("You have that card.")
        give_cards(user, comp, wanted)
    else:
        print("You do not have that card.")
        go_fish(comp)


def display() -> None:
    """Splits books from other cards"""
    books, others = set(), []
    for card in user:
        if user.count(card) == 4:
            books.add(card)
        else:
            others.append(card)
    print("Books: {}\nOthers: {}\nComputer: {} cards".format(sorted(books), sorted(others), len(comp)))


def play_again() -> bool:
    """Resets for another game"""
    if input("Another game? Y/N ").upper() == "Y":
        deck.extend(user)
        user.clear()
        deck.extend(comp)
        comp.clear()
        return True
    return False


def welcome_message() -> None:
    """Explains the game"""
    print("Welcome to Go Fish!")
    print("Ask for a card you hold to take all the computer's copies, or draw. Books of four win points.")


def is_game_over() -> bool:
    """Tests for the end"""
    if len(deck) > 0:
        return False
    for card in set(comp):
        if comp.count(card) < 4:
            return False
    for card in set(user):
        if user.count(card) < 4:
            return False
    return True


def score() -> None:
    """Prints the outcome"""
    total_comp = 0
    total_user = 0
    for card in set(comp):
        total_comp += card_worth[card]
    for card in set(user):
        total_user += card_worth[card]
    print("You have {} points. The computer has {} points.".format(total_user, total_comp))
    if total_user > total_comp:
        print("You are the winner!")
    elif total_user < total_comp:
        print("The computer is the winner!")
    else:
        print("It's a tie!")


def game() -> None:
    """Plays the game"""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
        input("Press enter to continue")
    print("The game is now over.")
    score()
    if play_again():
        game()


game()

import random

deck = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] * 4
user = []
comp = []


def draw_card() -> str:
    """Remove a card from a random place in the deck and return it."""
    index = random.randint(0, len(deck) - 1)
    return deck.pop(index)


def deal_cards() -> None:
    """Give each player seven cards."""
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())


def give_cards(giver: list, taker: list, card: str) -> None:
    """Move all copies of card from giver to taker."""
    while card in giver:
        giver.remove(card)
        taker.append(card)


def go_fish(hand: list) -> None:
    """Draw one card into hand."""
    print("Go fish!")
    hand.append(draw_card())


def ask_user() -> None:
    """Ask the user for a card they hold and play their turn."""
    card = input("Which card would you like to request? ").upper()
    while card not in user:
        card = input("You must hold that card. Try again: ").upper()
    if card in comp:
        print("The computer has that card!")
        give_cards(comp, user, card)
    else:
        go_fish(user)


def display() -> None:
    """Show the user's hand and the size of the computer's."""
    print("Your hand:", user)
    print("The computer has", len(comp), "cards.")


def play_again() -> bool:
    """Return whether the user wants another game."""
    answer = input("Would you like to play again? (Y/N) ").upper()
    while answer not in ["Y", "N"]:
        answer = input("Please enter Y or N: ").upper()
    if answer == "Y":
        return True
    return False


deal_cards()
display()
ask_user()
display()
print(play_again())

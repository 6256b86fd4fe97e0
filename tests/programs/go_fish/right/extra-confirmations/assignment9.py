# Assignment 9
# Name: Mopsy Examplesdottir
# I tried to make it really friendly so it checks with you a lot

import random

deck = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'] * 4
user = []
comp = []
points_for_book = {'2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8,
                   '9': 9, '10': 10, 'J': 11, 'Q': 12, 'K': 13, 'A': 14}


def welcome_message() -> None:
    """Welcomes the user.

    Also offers some tips.
    """
    print("Hello friend! We're going to play Go Fish :)")
    print("On your turn ask for a card you have. If the computer doesn't have it, you draw.")
    print("Try to get books, which are 4 of the same card. Most points wins.")
    if input("Would you like a tip first? (y/n) ").lower() == "y":
        print("Tip: remember what the computer asks for, because it must own that card!")


def draw_card() -> str:
    """Draws a card.

    Returns:
        the card, or None if there aren't any
    """
    size = len(deck)
    if size == 0:
        print("Deck is out of cards")
        return None
    spot = random.randint(1, size)
    return deck.pop(spot - 1)


def deal_cards() -> None:
    """Deals seven cards to both players."""
    count = 0
    while count < 7:
        user.append(draw_card())
        comp.append(draw_card())
        count = count + 1
    print("The cards are dealt!")
    input("Press enter to continue")


def give_cards(giver: list, taker: list, card: str) -> None:
    """Gives all of one card to the taker."""
    while giver.count(card) > 0:
        taker.append(card)
        giver.remove(card)


def go_fish(hand: list) -> None:
    """Draws into the hand, with a bit of suspense."""
    if hand is user:
        input("Hit enter to cast your line...")
    card = draw_card()
    if card is not None:
        hand.append(card)
        if hand is user:
            print("You caught a", card)


def display() -> None:
    """Shows the whole hand and then which parts are books."""
    user.sort()
    print("Here is your hand:", user)
    found = False
    for card in points_for_book:
        if user.count(card) == 4:
            print("  * You have a book of " + card + "s!")
            found = True
        elif user.count(card) == 3:
            print("  (one more " + card + " to go)")
    if not found:
        print("  No books yet, keep going!")
    print("The computer has", len(comp), "cards and the deck has", len(deck))


def ask_user() -> None:
    """Asks the user which card they want."""
    display()
    valid = False
    while not valid:
        card = input("Which card would you like? ").strip().upper()
        valid = card in user
        if not valid:
            print("Oops, you don't have that one!")
    if card in comp:
        print("Yay, the computer has it!")
        give_cards(comp, user, card)
    else:
        print("Aww. Go fish!")
        go_fish(user)


def ask_comp() -> None:
    """Lets the computer have its turn."""
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    if len(potential_cards) > 0:
        request = random.choice(potential_cards)
    else:
        request = random.choice(comp)
    article = "an" if request in ("A", "8") else "a"
    print("Let's see if you have what the computer wants or not.")
    print("It is asking for", article, request + ".")
    if request in user:
        print("Sorry, you have that card.")
        input("Hit enter to hand it over...")
        give_cards(giver=user, taker=comp, card=request)
    else:
        print("Phew, you don't have that card.")
        input("Hit enter to tell it to go fish...")
        go_fish(hand=comp)


def is_game_over() -> bool:
    """Returns True only if the game has finished."""
    if len(deck) >= 1:
        return False
    for card in set(comp):
        if comp.count(card) < 4:
            return False
    for card in set(user):
        if user.count(card) < 4:
            return False
    return True


def score() -> None:
    """Adds up the books."""
    computers_score = 0
    users_score = 0
    for card in set(comp):
        computers_score += points_for_book[card]
    for card in set(user):
        users_score += points_for_book[card]
    print("Your score is...")
    print(users_score)
    print("And the computer's score is...")
    print(computers_score)
    if users_score > computers_score:
        print("Hooray, you did it! First place!")
    elif users_score < computers_score:
        print("The computer got this one. You'll win next time!")
    else:
        print("Wow, exactly the same! No winner and no loser.")


def play_again() -> bool:
    """Finds out if the user wants another game."""
    answer = input("Would you like to play again? (Y/N) ").strip().upper()
    if answer[:1] == "Y":
        deck.extend(user)
        deck.extend(comp)
        user.clear()
        comp.clear()
        print("Shuffling...")
        input("Press enter to continue")
        return True
    input("Thanks for playing! Any comments before you go? ")
    return False


def game() -> None:
    """Runs the whole game."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
        input("Press enter to continue")
    print("And that's the game!")
    score()
    if play_again():
        game()


game()

import random

deck = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A'] * 4
user = []
comp = []
to_points = {'2': '2', '3': '3', '4': '4', '5': '5', '6': '6', '7': '7', '8': '8', '9': '9', '10': '10',
             'J': '10', 'Q': '10', 'K': '10', 'A': '14'}


def welcome_message() -> str:
    """The rules text."""
    return "Welcome to Go Fish! Ask for cards you own, draw if you miss, and collect four of a kind to score."


def draw_card() -> str:
    """A card from the deck."""
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    return deck.pop(random.randrange(len(deck)))


def deal_cards() -> None:
    """The deal."""
    for i in range(7):
        go_fish(user)
        go_fish(comp)


def go_fish(pile: list) -> None:
    """A draw."""
    drawn = draw_card()
    if drawn:
        pile.append(drawn)


def give_cards(pile_from: list, pile_to: list, name: str) -> None:
    """A transfer."""
    while name in pile_from:
        pile_to.append(name)
        pile_from.remove(name)


def display() -> None:
    """The hand."""
    for name in sorted(set(user)):
        print(name, "(book)" if user.count(name) == 4 else "x" + str(user.count(name)))
    print("Computer hand size:", len(comp))


def ask_user() -> None:
    """The user's turn."""
    print(user)
    name = input("Card name: ").upper()
    while name not in user:
        name = input("Card name: ").upper()
    if name in comp:
        print("Received.")
        give_cards(comp, user, name)
    else:
        print("Go fish.")
        go_fish(user)


def ask_comp() -> None:
    """The computer's turn."""
    potential_cards = []
    for name in set(comp):
        if comp.count(name) < 4:
            potential_cards.append(name)
    name = random.choice(potential_cards) if len(potential_cards) else random.choice(comp)
    print("The computer wants", name)
    if name in user:
        print("You have this.")
        give_cards(user, comp, name)
    else:
        print("You do not have this.")
        go_fish(comp)


def is_game_over() -> bool:
    """The end condition."""
    if len(deck) > 0:
        return False
    for name in set(comp):
        if comp.count(name) < 4:
            return False
    for name in set(user):
        if user.count(name) < 4:
            return False
    return True


def score() -> str:
    """The result text."""
    comp_score = 0
    user_score = 0
    for name in set(comp):
        comp_score += int(to_points[name])
    for name in set(user):
        user_score += int(to_points[name])
    text = f"You: {user_score} Computer: {comp_score}\n"
    if user_score > comp_score:
        return text + "You win"
    elif user_score < comp_score:
        return text + "You lose"
    return text + "Tie"


def play_again() -> str:
    """The replay answer."""
    if input("Play again? Y/N ").upper() == "Y":
        deck.extend(user + comp)
        user.clear()
        comp.clear()
        return "True"
    return "False"


def game() -> None:
    """The game."""
    print(welcome_message())
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
        input("Press enter to continue")
    print("Game over")
    print(score())
    if play_again() == "True":
        game()


game()

import random

deck = 4 * ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
user = []
comp = []
scoring = {"A": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13}


def draw_card() -> str:
    """Draws from the deck"""
    card = deck.pop(random.randint(0, len(deck) - 1))
    if len(deck) == 0:
        print("“Deck is out of cards”")
    return card


def deal_cards() -> None:
    """Deals"""
    for turn in range(14):
        if turn % 2 == 0:
            user.append(draw_card())
        else:
            comp.append(draw_card())


def go_fish(cards: list) -> None:
    """Fishes (the if stops it crashing)"""
    if deck:
        cards.append(draw_card())


def give_cards(sender: list, receiver: list, card: str) -> None:
    """Sends cards"""
    matches = [c for c in sender if c == card]
    for c in matches:
        sender.remove(c)
    receiver.extend(matches)


def display() -> None:
    """Shows the table"""
    print("Your books:", {c for c in user if user.count(c) == 4} or "none")
    print("Your other cards:", sorted(c for c in user if user.count(c) < 4))
    print("Computer's card count:", len(comp))


def ask_user() -> None:
    """User asks"""
    display()
    card = input("Choose a card: ").upper()
    while card not in user:
        card = input("Choose a card you own: ").upper()
    if card in comp:
        print("You got it")
        give_cards(comp, user, card)
    else:
        print("Go fish")
        go_fish(user)


def ask_comp() -> None:
    """Computer asks"""
    potential_cards = []
    for c in set(comp):
        if comp.count(c) < 4:
            potential_cards.append(c)
    card = random.choice(potential_cards or comp)
    print("Computer chooses " + card)
    if card in user:
        print("You have it and give it away")
        give_cards(user, comp, card)
    else:
        print("You don't have it")
        go_fish(comp)


def welcome_message() -> None:
    """Welcomes"""
    print("Welcome, good luck and have fun!")
    input("Press enter to continue")


def is_game_over() -> bool:
    """Checks"""
    if deck:
        return False
    for c in set(comp):
        if comp.count(c) < 4:
            return False
    for c in set(user):
        if user.count(c) < 4:
            return False
    return True


def score() -> None:
    """Scores"""
    computer_points = 0
    user_points = 0
    for c in set(comp):
        computer_points += scoring[c]
    for c in set(user):
        user_points += scoring[c]
    print("You scored", user_points)
    print("The computer scored", computer_points)
    if user_points > computer_points:
        print("Congratulations, you win")
    elif user_points < computer_points:
        print("Sorry, the computer wins")
    else:
        print("It is a tie")


def play_again() -> bool:
    """Restarts"""
    if input("Restart? (Y/N) ").upper() == "Y":
        for cards in (user, comp):
            while cards:
                deck.append(cards.pop())
        return True
    return False


def game() -> None:
    """Plays"""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("Game over")
    score()
    if play_again():
        game()


if __name__ == "__main__":
    game()

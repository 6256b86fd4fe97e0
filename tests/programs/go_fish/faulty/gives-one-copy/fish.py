# Lee Madeupname, go fish pt 2
# sometimes it takes a really long time to finish?? but it works
import random

deck = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"] * 4
user = []
comp = []
cardValues = {"A": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7,
    "8": 8, "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13}


def draw_card() -> str:
    """Picks a card out of the deck"""
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    else:
        return deck.pop(random.randrange(len(deck)))

def deal_cards() -> None:
    """Deals the cards"""
    for i in range(0, 7):
        user.append(draw_card())
    for i in range(0, 7):
        comp.append(draw_card())

def give_cards(giver: list, taker: list, card: str) -> None:
    """Gives the cards to the other player"""
    # for c in giver:
    #     if c == card:
    if card in giver:
        giver.remove(card)
        taker.append(card)

def go_fish(hand: list) -> None:
    """Draws for a player"""
    new = draw_card()
    if new:
        hand.append(new)

def ask_user() -> None:
    """Users turn"""
    print("Hand:", sorted(user))
    guess = input("Ask the computer for a card: ")
    while guess.upper() not in user:
        guess = input("Invalid! Ask the computer for a card: ")
    guess = guess.upper()
    if guess in comp:
        print("Correct!")
        give_cards(comp, user, guess)
    else:
        print("Go Fish!")
        go_fish(user)


def display() -> None:
    """Shows books and hand"""
    books = []
    others = []
    for card in sorted(user):
        if user.count(card) == 4:
            if card not in books:
                books.append(card)
        else:
            others.append(card)
    print("Books:", books)
    print("Other cards:", others)
    input("Press enter to continue")

def play_again() -> bool:
    """Asks to play again"""
    while True:
        ans = input("Do you want to play again (Y/N): ").upper()
        if ans == "Y":
            for card in user:
                deck.append(card)
            for card in comp:
                deck.append(card)
            user.clear()
            comp.clear()
            return True
        if ans == "N":
            return False

def welcome_message() -> None:
    """Welcomes the player"""
    print("Welcome to Go Fish!!")
    print("Take turns asking for cards to get four of a kind (a book). If you guess wrong you draw.")
    print("The player whose books are worth the most wins")

def is_game_over() -> bool:
    """Checks if game is over"""
    if len(deck) != 0:
        return False
    for card in set(comp):
        if comp.count(card) < 4:
            return False
    for card in set(user):
        if user.count(card) < 4:
            return False
    return True

def ask_comp() -> None:
    """Computers turn"""
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    if len(potential_cards) != 0:
        guess = random.choice(potential_cards)
    else:
        guess = random.choice(comp)
    print(f"The computer is requesting a {guess}")
    if guess in user:
        print(f"You have a {guess}!")
        give_cards(user, comp, guess)
    else:
        print(f"You don't have a {guess}!")
        go_fish(comp)

def score() -> None:
    """Scores the game"""
    compTotal = 0
    userTotal = 0
    for card in set(comp):
        compTotal += cardValues[card]
    for card in set(user):
        userTotal += cardValues[card]
    print(f"You scored {userTotal}. The computer scored {compTotal}.")
    if userTotal > compTotal:
        print("You won!!")
    elif compTotal > userTotal:
        print("The computer won :(")
    else:
        print("Tie!")

def game() -> None:
    """Plays the game"""
    welcome_message()
    deal_cards()
    while is_game_over() == False:
        ask_user()
        if is_game_over() == True:
            break
        ask_comp()
        display()
    print("Game Over!")
    score()
    if play_again() == True:
        game()

game()

# Dev Madeup - I read ahead to the chapter on classes
import random
from typing import Optional

FACES = {"J": 11, "Q": 12, "K": 13, "A": 14}
deck: list[str] = ([str(i) for i in range(2, 11)] + list(FACES)) * 4
user: list[str] = []
comp: list[str] = []
POINT_TABLE: dict[str, int] = {str(i): i for i in range(2, 11)} | FACES


class Player:
    """A name and the list that holds that player's cards."""

    def __init__(self, name: str, hand: list[str]):
        """Remember the name and the hand."""
        self.name = name
        self.hand = hand

    def copies(self, rank: str) -> int:
        """How many of this rank the player has."""
        return self.hand.count(rank)

    def books(self) -> list[str]:
        """The player's finished ranks."""
        return [rank for rank in POINT_TABLE if self.copies(rank) == 4]

    def return_cards(self):
        """Put the whole hand in the deck."""
        deck.extend(self.hand)
        self.hand.clear()


human = Player("Player", user)
robot = Player("CPU", comp)


def draw_card() -> Optional[str]:
    """Pull one card out of the deck at random."""
    if not deck:
        print("Deck is out of cards")
        return None
    card = random.sample(deck, 1)[0]
    deck.remove(card)
    return card


def deal_cards():
    """Deal 7 cards to each player."""
    for _ in range(7):
        human.hand.append(draw_card())
        robot.hand.append(draw_card())


def give_cards(giver: Player, taker: Player, rank: str):
    """Transfer a rank between players."""
    print(f"{giver.name} -> {taker.name}: {giver.copies(rank)} card(s)")
    while giver.copies(rank) > 0:
        giver.hand.remove(rank)
        taker.hand.append(rank)


def go_fish(player: Player):
    """Make a player draw."""
    print(f"{player.name} goes fishing.")
    card = draw_card()
    if card is not None:
        player.hand.append(card)


def ask_user():
    """The human picks a rank."""
    rank = None
    while rank not in user:
        rank = input(f"Choose from {sorted(user, key=POINT_TABLE.get)} > ").upper()
    if robot.copies(rank):
        give_cards(robot, human, rank)
    else:
        go_fish(human)


def display():
    """Print a table of the human's cards."""
    print(f"{'Rank':<6}{'Held':<6}Status")
    print("-" * 20)
    for rank in POINT_TABLE:
        held = human.copies(rank)
        if held == 4:
            print(f"{rank:<6}{held:<6}BOOK")
        elif held > 0:
            print(f"{rank:<6}{held:<6}need {4 - held}")
    print("-" * 20)
    print(f"{robot.name} books: {robot.books()}")
    input("Press enter to continue")


def play_again() -> bool:
    """Ask to restart. Resets the cards on a yes."""
    key = input("Restart? Y/N > ").upper()
    while key not in {"Y", "N"}:
        key = input("Restart? Y/N > ").upper()
    if key == "Y":
        human.return_cards()
        robot.return_cards()
    return key == "Y"


def welcome_message():
    """Print the title screen."""
    print(" GO FISH ".center(50, "="))
    print("Goal:    collect books (all four cards of a rank)")
    print("Turn:    ask the CPU for a rank you have, draw if it has none")
    print("Scoring: a book is worth its rank, aces high")
    print("=" * 50)


def is_game_over() -> bool:
    """Check the end condition."""
    if deck:
        return False
    for rank in set(robot.hand):
        if robot.copies(rank) < 4:
            return False
    for rank in set(human.hand):
        if human.copies(rank) < 4:
            return False
    return True


def ask_comp():
    """The CPU picks a rank."""
    potential_cards = []
    for rank in set(comp):
        if robot.copies(rank) < 4:
            potential_cards.append(rank)
    rank = random.sample(potential_cards or comp, 1)[0]
    print(f"{robot.name} requests: {rank}")
    if human.copies(rank) > 0:
        print("That card is in your hand.")
        give_cards(human, robot, rank)
    else:
        print("That card is not in your hand.")
        go_fish(robot)


def score():
    """Print the totals and the result."""
    robot_score = 0
    human_score = 0
    for rank in set(robot.hand):
        robot_score += POINT_TABLE[rank]
    for rank in set(human.hand):
        human_score += POINT_TABLE[rank]
    print(f"{human.name} {human_score} - {robot_score} {robot.name}")
    if human_score > robot_score:
        print(f"Winner: {human.name}")
    elif human_score < robot_score:
        print(f"Winner: {robot.name}")
    else:
        print("Result: tied")


def game():
    """The main loop."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print(" GAME FINISHED ".center(50, "="))
    score()
    if play_again():
        game()


if __name__ == "__main__":
    game()

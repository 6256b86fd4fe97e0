# 🏴‍☠️ Pirate Go Fish by Fern Notreal
from random import *

deck = 4 * ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
user = list()
comp = list()
doubloons = dict([("2", 2), ("3", 3), ("4", 4), ("5", 5), ("6", 6), ("7", 7), ("8", 8), ("9", 9),
                  ("10", 10), ("J", 11), ("Q", 12), ("K", 13), ("A", 14)])
fancy_names = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}


def name_of(card: str) -> str:
    """
    Turns J into Jack and so on. Numbers stay the same.
    """
    return fancy_names.get(card, card)


def draw_card() -> str:
    """
    Fishes a random card out of the sea. Gives None if the sea is empty.
    """
    if len(deck) == 0:
        print("Deck is out of cards")
        return
    shuffle(deck)
    return deck.pop(0)


def deal_cards() -> None:
    """
    Deals seven cards to you and to the Captain.
    """
    for number in range(1, 8):
        comp.append(draw_card())
        user.append(draw_card())


def give_cards(victim: list, thief: list, loot: str) -> None:
    """
    The thief takes all of the loot from the victim.
    """
    for card in victim.copy():
        if card == loot:
            victim.remove(card)
            thief.append(card)


def go_fish(sailor: list, name: str) -> None:
    """
    The sailor draws a card.
    """
    print("🎣 " + name + " cast a line...")
    fish = draw_card()
    if fish:
        sailor.append(fish)


def ask_user() -> None:
    """
    Your turn to plunder.
    """
    print("\nIn yer hold: " + " ".join(user))
    valid = False
    while not valid:
        loot = input("What be ye after? ").strip().capitalize()
        if loot in user:
            valid = True
        else:
            print("Ye can't ask for what ye don't carry!")
    if loot in comp:
        print("💰 Blast! The Captain hands over every " + name_of(loot) + ".")
        give_cards(comp, user, loot)
    else:
        print("Har har, go fish!")
        go_fish(user, "Ye")
    input("Press enter to continue ")


def display() -> None:
    """
    Shows a dot for each copy you have and a book picture for full books.
    """
    print("\n🗺️  Yer treasure")
    for card in doubloons.keys():
        have = user.count(card)
        if have == 4:
            print("  " + name_of(card).rjust(5) + " ●●●● 📕")
        elif have != 0:
            print("  " + name_of(card).rjust(5) + " " + "●" * have + "○" * (4 - have))


def play_again() -> bool:
    """
    Asks if you want another game and throws the cards back in the sea if so.
    """
    while True:
        word = input("Set sail once more? (Y/N) ").strip().upper()
        if word in ("Y", "YES", "AYE"):
            for card in list(user):
                user.remove(card)
                deck.append(card)
            for card in list(comp):
                comp.remove(card)
                deck.append(card)
            return True
        elif word in ("N", "NO", "NAY"):
            print("Fair winds to ye! 👋")
            return False
        print("Speak up!")


def welcome_message() -> None:
    """
    The Captain tells you the rules.
    """
    print("🐟 Ahoy! Ye be playin' GO FISH against the Captain (the computer). 🐟")
    print("Ask for a card ye already carry. If the Captain has any they're yours, if not ye draw.")
    print("Four alike make a book, and high books pay more points. The richest pirate wins!")


def is_game_over() -> bool:
    """
    True if the sea is empty and everything is in books.
    """
    if len(deck):
        return False
    for card in set(comp):
        if comp.count(card) <= 3:
            return False
    for card in set(user):
        if user.count(card) <= 3:
            return False
    return True


def ask_comp() -> None:
    """
    The Captain's turn to plunder.
    """
    potential_cards = list()
    for card in set(comp):
        if comp.count(card) <= 3:
            potential_cards.append(card)
    if len(potential_cards) != 0:
        shuffle(potential_cards)
        loot = potential_cards[0]
    else:
        loot = choice(comp)
    print("🦜 The Captain demands yer " + name_of(loot) + "s!")
    if loot in user:
        print("Aye, ye have that card. Hand it over!")
        give_cards(user, comp, loot)
    else:
        print("Nay, ye have none o' those.")
        go_fish(comp, "The Captain")


def score() -> None:
    """
    Counts up the treasure.
    """
    captain_gold = 0
    player_gold = 0
    for card in set(comp):
        captain_gold += doubloons[card]
    for card in set(user):
        player_gold += doubloons[card]
    print(str(captain_gold) + " points for the Captain")
    print(str(player_gold) + " points for you")
    if captain_gold > player_gold:
        print("☠️ The Captain wins. Walk the plank!")
    elif captain_gold < player_gold:
        print("🏆 Ye won! The ship be yours!")
    elif captain_gold == player_gold:
        print("🤝 A tie! We split the booty.")


def game() -> None:
    """
    Runs the voyage from start to finish.
    """
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over(): break
        ask_comp()
        display()
    print("\n⚓ The game be over!")
    score()
    if play_again(): game()


game()

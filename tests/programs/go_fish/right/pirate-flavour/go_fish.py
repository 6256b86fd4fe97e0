# Go Fish on the high seas, by Barnaby Madeupname
import random

deck = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] * 4
user = []
comp = []
doubloons = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9,
             "10": 10, "J": 11, "Q": 12, "K": 13, "A": 14}

DEMANDS = ["Arr, hand over yer {}s!", "Be there any {}s aboard yer ship?", "I be wantin' {}s, matey."]
HITS = ["Aye, ye have 'em! Over they come.", "Ye do have that card, and now it be mine.", "No use hidin' them, ye have it!"]
MISSES = ["Nay, ye have none. I go fishin'.", "Blast! Ye don't have that card.", "Ye haven't a single one. To the sea with me."]


def draw_card() -> str | None:
    """Haul a random card from the deck, if any be left."""
    if deck == []:
        print("Deck is out of cards")
        return None
    return deck.pop(random.randrange(len(deck)))


def deal_cards():
    """Seven cards for each sailor."""
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())


def give_cards(victim: list, plunderer: list, loot: str):
    """Move all the loot from victim to plunderer."""
    while loot in victim:
        victim.remove(loot)
        plunderer.append(loot)


def go_fish(hold: list):
    """Put one card from the deck in the hold."""
    catch = draw_card()
    if catch:
        hold.append(catch)


def display():
    """Show the user's books and loose cargo."""
    chests = sorted({c for c in user if user.count(c) == 4}, key=doubloons.get)
    cargo = sorted([c for c in user if c not in chests], key=doubloons.get)
    print("Treasure chests (books):", ", ".join(chests) or "none yet")
    print("Loose cargo:", " ".join(cargo))
    print("The captain clutches", len(comp), "cards")


def ask_user():
    """Let the user demand a card."""
    print("Yer cards:", " ".join(sorted(user, key=doubloons.get)))
    want = input("Name yer prize: ").upper()
    while want not in user:
        want = input("Ye must hold one yerself. Again: ").upper()
    if want in comp:
        print("Curses! Take them.")
        give_cards(comp, user, want)
    else:
        print("Har har, go fish!")
        go_fish(user)


def ask_comp():
    """The captain demands a card."""
    potential_cards = []
    for c in set(comp):
        if comp.count(c) < 4:
            potential_cards.append(c)
    want = random.choice(potential_cards) if potential_cards else random.choice(comp)
    print(random.choice(DEMANDS).format(want))
    if want in user:
        print(random.choice(HITS))
        give_cards(user, comp, want)
    else:
        print(random.choice(MISSES))
        go_fish(comp)


def is_game_over() -> bool:
    """True when the sea is empty and only books are left."""
    if deck:
        return False
    for c in set(comp):
        if comp.count(c) < 4:
            return False
    for c in set(user):
        if user.count(c) < 4:
            return False
    return True


def score():
    """Count the booty."""
    captain_total = 0
    sailor_total = 0
    for c in set(comp):
        captain_total += doubloons[c]
    for c in set(user):
        sailor_total += doubloons[c]
    print(f"I count {captain_total} doubloons in me chest, and {sailor_total} in yers.")
    if sailor_total > captain_total:
        print("Ye have bested me! The victory be yers.")
    elif sailor_total < captain_total:
        print("The victory be mine! Walk the plank.")
    else:
        print("Dead even. We split the booty.")


def play_again() -> bool:
    """Offer another voyage."""
    while True:
        reply = input("Another voyage? (Y/N) ").upper()
        if reply == "Y":
            while user:
                deck.append(user.pop())
            while comp:
                deck.append(comp.pop())
            return True
        if reply == "N":
            return False


def welcome_message():
    """Greet the new deckhand."""
    print("Ahoy! This be GO FISH, and I be the computer captain.")
    print("Ask me fer a rank ye hold. If I have none, ye draw from the deck.")
    print("Four of a kind be a book, high books pay best, and the richest wins.")


def game():
    """Sail one whole voyage."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        input("Press enter to continue, matey...")
        ask_comp()
        display()
    print("That be the end o' the game!")
    score()
    if play_again():
        game()


game()

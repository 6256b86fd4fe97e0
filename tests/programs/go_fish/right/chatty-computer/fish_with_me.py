"""
Go Fish where the computer talks to you like a person.
Ivo Imaginary
"""
import random
import textwrap

deck = sorted(["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] * 4)
user = []
comp = []
points_for = {
    "2": 2,
    "3": 3,
    "4": 4,
    "5": 5,
    "6": 6,
    "7": 7,
    "8": 8,
    "9": 9,
    "10": 10,
    "J": 11,
    "Q": 12,
    "K": 13,
    "A": 14,
}
number_words = ["no", "one", "two", "three", "four"]
ways_to_ask = ["Do you have any {}s?", "Hmm, I could really use a {}.", "My turn! Any {}s over there?"]


def talk(words: str) -> None:
    """Print something the computer says, wrapped so it fits."""
    print(textwrap.fill(words, 72))


def draw_card() -> str | None:
    """Take any one card from the deck."""
    if not len(deck):
        print("Deck is out of cards")
        return None
    position = random.choice(range(len(deck)))
    return deck.pop(position)


def deal_cards() -> None:
    """Hand out seven cards each."""
    for turn in range(7):
        user.append(draw_card())
        comp.append(draw_card())
    talk("There, seven each. You start.")


def give_cards(asker: list, other: list, card: str) -> None:
    """The asker gets all of the other player's copies."""
    while other.count(card) != 0:
        asker.append(card)
        other.remove(card)


def go_fish(hand: list) -> str | None:
    """Draw into a hand and return what was drawn."""
    card = draw_card()
    if card is not None:
        hand.append(card)
    return card


def get_request() -> str:
    """Ask until the user names a card they have."""
    card = input("What would you like from me? ").strip().upper()
    if card in user:
        return card
    talk("Nice try, but you need to own one first.")
    return get_request()


def ask_user() -> None:
    """The user asks me for a card."""
    talk("(Your cards are " + ", ".join(sorted(user, key=points_for.get)) + ")")
    card = get_request()
    if card in comp:
        talk(f"Ugh, yes, I have {number_words[comp.count(card)]}. Here.")
        give_cards(user, comp, card)
    else:
        talk("Nope! Go fish!")
        drawn = go_fish(user)
        if drawn is not None:
            talk(f"(You picked up a {drawn})")


def display() -> None:
    """Describe the user's cards in sentences."""
    user.sort(key=lambda card: points_for[card], reverse=True)
    seen = []
    for card in user:
        if card not in seen:
            seen.append(card)
            if user.count(card) == 4:
                talk(f"You have a whole book of {card}s!")
            elif user.count(card) == 1:
                talk(f"You have one {card}.")
            else:
                talk(f"You have {number_words[user.count(card)]} {card}s.")
    talk(f"I'm holding {len(comp)} cards, but I'm not telling you which.")


def play_again() -> bool:
    """See if the user will play me again, and tidy up if they will."""
    answer = input("That was fun. Want to go another round? ").strip().lower()
    while answer[:1] not in ["y", "n"]:
        answer = input("Is that a yes or a no? ").strip().lower()
    if answer[0] == "n":
        talk("Okay, see you around!")
        return False
    deck.extend(comp + user)
    comp.clear()
    user.clear()
    random.shuffle(deck)
    return True


def welcome_message() -> None:
    """Introduce myself and the rules."""
    talk("Hi, let's play Go Fish! We take turns asking each other for cards that match ones we "
         "already hold. Guess wrong and you draw from the deck. Get all four of something and "
         "that's a book. Big cards make more valuable books, and whoever has more points wins.")
    input("\nPress enter to continue\n")


def has_only_books(hand: list) -> bool:
    """Say whether a hand has nothing unfinished in it."""
    for card in set(hand):
        if hand.count(card) < 4:
            return False
    return True


def is_game_over() -> bool:
    """Say whether we are done."""
    if len(deck) > 0:
        return False
    if not has_only_books(comp):
        return False
    if not has_only_books(user):
        return False
    return True


def ask_comp() -> None:
    """I ask the user for a card."""
    potential_cards = []
    for card in set(comp):
        if comp.count(card) == 4:
            continue
        potential_cards.append(card)
    if not potential_cards:
        card = random.choice(comp)
    else:
        card = random.choice(potential_cards)
    talk(random.choice(ways_to_ask).format(card))
    if card not in user:
        talk("You don't have any? Fine, I'll go fish.")
        go_fish(comp)
    else:
        talk("Ha, you have it! Thanks, I'll take that.")
        give_cards(comp, user, card)
    input("\nPress enter to continue\n")


def score() -> None:
    """Add up our books and react."""
    my_total = 0
    your_total = 0
    for card in set(comp):
        my_total += points_for[card]
    for card in set(user):
        your_total += points_for[card]
    talk(f"I got {my_total} points and you got {your_total}.")
    if my_total > your_total:
        talk("I win! Don't feel bad.")
    elif my_total < your_total:
        talk("I lost. Well played!")
    else:
        talk("We tied! What are the odds?")


def game() -> None:
    """Play with the user for as long as they like."""
    welcome_message()
    deal_cards()
    while not is_game_over():
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    talk("And that's the last book, so our game is done.")
    score()
    if play_again():
        game()


if __name__ == "__main__":
    game()

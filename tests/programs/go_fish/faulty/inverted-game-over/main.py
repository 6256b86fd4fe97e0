import random

faces = ['2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K', 'A']
deck = faces * 4
user = []
comp = []
face_points = {f: faces.index(f) + 2 for f in faces}


def draw_card() -> str:
    """Next card."""
    if not deck:
        return "Deck is out of cards"
    return deck.pop(random.randrange(len(deck)))


def go_fish(hand: list) -> None:
    """Pick up a card."""
    result = draw_card()
    if result == "Deck is out of cards":
        print(result)
    else:
        hand.append(result)


def deal_cards() -> None:
    """Hand out cards."""
    for _ in range(7):
        go_fish(comp)
        go_fish(user)


def give_cards(face: str, source: list, sink: list) -> None:
    """Move matching cards."""
    for _ in range(source.count(face)):
        sink.append(source.pop(source.index(face)))


def display() -> None:
    """Show progress."""
    for f in faces:
        if f in user:
            print(f"{f}: {user.count(f)}/4")
    print(f"Opponent holds {len(comp)}")


def ask_user() -> None:
    """Player asks."""
    face = None
    while face not in user:
        face = input(f"You hold {user}. Ask for? ").upper()
    if face in comp:
        print("Handed over.")
        give_cards(face, comp, user)
    else:
        print("Go fish.")
        go_fish(user)


def ask_comp() -> None:
    """Opponent asks."""
    potential_cards = []
    for f in set(comp):
        if comp.count(f) < 4:
            potential_cards.append(f)
    face = random.choice(potential_cards if potential_cards else comp)
    print(f"The computer asks for {face}.")
    if face in user:
        print("You have it, so it is taken.")
        give_cards(face, user, comp)
    else:
        print("You don't have it, so the computer draws.")
        go_fish(comp)


def is_game_over() -> bool:
    """True means keep going."""
    if deck:
        return True
    for f in set(comp):
        if comp.count(f) < 4:
            return True
    for f in set(user):
        if user.count(f) < 4:
            return True
    return False


def score() -> None:
    """Add up."""
    opp_score = 0
    own_score = 0
    for f in set(comp):
        opp_score += face_points[f]
    for f in set(user):
        own_score += face_points[f]
    print(f"You {own_score}, computer {opp_score}.")
    if own_score > opp_score:
        print("You win.")
    elif own_score < opp_score:
        print("The computer wins.")
    else:
        print("Tied.")


def play_again() -> bool:
    """Go round again."""
    if input("New game? y/n ").lower() != "y":
        return False
    user.clear()
    comp.clear()
    deck.clear()
    deck.extend(faces * 4)
    return True


def welcome_message() -> None:
    """Start text."""
    print("Go Fish! Request a rank from your hand; draw if the computer lacks it. Complete books to score.")


def game() -> None:
    """Driver."""
    welcome_message()
    deal_cards()
    while is_game_over():
        ask_user()
        if not is_game_over():
            break
        ask_comp()
        display()
        input("Press enter to continue")
    print("The game is over.")
    score()
    if play_again():
        game()


game()

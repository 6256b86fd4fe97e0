"""Blackjack against the computer, by Bo Placeholder."""

from playing_cards import deal_one_card

SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
LIMIT = 21
PLAYER = "Player's hand is"
DEALER = "Dealer's hand is"


def get_hand_total(cards: list[str]) -> int:
    """Count aces low, then promote one if there is room."""
    faces = [card[0] for card in cards]
    low = sum(1 if f == "A" else int(f) if f.isdigit() else 10 for f in faces)
    if "A" in faces and low + 10 <= LIMIT:
        return low + 10
    return low


def display_hand(label: str, cards: list[str]) -> None:
    names = [f"{face.replace('T', '10')} of {SUITS[suit]}" for face, suit in cards]
    print(f"{label} {get_hand_total(cards)}: {' | '.join(names)}")


def ask(prompt: str, options: tuple) -> str:
    """Keep asking (no break needed!) until we get one of the options."""
    while (answer := input(prompt).lower().strip()) not in options:
        print(f"Sorry, '{answer}' is not an option. Type {options[0]} or {options[1]}.")
    return answer


def get_hit_choice() -> str:
    return ask("\nPlease enter h or s (h = Hit, s = Stand): ", ("h", "s"))


def get_play_choice(prompt: str) -> str:
    return ask(prompt, ("y", "n"))


def play_player_hand(cards: list[str]) -> int:
    standing = False
    while not standing and get_hand_total(cards) <= LIMIT:
        if get_hit_choice() == "h":
            cards.append(deal_one_card())
            display_hand("\n" + PLAYER, cards)
        elif get_hand_total(cards) < 15:
            print("\nCannot stand on value less than 15!")
        else:
            standing = True
    total = get_hand_total(cards)
    if total > LIMIT:
        print("--> Player busts!")
    return total


def play_dealer_hand(cards: list[str]) -> int:
    display_hand("\n" + DEALER, cards)
    while (total := get_hand_total(cards)) < 17:
        cards.append(deal_one_card())
        display_hand(DEALER, cards)
    if total > LIMIT:
        print("--> Dealer busts!")
    return total


def play_round() -> str:
    """Play once and say which tally goes up."""
    player, dealer = [], []
    for _ in range(2):
        player.append(deal_one_card())
        dealer.append(deal_one_card())
    display_hand(DEALER, dealer[:1])
    display_hand(PLAYER, player)

    naturals = (get_hand_total(player) == LIMIT, get_hand_total(dealer) == LIMIT)
    if all(naturals):
        print("\n*** Blackjack --")
        display_hand(DEALER, dealer)
        display_hand(PLAYER, player)
        print("*** Blackjack! Push - no winners! ***")
        return "Drawn"
    if naturals[0]:
        print("\n*** Blackjack! Player Wins! ***")
        return "Won"
    if naturals[1]:
        display_hand(DEALER, dealer)
        print("\n*** Blackjack! Dealer Wins! ***")
        return "Lost"

    mine = play_player_hand(player)
    theirs = play_dealer_hand(dealer)
    if mine > LIMIT or mine < theirs <= LIMIT:
        outcome, text = "Lost", "Dealer Wins!"
    elif mine == theirs:
        outcome, text = "Drawn", "Push - no winners!"
    else:
        outcome, text = "Won", "Player Wins!"
    print(f"\n--- Dealer: {theirs}  Player: {mine}  ->  {text} ---")
    return outcome


def main() -> None:
    tally = {"Won": 0, "Lost": 0, "Drawn": 0}
    prompt = "Would you like to play BlackJack [y|n]? "
    while get_play_choice(prompt) == "y":
        print("\n" + " START GAME ".center(56, "-"))
        tally[play_round()] += 1
        print(" END GAME ".center(56, "-"))
        print("\nThat was fun!\n")
        prompt = "Play again [y|n]? "
    print(f"\nYou played {sum(tally.values())} games!")
    for name, count in tally.items():
        print(f" -> {name + ':':<7}{count}")
    print("\nThanks for playing! :)")


if __name__ == "__main__":
    main()

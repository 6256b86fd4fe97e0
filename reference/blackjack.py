"""Blackjack against a computer dealer."""

import playing_cards

FIRST_PROMPT = "Would you like to play BlackJack [y|n]? "
START = "\n---------------------- START GAME ----------------------"
DEALER_HAND = "Dealer's hand is"
PLAYER_HAND = "Player's hand is"
HIT_PROMPT = "\nPlease enter h or s (h = Hit, s = Stand): "
CANNOT_STAND = "\nCannot stand on value less than 15!"
PLAYER_BUSTS = "--> Player busts!"
DEALER_BUSTS = "--> Dealer busts!"
RESULT = "\n--- Dealer: {dealer}  Player: {player}  ->  {verdict} ---"
PLAYER_WINS = "Player Wins!"
DEALER_WINS = "Dealer Wins!"
PUSH = "Push - no winners!"
TWO_BLACKJACKS = "\n*** Blackjack --"
BLACKJACK_RESULT = "\n*** Blackjack! {verdict} ***"
END = "----------------------- END GAME -----------------------"
AFTER_GAME = "\nThat was fun!"
AGAIN_PROMPT = "\nPlay again [y|n]? "
GAMES_PLAYED = "\nYou played {count} games!"
GAMES_WON = " -> Won:   {count}"
GAMES_LOST = " -> Lost:  {count}"
GAMES_DRAWN = " -> Drawn: {count}"
GOODBYE = "\nThanks for playing! :)"

BLACKJACK = 21
LOWEST_STAND = 15
DEALER_STANDS = 17
SUITS = {"H": "Hearts", "D": "Diamonds", "S": "Spades", "C": "Clubs"}


def get_hand_total(hand: list[str]) -> int:
    """Return the hand's points, counting each ace as 11 unless that would bust it."""
    total = 0
    high_aces = 0
    for card in hand:
        face = card[0]
        if face == "A":
            total += 11
            high_aces += 1
        elif face in "TJQK":
            total += 10
        else:
            total += int(face)
    while total > BLACKJACK and high_aces > 0:
        total -= 10
        high_aces -= 1
    return total


def display_hand(hand_text: str, hand: list[str]) -> None:
    """Print the text, the hand's total and its cards on one line."""
    names = []
    for card in hand:
        face = "10" if card[0] == "T" else card[0]
        names.append(f"{face} of {SUITS[card[1]]}")
    print(f"{hand_text} {get_hand_total(hand)}: {' | '.join(names)}")


def get_hit_choice() -> str:
    """Ask until the answer is "h" or "s", and return it."""
    choice = input(HIT_PROMPT)
    while choice != "h" and choice != "s":
        choice = input(HIT_PROMPT)
    return choice


def get_play_choice(prompt_text: str) -> str:
    """Ask with the given prompt until the answer is "y" or "n", and return it."""
    choice = input(prompt_text)
    while choice != "y" and choice != "n":
        choice = input(prompt_text)
    return choice


def play_player_hand(player_hand: list[str]) -> int:
    """Let the player take cards until they stand or bust, and return their total."""
    total = get_hand_total(player_hand)
    standing = False
    while total <= BLACKJACK and not standing:
        choice = get_hit_choice()
        if choice == "s" and total >= LOWEST_STAND:
            standing = True
        else:
            if choice == "s":
                print(CANNOT_STAND)
            player_hand.append(playing_cards.deal_one_card())
            display_hand("\n" + PLAYER_HAND, player_hand)
            total = get_hand_total(player_hand)
    if total > BLACKJACK:
        print(PLAYER_BUSTS)
    return total


def play_dealer_hand(dealer_hand: list[str]) -> int:
    """Show the dealer's hand, draw as the rules require, and return its total."""
    display_hand("\n" + DEALER_HAND, dealer_hand)
    total = get_hand_total(dealer_hand)
    while total < DEALER_STANDS:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand(DEALER_HAND, dealer_hand)
        total = get_hand_total(dealer_hand)
    if total > BLACKJACK:
        print(DEALER_BUSTS)
    return total


def settle_blackjack(player_hand: list[str], dealer_hand: list[str]) -> str:
    """End a game in which either side was dealt Blackjack, and return the verdict."""
    if get_hand_total(dealer_hand) != BLACKJACK:
        verdict = PLAYER_WINS
    elif get_hand_total(player_hand) != BLACKJACK:
        display_hand("\n" + DEALER_HAND, dealer_hand)
        verdict = DEALER_WINS
    else:
        print(TWO_BLACKJACKS)
        display_hand(DEALER_HAND, dealer_hand)
        display_hand(PLAYER_HAND, player_hand)
        verdict = PUSH
    print(BLACKJACK_RESULT.format(verdict=verdict))
    return verdict


def play_out(player_hand: list[str], dealer_hand: list[str]) -> str:
    """Play both hands, and return the verdict."""
    player_total = play_player_hand(player_hand)
    dealer_total = play_dealer_hand(dealer_hand)
    if player_total > BLACKJACK:
        verdict = DEALER_WINS
    elif dealer_total > BLACKJACK or player_total > dealer_total:
        verdict = PLAYER_WINS
    elif player_total == dealer_total:
        verdict = PUSH
    else:
        verdict = DEALER_WINS
    print(RESULT.format(dealer=dealer_total, player=player_total, verdict=verdict))
    return verdict


def play_game() -> str:
    """Deal and play one game, and return the verdict."""
    print(START)
    player_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    dealer_hand = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    display_hand(DEALER_HAND, dealer_hand[:1])
    display_hand(PLAYER_HAND, player_hand)
    if BLACKJACK in (get_hand_total(player_hand), get_hand_total(dealer_hand)):
        verdict = settle_blackjack(player_hand, dealer_hand)
    else:
        verdict = play_out(player_hand, dealer_hand)
    print(END)
    return verdict


def main() -> None:
    """Play games for as long as the user likes, then sum them up."""
    verdicts = []
    choice = get_play_choice(FIRST_PROMPT)
    while choice == "y":
        verdicts.append(play_game())
        print(AFTER_GAME)
        choice = get_play_choice(AGAIN_PROMPT)
    print(GAMES_PLAYED.format(count=len(verdicts)))
    print(GAMES_WON.format(count=verdicts.count(PLAYER_WINS)))
    print(GAMES_LOST.format(count=verdicts.count(DEALER_WINS)))
    print(GAMES_DRAWN.format(count=verdicts.count(PUSH)))
    print(GOODBYE)


if __name__ == "__main__":
    try:
        main()
    except (EOFError, KeyboardInterrupt):
        print()

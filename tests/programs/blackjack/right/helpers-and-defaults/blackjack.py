import sys
import playing_cards as pc


def ask(text, allowed, complaint="That is not one of the options."):
    reply = input(text)
    while reply not in allowed:
        print(complaint)
        reply = input(text)
    return reply


def card_name(card, suits={"H": "Hearts", "D": "Diamonds", "S": "Spades", "C": "Clubs"}):
    face, suit = card
    return "{} of {}".format("10" if face == "T" else face, suits[suit])


def draw(hand, how_many=1, dealer=pc.deal_one_card):
    for _ in range(how_many):
        hand.append(dealer())
    return hand


def announce_if_bust(who, total, limit=21):
    if total > limit:
        print("--> {} busts!".format(who))
    return total


def get_hand_total(hand, limit=21):
    options = {0}
    for card in hand:
        if card[0] == "A":
            worth = (1, 11)
        elif card[0].isdigit():
            worth = (int(card[0]),)
        else:
            worth = (10,)
        options = {o + w for o in options for w in worth}
    return max((o for o in options if o <= limit), default=min(options))


def display_hand(hand_text, hand, hide=False):
    shown = hand[:1] if hide else hand
    print("{} {}: {}".format(hand_text, get_hand_total(shown), " | ".join(map(card_name, shown))))


def get_hit_choice():
    return ask("\nPlease enter h or s (h = Hit, s = Stand): ", ["h", "s"])


def get_play_choice(prompt_text="Play again [y|n]? "):
    return ask(prompt_text, ["y", "n"])


def wants_card(total, minimum=15):
    standing = get_hit_choice() == "s"
    if standing and total < minimum:
        print("\nCannot stand on value less than {}!".format(minimum))
        standing = False
    return not standing


def play_player_hand(player_hand, name="Player"):
    while get_hand_total(player_hand) <= 21 and wants_card(get_hand_total(player_hand)):
        display_hand("\n" + name + "'s hand is", draw(player_hand))
    return announce_if_bust(name, get_hand_total(player_hand))


def play_dealer_hand(dealer_hand, stop_at=17):
    display_hand("\nDealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < stop_at:
        display_hand("Dealer's hand is", draw(dealer_hand))
    return announce_if_bust("Dealer", get_hand_total(dealer_hand))


def one_round(words=("Player Wins!", "Dealer Wins!", "Push - no winners!")):
    dealer, player = draw([], 2), draw([], 2)
    display_hand("Dealer's hand is", dealer, hide=True)
    display_hand("Player's hand is", player)
    naturals = (get_hand_total(player) == 21, get_hand_total(dealer) == 21)
    if any(naturals):
        outcome = 2 if all(naturals) else naturals.index(True)
        if outcome == 2:
            print("*** Blackjack --")
        if outcome >= 1:
            display_hand("Dealer's hand is", dealer)
        if outcome == 2:
            display_hand("Player's hand is", player)
        print("*** Blackjack! {} ***".format(words[outcome]))
        return outcome
    p = play_player_hand(player)
    d = play_dealer_hand(dealer)
    outcome = 1 if p > 21 or p < d <= 21 else 2 if p == d else 0
    print("\n--- Dealer: {}  Player: {}  ->  {} ---".format(d, p, words[outcome]))
    return outcome


def main():
    tally = [0, 0, 0]
    answer = get_play_choice(prompt_text="Would you like to play BlackJack [y|n]? ")
    while answer == "y":
        print("\n" + " START GAME ".center(56, "-"))
        tally[one_round()] += 1
        print(" END GAME ".center(56, "-"))
        print("\nThat was fun!\n")
        answer = get_play_choice()
    print("\nYou played {} games!\n -> Won:   {}\n -> Lost:  {}\n -> Drawn: {}".format(sum(tally), *tally))
    print("\nThanks for playing! :)")
    return 0


sys.exit(main())

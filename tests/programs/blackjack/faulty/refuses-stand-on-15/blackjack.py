import playing_cards as deck

MIN_STAND = 15
BLACKJACK = 21
P_TEXT = "Player's hand is"
D_TEXT = "Dealer's hand is"


def get_hand_total(hand):
    """Add the cards."""
    ranks = "".join(card[0] for card in hand)
    total = sum(min(10, " A23456789TJQK".index(r)) for r in ranks)
    if "A" in ranks and total + 10 <= BLACKJACK:
        return total + 10
    return total


def display_hand(hand_text, hand):
    """Show the cards."""
    labels = []
    for card in hand:
        suit = ["Spades", "Hearts", "Clubs", "Diamonds"]["SHCD".index(card[1])]
        labels.append("{0} of {1}".format(10 if card[0] == "T" else card[0], suit))
    print("{0} {1}: {2}".format(hand_text, get_hand_total(hand), " | ".join(labels)))


def get_hit_choice():
    """Hit or stand."""
    entry = "x"
    while entry not in list("hs"):
        entry = input("Please enter h or s (h = Hit, s = Stand): ").strip()
    return entry


def get_play_choice(prompt_text):
    """Yes or no."""
    entry = "x"
    while entry not in list("yn"):
        entry = input(prompt_text).strip()
    return entry


def play_player_hand(player_hand):
    """Human's go."""
    total = get_hand_total(player_hand)
    standing = False
    while total <= BLACKJACK and not standing:
        if get_hit_choice() == "s":
            if total > MIN_STAND:
                standing = True
            else:
                print("Cannot stand on value less than 15!")
        if not standing:
            player_hand.append(deck.deal_one_card())
            total = get_hand_total(player_hand)
            display_hand(P_TEXT, player_hand)
    if total > BLACKJACK:
        print("--> Player busts!")
    return total


def play_dealer_hand(dealer_hand):
    """Computer's go."""
    display_hand(D_TEXT, dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(deck.deal_one_card())
        display_hand(D_TEXT, dealer_hand)
    total = get_hand_total(dealer_hand)
    if total > BLACKJACK:
        print("--> Dealer busts!")
    return total


def play_game():
    """One game; gives back w, l or d."""
    dealer = [deck.deal_one_card(), deck.deal_one_card()]
    player = [deck.deal_one_card(), deck.deal_one_card()]
    display_hand(D_TEXT, dealer[:1])
    display_hand(P_TEXT, player)
    if get_hand_total(dealer) == BLACKJACK:
        if get_hand_total(player) == BLACKJACK:
            print("*** Blackjack --")
            display_hand(D_TEXT, dealer)
            display_hand(P_TEXT, player)
            print("*** Blackjack! Push - no winners! ***")
            return "d"
        display_hand(D_TEXT, dealer)
        print("*** Blackjack! Dealer Wins! ***")
        return "l"
    if get_hand_total(player) == BLACKJACK:
        print("*** Blackjack! Player Wins! ***")
        return "w"
    p = play_player_hand(player)
    d = play_dealer_hand(dealer)
    print("--- Dealer: {0}  Player: {1}  ->  ".format(d, p), end="")
    if p > BLACKJACK or p < d <= BLACKJACK:
        print("Dealer Wins! ---")
        return "l"
    if p == d:
        print("Push - no winners! ---")
        return "d"
    print("Player Wins! ---")
    return "w"


record = ""
entry = get_play_choice("Would you like to play BlackJack [y|n]? ")
while entry == "y":
    print("---------------------- START GAME ----------------------")
    record += play_game()
    print("----------------------- END GAME -----------------------")
    print("That was fun!")
    entry = get_play_choice("Play again [y|n]? ")
print("You played {0} games!".format(len(record)))
print(" -> Won:   {0}\n -> Lost:  {1}\n -> Drawn: {2}".format(*map(record.count, "wld")))
print("Thanks for playing! :)")

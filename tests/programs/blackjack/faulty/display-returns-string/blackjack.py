import playing_cards as pc

NAME = {"A": "A", "T": "10", "J": "J", "Q": "Q", "K": "K", "H": "Hearts", "S": "Spades", "D": "Diamonds", "C": "Clubs"}


def get_hand_total(hand):
    n = sum(10 if f in "TJQK" else 1 if f == "A" else int(f) for f, s in hand)
    soft = [f for f, s in hand if f == "A"]
    return n + 10 if soft and n + 10 < 22 else n


def display_hand(hand_text, hand):
    return f"{hand_text} {get_hand_total(hand)}: " + " | ".join(f"{NAME.get(f, f)} of {NAME[s]}" for f, s in hand)


def get_hit_choice():
    return input("Please enter h or s (h = Hit, s = Stand): ").lower()


def get_play_choice(prompt_text):
    said = input(prompt_text).lower()
    while said not in ("y", "n"):
        said = input(prompt_text).lower()
    return said


def play_player_hand(player_hand):
    over = False
    while not over:
        said = get_hit_choice()
        if said == "s" and get_hand_total(player_hand) >= 15:
            over = True
        else:
            if said == "s":
                print("Cannot stand on value less than 15!")
            player_hand.append(pc.deal_one_card())
            print(display_hand("Player's hand is", player_hand))
            over = get_hand_total(player_hand) > 21
    if get_hand_total(player_hand) > 21:
        print("--> Player busts!")
    return get_hand_total(player_hand)


def play_dealer_hand(dealer_hand):
    print(display_hand("Dealer's hand is", dealer_hand))
    while get_hand_total(dealer_hand) <= 17:
        dealer_hand.append(pc.deal_one_card())
        print(display_hand("Dealer's hand is", dealer_hand))
    if get_hand_total(dealer_hand) > 21:
        print("--> Dealer busts!")
    return get_hand_total(dealer_hand)


def run_round():
    us = [pc.deal_one_card(), pc.deal_one_card()]
    them = [pc.deal_one_card(), pc.deal_one_card()]
    print(display_hand("Dealer's hand is", them[:1]))
    print(display_hand("Player's hand is", us))
    u, t = get_hand_total(us), get_hand_total(them)
    if u == 21 and t == 21:
        print("*** Blackjack --", display_hand("Dealer's hand is", them), display_hand("Player's hand is", us), sep="\n")
        return "*** Blackjack! Push - no winners! ***"
    if t == 21:
        print(display_hand("Dealer's hand is", them))
        return "*** Blackjack! Dealer Wins! ***"
    if u == 21:
        return "*** Blackjack! Player Wins! ***"
    u = play_player_hand(us)
    t = play_dealer_hand(them)
    who = "Dealer Wins!" if u > 21 or u < t <= 21 else "Push - no winners!" if u == t else "Player Wins!"
    return f"--- Dealer: {t}  Player: {u}  ->  {who} ---"


if __name__ == "__main__":
    lines = []
    said = get_play_choice("Would you like to play BlackJack [y|n]? ")
    while said == "y":
        print("---------------------- START GAME ----------------------")
        lines.append(run_round())
        print(lines[-1])
        print("----------------------- END GAME -----------------------")
        print("That was fun!")
        said = get_play_choice("Play again [y|n]? ")
    everything = " ".join(lines)
    print(f"You played {len(lines)} games!")
    print(" -> Won:  ", everything.count("Player Wins"))
    print(" -> Lost: ", everything.count("Dealer Wins"))
    print(" -> Drawn:", everything.count("Push"))
    print("Thanks for playing! :)")

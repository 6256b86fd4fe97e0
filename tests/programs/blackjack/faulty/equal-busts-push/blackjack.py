from playing_cards import deal_one_card

def get_hand_total(hand):
    score, big = 0, 0
    for rank, _ in hand:
        if rank == "A":
            score, big = score + 11, big + 1
        else:
            score += int(rank) if rank.isdigit() else 10
    while big > 0 and score > 21:
        score, big = score - 10, big - 1
    return score

def display_hand(hand_text, hand):
    full = {"S": " of Spades", "H": " of Hearts", "D": " of Diamonds", "C": " of Clubs"}
    shown = []
    for rank, suit in hand:
        shown.append(("10" if rank == "T" else rank) + full[suit])
    print(hand_text, str(get_hand_total(hand)) + ":", " | ".join(shown))

def pick(text, a, b):
    got = input(text).lower()
    while got != a and got != b:
        got = input(text).lower()
    return got

def get_hit_choice():
    return pick("Please enter h or s (h = Hit, s = Stand): ", "h", "s")

def get_play_choice(prompt_text):
    return pick(prompt_text, "y", "n")

def play_player_hand(player_hand):
    active = True
    while active:
        if get_hit_choice() == "h":
            player_hand.append(deal_one_card())
            display_hand("Player's hand is", player_hand)
            active = get_hand_total(player_hand) < 22
        elif get_hand_total(player_hand) < 15:
            print("Cannot stand on value less than 15!")
        else:
            active = False
    score = get_hand_total(player_hand)
    if score > 21:
        print("--> Player busts!")
    return score

def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    score = get_hand_total(dealer_hand)
    while score < 17:
        dealer_hand.append(deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
        score = get_hand_total(dealer_hand)
    if score > 21:
        print("--> Dealer busts!")
    return score

def winner(you, house):
    if you == house:
        return "Push - no winners!"
    if you > 21:
        return "Dealer Wins!"
    if house > 21 or you > house:
        return "Player Wins!"
    return "Dealer Wins!"

def main():
    stats = {"Player Wins!": 0, "Dealer Wins!": 0, "Push - no winners!": 0}
    text = "Would you like to play BlackJack [y|n]? "
    while get_play_choice(text) == "y":
        a, b, c, d = deal_one_card(), deal_one_card(), deal_one_card(), deal_one_card()
        mine, theirs = [a, c], [b, d]
        print("---------------------- START GAME ----------------------")
        display_hand("Dealer's hand is", [b])
        display_hand("Player's hand is", mine)
        you, house = get_hand_total(mine), get_hand_total(theirs)
        if you < 21 and house < 21:
            you = play_player_hand(mine)
            house = play_dealer_hand(theirs)
            print("--- Dealer:", house, " Player:", you, " -> ", winner(you, house), "---")
        else:
            if you == house:
                print("*** Blackjack --")
            if house == 21:
                display_hand("Dealer's hand is", theirs)
            if you == house:
                display_hand("Player's hand is", mine)
            print("*** Blackjack!", winner(you, house), "***")
        stats[winner(you, house)] += 1
        print("----------------------- END GAME -----------------------")
        print("That was fun!")
        text = "Play again [y|n]? "
    print("You played", sum(stats.values()), "games!")
    for label, n in zip(["Won:  ", "Lost: ", "Drawn:"], stats.values()):
        print(" ->", label, n)
    print("Thanks for playing! :)")

if __name__ == "__main__":
    main()

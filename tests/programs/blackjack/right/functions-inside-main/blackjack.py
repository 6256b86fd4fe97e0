# by Orrin Picklethwaite. My tutor said put everything in main
def main():
    import playing_cards

    suit_words = {"C": "Clubs", "S": "Spades", "D": "Diamonds", "H": "Hearts"}

    def get_hand_total(hand):
        amount = 0
        has_ace = False
        for face, suit in hand:
            if face == "A":
                has_ace = True
                amount += 1
            elif face.isalpha():
                amount += 10
            else:
                amount += int(face)
        if has_ace and amount + 10 <= 21:
            amount += 10
        return amount

    def display_hand(hand_text, hand):
        out = hand_text + " " + str(get_hand_total(hand))
        joiner = ": "
        for face, suit in hand:
            if face == "T":
                face = "10"
            out = out + joiner + face + " of " + suit_words[suit]
            joiner = " | "
        print(out)

    def get_hit_choice():
        ok = False
        while not ok:
            letter = input("Please enter h or s (h = Hit, s = Stand): ")
            ok = letter in ["h", "s"]
        return letter

    def get_play_choice(prompt_text):
        ok = False
        while not ok:
            letter = input(prompt_text)
            ok = letter in ["y", "n"]
        return letter

    def play_player_hand(player_hand):
        finished = False
        while not finished:
            letter = get_hit_choice()
            if letter == "h":
                player_hand.append(playing_cards.deal_one_card())
                display_hand("Player's hand is", player_hand)
            elif get_hand_total(player_hand) < 15:
                print("Cannot stand on value less than 15!")
                player_hand.append(playing_cards.deal_one_card())
                display_hand("Player's hand is", player_hand)
            else:
                finished = True
            if get_hand_total(player_hand) > 21:
                print("--> Player busts!")
                finished = True
        return get_hand_total(player_hand)

    def play_dealer_hand(dealer_hand):
        display_hand("Dealer's hand is", dealer_hand)
        while not get_hand_total(dealer_hand) >= 17:
            dealer_hand.append(playing_cards.deal_one_card())
            display_hand("Dealer's hand is", dealer_hand)
            if get_hand_total(dealer_hand) > 21:
                print("--> Dealer busts!")
        return get_hand_total(dealer_hand)

    wins = losses = draws = 0
    go = get_play_choice("Would you like to play BlackJack [y|n]? ")
    while go == "y":
        print("\n---------------------- START GAME ----------------------")
        d_cards = [playing_cards.deal_one_card()]
        display_hand("Dealer's hand is", d_cards)
        p_cards = [playing_cards.deal_one_card() for i in range(2)]
        display_hand("Player's hand is", p_cards)
        d_cards.append(playing_cards.deal_one_card())
        p_bj = get_hand_total(p_cards) == 21
        d_bj = get_hand_total(d_cards) == 21
        if p_bj and not d_bj:
            wins += 1
            print("*** Blackjack! Player Wins! ***")
        if d_bj and not p_bj:
            losses += 1
            display_hand("Dealer's hand is", d_cards)
            print("*** Blackjack! Dealer Wins! ***")
        if p_bj and d_bj:
            draws += 1
            print("*** Blackjack --")
            display_hand("Dealer's hand is", d_cards)
            display_hand("Player's hand is", p_cards)
            print("*** Blackjack! Push - no winners! ***")
        if not p_bj and not d_bj:
            p_end = play_player_hand(p_cards)
            d_end = play_dealer_hand(d_cards)
            front = "--- Dealer: " + str(d_end) + "  Player: " + str(p_end) + "  ->  "
            if p_end <= 21 and (p_end > d_end or d_end > 21):
                wins += 1
                print(front + "Player Wins! ---")
            elif p_end <= 21 and p_end == d_end:
                draws += 1
                print(front + "Push - no winners! ---")
            else:
                losses += 1
                print(front + "Dealer Wins! ---")
        print("----------------------- END GAME -----------------------\n")
        print("That was fun!\n")
        go = get_play_choice("Play again [y|n]? ")
    print("\nYou played " + str(wins + losses + draws) + " games!")
    print(" -> Won:   " + str(wins))
    print(" -> Lost:  " + str(losses))
    print(" -> Drawn: " + str(draws))
    print("\nThanks for playing! :)")


main()

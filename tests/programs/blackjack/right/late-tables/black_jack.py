# Name: Hal Pretend
# functions first, then all my variables, like in the lecture

import playing_cards


def get_play_choice(prompt_text):
    valid = False
    while not valid:
        user_input = input(prompt_text)
        if user_input == "y" or user_input == "n":
            valid = True
    return user_input


def get_hit_choice():
    user_input = input(hit_prompt)
    while user_input not in hit_keys:
        user_input = input(hit_prompt)
    return user_input


def display_hand(hand_text, hand):
    text = ""
    for card in hand:
        text += face_names[faces.index(card[0])] + " of " + suit_names[suits.index(card[1])] + " | "
    print(hand_text, str(get_hand_total(hand)) + ":", text[:-3])


def get_hand_total(hand):
    point_value = 0
    for card in hand:
        point_value += face_values[faces.index(card[0])]
    for card in hand:
        if point_value > BLACKJACK and card[0] == "A":
            point_value -= 10
    return point_value


def play_player_hand(player_hand):
    finished = False
    while not finished:
        user_input = get_hit_choice()
        if user_input == "s":
            if get_hand_total(player_hand) >= player_minimum:
                finished = True
            else:
                print("\nCannot stand on value less than " + str(player_minimum) + "!")
        if not finished:
            player_hand.append(playing_cards.deal_one_card())
            display_hand("\n" + player_text, player_hand)
            finished = get_hand_total(player_hand) > BLACKJACK
    if get_hand_total(player_hand) > BLACKJACK:
        print("--> Player busts!")
    return get_hand_total(player_hand)


def play_dealer_hand(dealer_hand):
    display_hand("\n" + dealer_text, dealer_hand)
    while get_hand_total(dealer_hand) < dealer_minimum:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand(dealer_text, dealer_hand)
    if get_hand_total(dealer_hand) > BLACKJACK:
        print("--> Dealer busts!")
    return get_hand_total(dealer_hand)


# ---------- main program ----------
playing = get_play_choice("Would you like to play BlackJack [y|n]? ")

faces = list("A23456789TJQK")
face_names = "A 2 3 4 5 6 7 8 9 10 J Q K".split()
face_values = []
for number in range(1, 14):
    face_values.append(min(number, 10))
face_values[0] = 11
suits = ["H", "D", "S", "C"]
suit_names = ["Hearts", "Diamonds", "Spades", "Clubs"]
hit_prompt = "\nPlease enter h or s (h = Hit, s = Stand): "
hit_keys = ["h", "s"]
player_text = "Player's hand is"
dealer_text = "Dealer's hand is"
BLACKJACK = 21
player_minimum = 15
dealer_minimum = 17
wins, losses, draws = 0, 0, 0

while playing == "y":
    playing_cards.reset_deck()
    player_cards = []
    dealer_cards = []
    while len(player_cards) < 2:
        dealer_cards.append(playing_cards.deal_one_card())
        player_cards.append(playing_cards.deal_one_card())

    print("\n---------------------- START GAME ----------------------")
    display_hand(dealer_text, dealer_cards[:-1])
    display_hand(player_text, player_cards)

    if get_hand_total(player_cards) == get_hand_total(dealer_cards) == BLACKJACK:
        draws += 1
        print("\n*** Blackjack --")
        display_hand(dealer_text, dealer_cards)
        display_hand(player_text, player_cards)
        print("*** Blackjack! Push - no winners! ***\n")
    elif get_hand_total(dealer_cards) == BLACKJACK:
        losses += 1
        display_hand(dealer_text, dealer_cards)
        print("*** Blackjack! Dealer Wins! ***\n")
    elif get_hand_total(player_cards) == BLACKJACK:
        wins += 1
        print("*** Blackjack! Player Wins! ***\n")
    else:
        player_points = play_player_hand(player_cards)
        dealer_points = play_dealer_hand(dealer_cards)
        if player_points > BLACKJACK:
            winner = "Dealer Wins!"
            losses += 1
        elif dealer_points > BLACKJACK:
            winner = "Player Wins!"
            wins += 1
        elif dealer_points > player_points:
            winner = "Dealer Wins!"
            losses += 1
        elif dealer_points < player_points:
            winner = "Player Wins!"
            wins += 1
        else:
            winner = "Push - no winners!"
            draws += 1
        print("\n--- Dealer: " + str(dealer_points) + "  Player: " + str(player_points) + "  ->  " + winner + " ---")
    print("----------------------- END GAME -----------------------")
    print("\nThat was fun!\n")
    playing = get_play_choice("Play again [y|n]? ")

print("\nYou played " + str(wins + losses + draws) + " games!")
print(" -> Won:   " + format(wins, "d"))
print(" -> Lost:  " + format(losses, "d"))
print(" -> Drawn: " + format(draws, "d"))
print("\nThanks for playing! :)")

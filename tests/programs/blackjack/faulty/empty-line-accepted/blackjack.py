# student: Philippa Gigglesworthy
import playing_cards

def get_hit_choice():
    response = input("Please enter h or s (h = Hit, s = Stand): ")
    while response not in "hs":
        print("Please try again")
        response = input("Please enter h or s (h = Hit, s = Stand): ")
    return response

def get_play_choice(prompt_text):
    response = input(prompt_text)
    while response != "y" and response != "n":
        print("Please try again")
        response = input(prompt_text)
    return response

def get_hand_total(hand):
    running = 0
    found_ace = False
    for item in hand:
        if item[0] in "23456789":
            running = running + int(item[0])
        elif item[0] in "TJQK":
            running = running + 10
        else:
            running = running + 1
            found_ace = True
    if found_ace == True and running <= 11:
        running = running + 10
    return running

def display_hand(hand_text, hand):
    word_list = []
    for item in hand:
        number = item[0]
        if number == "T":
            number = "10"
        for name in ["Hearts", "Spades", "Clubs", "Diamonds"]:
            if name.startswith(item[1]):
                word_list.append(number + " of " + name)
    print(hand_text + " " + str(get_hand_total(hand)) + ": " + " | ".join(word_list))

def play_player_hand(player_hand):
    turn_over = False
    while turn_over == False:
        response = get_hit_choice()
        if response == "s":
            if get_hand_total(player_hand) < 15:
                print("Cannot stand on value less than 15!")
            else:
                turn_over = True
        if turn_over == False:
            player_hand.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_hand)
        if get_hand_total(player_hand) > 21:
            print("--> Player busts!")
            turn_over = True
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("Dealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        extra = playing_cards.deal_one_card()
        dealer_hand.append(extra)
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print("--> Dealer busts!")
    return get_hand_total(dealer_hand)

victories = 0
defeats = 0
ties = 0
response = get_play_choice("Would you like to play BlackJack [y|n]? ")
while response == "y":
    print("---------------------- START GAME ----------------------")
    user = [playing_cards.deal_one_card()]
    computer = [playing_cards.deal_one_card()]
    display_hand("Dealer's hand is", computer)
    user.append(playing_cards.deal_one_card())
    computer.append(playing_cards.deal_one_card())
    display_hand("Player's hand is", user)
    user_score = get_hand_total(user)
    computer_score = get_hand_total(computer)
    if user_score == 21 and computer_score < 21:
        print("*** Blackjack! Player Wins! ***")
        victories = victories + 1
    elif user_score < 21 and computer_score == 21:
        display_hand("Dealer's hand is", computer)
        print("*** Blackjack! Dealer Wins! ***")
        defeats = defeats + 1
    elif user_score == 21:
        print("*** Blackjack --")
        display_hand("Dealer's hand is", computer)
        display_hand("Player's hand is", user)
        print("*** Blackjack! Push - no winners! ***")
        ties = ties + 1
    else:
        user_score = play_player_hand(user)
        computer_score = play_dealer_hand(computer)
        print("--- Dealer:", computer_score, " Player:", user_score, end="  ->  ")
        if user_score > 21 or user_score < computer_score <= 21:
            print("Dealer Wins! ---")
            defeats = defeats + 1
        elif user_score == computer_score:
            print("Push - no winners! ---")
            ties = ties + 1
        else:
            print("Player Wins! ---")
            victories = victories + 1
    print("----------------------- END GAME -----------------------")
    print("That was fun!")
    response = get_play_choice("Play again [y|n]? ")
print("You played", victories + defeats + ties, "games!")
print(" -> Won:  ", victories)
print(" -> Lost: ", defeats)
print(" -> Drawn:", ties)
print("Thanks for playing! :)")

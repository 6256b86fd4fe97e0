#Author: Nia Madeup
import playing_cards

player_cards = []
dealer_cards = []
wins = 0
loses = 0
ties = 0

def get_hand_total(hand):
    count = 0
    gotAce = 0
    for x in hand:
        if x[0] == "A":
            count = count + 1
            gotAce = 1
        elif x[0].isdigit():
            count = count + int(x[0])
        else:
            count = count + 10
    if gotAce == 1 and count < 12:
        count = count + 10
    return count

def display_hand(hand_text, hand):
    print(hand_text + " " + str(get_hand_total(hand)) + ": ", end = "")
    for x in hand:
        num = x[0]
        if num == "T": num = "10"
        if x[1] == "H": print(num + " of Hearts", end = " | ")
        if x[1] == "C": print(num + " of Clubs", end = " | ")
        if x[1] == "S": print(num + " of Spades", end = " | ")
        if x[1] == "D": print(num + " of Diamonds", end = " | ")
    print("")

def get_hit_choice():
    hs = ""
    while hs not in ("h", "s"):
        hs = input("\nPlease enter h or s (h = Hit, s = Stand): ")
    return hs

def get_play_choice(prompt_text):
    yn = ""
    while yn not in ("y", "n"):
        yn = input(prompt_text)
    return yn

def play_player_hand(player_hand):
    global player_cards
    stop = 0
    while stop == 0:
        hs = get_hit_choice()
        if hs == "s" and get_hand_total(player_cards) >= 15:
            stop = 1
        else:
            if hs == "s":
                print("\nCannot stand on value less than 15!\n")
            player_cards.append(playing_cards.deal_one_card())
            display_hand("Player's hand is", player_cards)
            if get_hand_total(player_cards) > 21:
                print("--> Player busts!")
                stop = 1
    return get_hand_total(player_cards)

def play_dealer_hand(dealer_hand):
    global dealer_cards   # didnt work untill i added this
    display_hand("\nDealer's hand is", dealer_cards)
    while get_hand_total(dealer_cards) < 17:
        dealer_cards.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_cards)
    if get_hand_total(dealer_cards) > 21:
        print("--> Dealer busts!")
    return get_hand_total(dealer_cards)

yn = get_play_choice("Would you like to play BlackJack [y|n]? ")
while yn == "y":
    player_cards = []
    dealer_cards = []
    for x in range(2):
        player_cards.append(playing_cards.deal_one_card())
        dealer_cards.append(playing_cards.deal_one_card())
    print("")
    print("---------------------- START GAME ----------------------")
    display_hand("Dealer's hand is", dealer_cards[0:1])
    display_hand("Player's hand is", player_cards)
    total1 = get_hand_total(player_cards)
    total2 = get_hand_total(dealer_cards)
    if total1 == 21 and total2 == 21:
        print("*** Blackjack --")
        display_hand("Dealer's hand is", dealer_cards)
        display_hand("Player's hand is", player_cards)
        print("*** Blackjack! Push - no winners! ***")
        ties = ties + 1
    if total1 == 21 and total2 != 21:
        print("*** Blackjack! Player Wins! ***")
        wins = wins + 1
    if total1 != 21 and total2 == 21:
        display_hand("Dealer's hand is", dealer_cards)
        print("*** Blackjack! Dealer Wins! ***")
        loses = loses + 1
    if total1 != 21 and total2 != 21:
        total1 = play_player_hand(player_cards)
        total2 = play_dealer_hand(dealer_cards)
        print("\n--- Dealer:", total2, " Player:", total1, " ->  ", end = "")
        if total1 > 21:
            print("Dealer Wins! ---")
            loses = loses + 1
        elif total2 > 21 or total1 > total2:
            print("Player Wins! ---")
            wins = wins + 1
        elif total2 > total1:
            print("Dealer Wins! ---")
            loses = loses + 1
        else:
            print("Push - no winners! ---")
            ties = ties + 1
    print("----------------------- END GAME -----------------------")
    print("\nThat was fun!\n")
    yn = get_play_choice("Play again [y|n]? ")

print("\nYou played", wins + loses + ties, "games!")
print(" -> Won:  ", wins)
print(" -> Lost: ", loses)
print(" -> Drawn:", ties)
print("\nThanks for playing! :)")

#Assignment 2 Bartholomea Niblett-Fuzz
from playing_cards import deal_one_card

def get_hand_total(hand):
    Total = 0
    Aces = 0
    for Card in hand:
        if Card[0] in "TJQK":
            Total += 10
        elif Card[0] != "A":
            Total += int(Card[0])
        else:
            Aces += 1
    if Aces >= 1 and Total + Aces + 10 <= 21:
        Total += 10
    return Total + Aces

def diplay_hand(hand_text, hand):
    Suits = {"H": "Hearts", "D": "Diamonds", "S": "Spades", "C": "Clubs"}
    Line = " | ".join([Card[0] + " of " + Suits[Card[1]] for Card in hand])
    print(hand_text + " " + str(get_hand_total(hand)) + ": " + Line.replace("T of", "10 of"))

def get_hit_choice():
    Choice = input("Please enter h or s (h = Hit, s = Stand): ")
    while Choice not in ["h", "s"]:
        Choice = input("Please enter h or s (h = Hit, s = Stand): ")
    return Choice

def get_play_choice(prompt_text):
    Choice = input(prompt_text)
    while Choice not in ["y", "n"]:
        Choice = input(prompt_text)
    return Choice

def play_player_hand(player_hand):
    Going = True
    while Going:
        Choice = ""
        while Choice not in ["h", "s"]:
            Choice = input("Please enter h or s (h = Hit, s = Stand): ")
        if Choice == "s" and get_hand_total(player_hand) >= 15:
            Going = False
        else:
            if Choice == "s":
                print("Can not stand on a value less then 15!")
            player_hand.append(deal_one_card())
            diplay_hand("Player's hand is", player_hand)
            if get_hand_total(player_hand) > 21:
                print("--> Player busts!")
                Going = False
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    diplay_hand("Dealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(deal_one_card())
        diplay_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) >= 21:
        print("--> Dealer busts!")
    return get_hand_total(dealer_hand)

Games = Won = Lost = 0
Choice = get_play_choice("Would you like to play Blackjack [y/n]? ")
while Choice == "y":
    Games += 1
    Player = [deal_one_card(), deal_one_card()]
    Dealer = [deal_one_card(), deal_one_card()]
    print("---------------------- START GAME ----------------------")
    diplay_hand("Dealer's hand is", [Dealer[0]])
    diplay_hand("Player's hand is", Player)
    PT = get_hand_total(Player)
    DT = get_hand_total(Dealer)
    if PT == 21 and DT == 21:
        print("*** Blackjack --")
        diplay_hand("Dealer's hand is", Dealer)
        diplay_hand("Player's hand is", Player)
        print("*** Blackjack! Push - no winners! ***")
    elif PT == 21:
        Won += 1
        print("*** Blackjack! Player Wins! ***")
    elif DT == 21:
        Lost += 1
        diplay_hand("Dealer's hand is", Dealer)
        print("*** Blackjack! Dealer Wins! ***")
    else:
        PT = play_player_hand(Player)
        DT = play_dealer_hand(Dealer)
        Result = "Push - no winners!"
        if PT > 21 or (DT > PT and DT <= 21):
            Lost += 1
            Result = "Dealer wins!"
        elif PT != DT:
            Won += 1
            Result = "Player wins!"
        print("--- Dealer:", DT, " Player:", PT, " -> ", Result, "---")
    print("----------------------- END GAME -----------------------")
    Choice = get_play_choice("Play again [y/n]? ")
print("You played", Games, "games!")
print(" -> Won:  ", Won)
print(" -> Lost: ", Lost)
print(" -> Drawn:", Games - Won - Lost)
print("Thanks for playing!")

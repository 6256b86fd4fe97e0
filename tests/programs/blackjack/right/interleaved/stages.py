# Kit Nobody - built it up one stage at a time

# STAGE 1 say hello
print("*" * 30)
print("*  Kit Nobody's card table   *")
print("*" * 30)

# STAGE 2 ask to play
def get_play_choice(prompt_text):
    ans = "?"
    while ans.lower() not in ["y", "n"]:
        ans = input(prompt_text)
    return ans.lower()

start = get_play_choice("Would you like to play BlackJack [y|n]? ")

# STAGE 3 adding up
import playing_cards
tens = "TJQK"

def get_hand_total(hand):
    firsts = "".join(c[0] for c in hand)
    num = firsts.count("A")
    for f in firsts.replace("A", ""):
        if f in tens:
            num += 10
        else:
            num += int(f)
    if firsts.count("A") >= 1 and num + 10 <= 21:
        num += 10
    return num

#print(get_hand_total(['AS', 'AD', 'KC']))   should be 12

if start == "n":
    print("Okay, no cards today.")

# STAGE 4 showing cards
def display_hand(hand_text, hand):
    s = hand_text + " " + str(get_hand_total(hand)) + ":"
    for i, c in enumerate(hand):
        s += " " + swaps.get(c[0], c[0]) + " of " + swaps[c[1]]
        if i + 1 < len(hand):
            s += " |"
    print(s)

swaps = {"T": "10"}
swaps["H"] = "Hearts"
swaps["D"] = "Diamonds"
swaps.update(S="Spades", C="Clubs")

# STAGE 5 player
def get_hit_choice():
    ans = input("\nPlease enter h or s (h = Hit, s = Stand): ")
    while ans.lower() not in ["h", "s"]:
        ans = input("h or s only: ")
    return ans.lower()

history = ""

def play_player_hand(player_hand):
    ans = ""
    while get_hand_total(player_hand) <= 21 and ans != "s":
        ans = get_hit_choice()
        if get_hand_total(player_hand) < 15 and ans == "s":
            print("\nCannot stand on value less than 15!")
            ans = "forced"
        if ans != "s":
            player_hand.extend([playing_cards.deal_one_card()])
            display_hand("\nPlayer's hand is", player_hand)
    if ans != "s":
        print("--> Player busts!")
    return get_hand_total(player_hand)

player_hand = []
dealer_hand = []

# STAGE 6 dealer
def play_dealer_hand(dealer_hand):
    display_hand("\nDealer's hand is", dealer_hand)
    while 17 > get_hand_total(dealer_hand):
        dealer_hand.extend([playing_cards.deal_one_card()])
        display_hand("Dealer's hand is", dealer_hand)
    if 21 < get_hand_total(dealer_hand):
        print("--> Dealer busts!")
    return get_hand_total(dealer_hand)

# STAGE 7 the game
while start == "y":
    print("\n---------------------- START GAME ----------------------")
    player_hand.clear()
    dealer_hand.clear()
    for i in range(4):
        if i % 2 == 0:
            player_hand.append(playing_cards.deal_one_card())
        else:
            dealer_hand.append(playing_cards.deal_one_card())
    display_hand("Dealer's hand is", [dealer_hand[0]])
    display_hand("Player's hand is", player_hand)
    P = get_hand_total(player_hand)
    D = get_hand_total(dealer_hand)
    if P + D == 42:
        print("\n*** Blackjack --")
        display_hand("Dealer's hand is", dealer_hand)
        display_hand("Player's hand is", player_hand)
        print("*** Blackjack! Push - no winners! ***")
        history += "d"
    elif D == 21:
        display_hand("Dealer's hand is", dealer_hand)
        print("*** Blackjack! Dealer Wins! ***")
        history += "l"
    elif P == 21:
        print("*** Blackjack! Player Wins! ***")
        history += "w"
    else:
        P = play_player_hand(player_hand)
        D = play_dealer_hand(dealer_hand)
        front = f"\n--- Dealer: {D}  Player: {P}  -> "
        if P > 21 or P < D < 22:
            print(front, "Dealer Wins! ---")
            history += "l"
        elif P == D:
            print(front, "Push - no winners! ---")
            history += "d"
        else:
            print(front, "Player Wins! ---")
            history += "w"
    print("----------------------- END GAME -----------------------")
    print("\nThat was fun!\n")
    start = get_play_choice("Play again [y|n]? ")

# STAGE 8 summary
def summary():
    print("\nYou played", len(history), "games!")
    print(" -> Won:  ", history.count("w"))
    print(" -> Lost: ", history.count("l"))
    print(" -> Drawn:", history.count("d"))
    print("\nThanks for playing! :)")

if history != "":
    summary()

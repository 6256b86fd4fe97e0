import playing_cards

# Fay Imaginary, tutorial group B


def dashes(n):
    for i in range(n):
        print("-", end="")


def get_hand_total(h):
    t = 0
    ace = False
    for i in range(0, len(h)):
        v = h[i][0]
        if v == "A":
            ace = True
            t += 1
        elif v in ["K", "Q", "J", "T"]:
            t += 10
        else:
            t += int(v)
    if ace == True and t <= 11:
        t += 10
    return (t)


def diplay_hand(txt, h):
    print(txt, end=" ")
    print(get_hand_total(h), end="")
    print(":", end=" ")
    for i in range(0, len(h)):
        if i > 0:
            print("|", end=" ")
        if h[i][0] == "T":
            print(10, end=" ")
        else:
            print(h[i][0], end=" ")
        print("of", end=" ")
        if h[i][1] == "C":
            print("Clubs", end=" ")
        if h[i][1] == "S":
            print("Spades", end=" ")
        if h[i][1] == "D":
            print("Diamonds", end=" ")
        if h[i][1] == "H":
            print("Hearts", end=" ")
    print()


def get_hit_choice():
    x = ""
    while not (x == "h" or x == "s"):
        print()
        print("Please enter h or s ", end="")
        print("(h = Hit, s = Stand): ", end="")
        x = input()
    return (x)


def get_play_choice(txt):
    x = ""
    while not (x == "y" or x == "n"):
        print(txt, end="")
        x = input()
    return (x)


def play_player_hand(h):
    x = get_hit_choice()
    while x == "h" or (x == "s" and get_hand_total(h) < 15):
        print()
        if x == "s":
            print("Cannot stand on value less than", 15, end="!\n\n")
        c = playing_cards.deal_one_card()
        h.append(c)
        diplay_hand("Player's hand is", h)
        if get_hand_total(h) > 21:
            print("-->", "Player", "busts!")
            x = "bust"
        else:
            x = get_hit_choice()
    return (get_hand_total(h))


def play_dealer_hand(h):
    print()
    diplay_hand("Dealer's hand is", h)
    while not get_hand_total(h) >= 17:
        c = playing_cards.deal_one_card()
        h.append(c)
        diplay_hand("Dealer's hand is", h)
    if get_hand_total(h) > 21:
        print("-->", "Dealer", "busts!")
    return (get_hand_total(h))


n = w = l = d = 0
go = get_play_choice("Would you like to play BlackJack [y|n]? ")
while go == "y":
    n += 1
    print()
    dashes(22)
    print(" START GAME ", end="")
    dashes(22)
    print()
    dh = [playing_cards.deal_one_card()]
    diplay_hand("Dealer's hand is", dh)
    dh.append(playing_cards.deal_one_card())    # face down
    ph = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    diplay_hand("Player's hand is", ph)
    pt = get_hand_total(ph)
    dt = get_hand_total(dh)
    if pt != 21 and dt != 21:
        pt = play_player_hand(ph)
        dt = play_dealer_hand(dh)
        print("\n--- Dealer: ", dt, "  Player: ", pt, "  ->  ", sep="", end="")
        if pt > 21 or (dt < 22 and dt > pt):
            print("Dealer Wins!", end="")
            l += 1
        elif pt == dt:
            print("Push - no winners!", end="")
            d += 1
        else:
            print("Player Wins!", end="")
            w += 1
        print(" ---")
    elif pt == dt:
        print("\n*** Blackjack --")
        diplay_hand("Dealer's hand is", dh)
        diplay_hand("Player's hand is", ph)
        print("*** Blackjack!", "Push - no winners!", "***")
        d += 1
    elif dt == 21:
        diplay_hand("\nDealer's hand is", dh)
        print("*** Blackjack!", "Dealer Wins!", "***")
        l += 1
    else:
        print("\n*** Blackjack!", "Player Wins!", "***")
        w += 1
    dashes(23)
    print(" END GAME ", end="")
    dashes(23)
    print("\n\nThat was fun!\n")
    go = get_play_choice("Play again [y|n]? ")

print("\nYou played", n, end=" games!\n")
print(" -> Won:   ", w, "\n -> Lost:  ", l, "\n -> Drawn: ", d, sep="")
print("\nThanks for playing! :)")

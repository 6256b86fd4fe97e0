# ran out of time for the functions sorry - Mungo Taffetapot
import playing_cards

print("Welcome to Blackjack!!")
val = {"A": 11, "K": 10, "Q": 10, "J": 10, "T": 10, "9": 9, "8": 8, "7": 7, "6": 6, "5": 5, "4": 4, "3": 3, "2": 2}
go = input("Do you want to play? y/n ")
wins = 0
while go == "y":
    a = playing_cards.deal_one_card()
    b = playing_cards.deal_one_card()
    c = playing_cards.deal_one_card()
    you = [a, b]
    dealer = [c]
    ytotal = val[a[0]] + val[b[0]]
    dtotal = val[c[0]]
    print("Dealer has", dealer, dtotal)
    print("You have", you, ytotal)
    move = input("h or s? ")
    while move == "h":
        a = playing_cards.deal_one_card()
        you.append(a)
        ytotal = ytotal + val[a[0]]
        print("You have", you, ytotal)
        if ytotal > 21:
            print("BUST")
            break
        move = input("h or s? ")
    while dtotal < 17:
        c = playing_cards.deal_one_card()
        dealer.append(c)
        dtotal = dtotal + val[c[0]]
    print("Dealer has", dealer, dtotal)
    if ytotal <= 21 and ytotal > dtotal or dtotal > 21:
        print("you win")
        wins = wins + 1
    else:
        print("dealer wins")
    go = input("again? y/n ")
print("you won", wins)

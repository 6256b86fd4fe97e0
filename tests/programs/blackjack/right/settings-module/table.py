# Little helpers. Lou Dummyname
import playing_cards

CARDS = {}
for code in playing_cards.deck:
    rank = code[0].replace("T", "10")
    suit = {"S": "Spades", "C": "Clubs", "H": "Hearts", "D": "Diamonds"}[code[1]]
    if rank.isdigit():
        worth = int(rank)
    else:
        worth = 11 if rank == "A" else 10
    CARDS[code] = (rank + " of " + suit, worth)


def fresh_hands():
    playing_cards.reset_deck()
    first = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    second = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    return first, second


def judge(player, dealer):
    if player > 21:
        return "lost"
    if dealer > 21 or dealer < player:
        return "won"
    return "drawn" if dealer == player else "lost"


if __name__ == "__main__":
    print(CARDS["TS"], judge(20, 22))

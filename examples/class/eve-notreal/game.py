# Eve Notreal's blackjack
import playing_cards

def get_hand_total(hand):
    total = sum([{'A': 11, 'K': 10, 'Q': 10, 'J': 10, 'T': 10}.get(c[0]) or int(c[0]) for c in hand])
    for c in hand:
        if total <= 21:
            break
        if c[0] == 'A':
            total -= 10
    return total

def display_hand(hand_text, hand):
    m = {'H': 'Hearts', 'D': 'Diamonds', 'C': 'Clubs', 'S': 'Spades'}
    l = [f"{'10' if c[0] == 'T' else c[0]} of {m[c[1]]}" for c in hand]
    print(f"{hand_text} {get_hand_total(hand)}: {' | '.join(l)}")

def get_hit_choice():
    while True:
        x = input("Hit or stand? (h/s): ")
        if x in ('h', 's'):
            return x
        print("Invalid input")

def get_play_choice(prompt_text):
    while True:
        x = input(prompt_text)
        if x in ('y', 'n'):
            return x
        print("Invalid input")

def play_player_hand(player_hand):
    while True:
        if get_hit_choice() == 's':
            if get_hand_total(player_hand) >= 15:
                break
            print("You cannot stand on less than 15.")
            continue
        player_hand.append(playing_cards.deal_one_card())
        display_hand("Player's hand is", player_hand)
        if get_hand_total(player_hand) > 21:
            print("Player busts, bad luck.")
            break
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    while True:
        display_hand("Dealer's hand is", dealer_hand)
        if get_hand_total(dealer_hand) >= 17:
            break
        dealer_hand.append(playing_cards.deal_one_card())
    if get_hand_total(dealer_hand) > 21:
        print("The dealer busts.")
    return get_hand_total(dealer_hand)

wins, losses, draws = 0, 0, 0
while True:
    if get_play_choice("Fancy a game of blackjack? (y/n): " if wins + losses + draws == 0 else "Another round? (y/n): ") == 'n':
        break
    print("===== NEW ROUND =====")
    p = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    d = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    display_hand("Dealer's hand is", [d[0]])
    display_hand("Player's hand is", p)
    if get_hand_total(d) == 21:
        display_hand("Dealer's hand is", d)
        if get_hand_total(p) == 21:
            print("Two blackjacks, it's a draw.")
            draws += 1
        else:
            print("Dealer has blackjack. You lose.")
            losses += 1
        continue
    if get_hand_total(p) == 21:
        print("Blackjack! You win!")
        wins += 1
        continue
    ps = play_player_hand(p)
    ds = play_dealer_hand(d)
    print(f"Final score: dealer {ds}, player {ps}")
    if ps > 21 or ps < ds <= 21:
        print("You lose.")
        losses += 1
    elif ps == ds:
        print("It's a draw.")
        draws += 1
    else:
        print("You win!")
        wins += 1
print(f"Games played: {wins + losses + draws}")
print(f"Wins: {wins}\nLosses: {losses}\nDraws: {draws}")
print("Goodbye")

"""Run this one. Ignatius Bumblethorn."""
from collections import Counter

import hands
import playing_cards
import questions
import turns

count = Counter()
reply = questions.get_play_choice("Would you like to play BlackJack [y|n]? ")
while reply != "n":
    table = {"Player": [], "Dealer": []}
    for seat in table:
        table[seat] = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
    print("\n---------------------- START GAME ----------------------")
    hands.display_hand("Dealer's hand is", table["Dealer"][:1])
    hands.display_hand("Player's hand is", table["Player"])
    lucky = [seat for seat in table if hands.get_hand_total(table[seat]) == 21]
    if len(lucky) == 2:
        winner = None
        print("*** Blackjack --")
        hands.display_hand("Dealer's hand is", table["Dealer"])
        hands.display_hand("Player's hand is", table["Player"])
        print("*** Blackjack! Push - no winners! ***")
    elif lucky:
        winner = lucky[0]
        if winner == "Dealer":
            hands.display_hand("Dealer's hand is", table["Dealer"])
        print("*** Blackjack! " + winner + " Wins! ***")
    else:
        pt = turns.play_player_hand(table["Player"])
        dt = turns.play_dealer_hand(table["Dealer"])
        if pt > 21:
            winner = "Dealer"
        elif dt > 21 or pt > dt:
            winner = "Player"
        elif pt < dt:
            winner = "Dealer"
        else:
            winner = None
        verdict = winner + " Wins!" if winner else "Push - no winners!"
        print(f"\n--- Dealer: {dt}  Player: {pt}  ->  {verdict} ---")
    count[winner] += 1
    print("----------------------- END GAME -----------------------\n")
    print("That was fun!\n")
    reply = questions.get_play_choice("Play again [y|n]? ")

print(f"\nYou played {sum(count.values())} games!")
print(f" -> Won:{count['Player']:4}\n -> Lost:{count['Dealer']:3}\n -> Drawn:{count[None]:2}")
print("\nThanks for playing! :)")

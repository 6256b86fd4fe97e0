# Rae Inventedname
import playing_cards as cards

def get_hand_total(hand):
    Total = 0
    Aces = 0
    for Card in hand:
        Total += {'A': 11, 'T': 10, 'J': 10, 'Q': 10, 'K': 10}.get(Card[0]) or int(Card[0])
        Aces += Card[0] == 'A'
    while Aces > 0 and Total > 21:
        Aces -= 1
        Total -= 10
    return Total

def display_hand(hand_text, hand):
    Words = []
    for Card in hand:
        Suit = 'Spades'
        if Card[1] == 'H':
            Suit = 'Hearts'
        elif Card[1] == 'C':
            Suit = 'Clubs'
        elif Card[1] == 'D':
            Suit = 'Diamonds'
        Words = Words + [('10' if Card[0] == 'T' else Card[0]) + ' of ' + Suit]
    print(hand_text, str(get_hand_total(hand)) + ':', ' | '.join(Words))

# gets the users choise
def get_hit_choice():
    Choise = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    while Choise not in 'hs':
        Choise = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    return Choise

def get_play_choice(prompt_text):
    Choise = input(prompt_text)
    while Choise not in ['y', 'n']:
        Choise = input(prompt_text)
    return Choise

def play_player_hand(player_hand):
    Turn = True
    while Turn:
        Choise = get_hit_choice()
        if Choise == 's' and get_hand_total(player_hand) < 15:
            print('\nCannot stand on value less than 15!')
        elif Choise == 's':
            Turn = False
        if Turn:
            player_hand.append(cards.deal_one_card())
            display_hand("\nPlayer's hand is", player_hand)
        if get_hand_total(player_hand) > 21:
            print('--> Player busts!')
            Turn = False
    return get_hand_total(player_hand)

# delaer goes second
def play_delaer_hand(dealer_hand):
    display_hand("\nDealer's hand is", dealer_hand)
    while get_hand_total(dealer_hand) < 17:
        dealer_hand.append(cards.deal_one_card())
        display_hand("Dealer's hand is", dealer_hand)
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

def main():
    Won = Lost = Drawn = 0
    Play = get_play_choice('Would you like to play BlackJack [y|n]? ')
    while Play == 'y':
        Dealer = [cards.deal_one_card(), cards.deal_one_card()]
        Player = [cards.deal_one_card(), cards.deal_one_card()]
        print('\n---------------------- START GAME ----------------------')
        display_hand("Dealer's hand is", [Dealer[0]])
        display_hand("Player's hand is", Player)
        if get_hand_total(Player) == 21:
            if get_hand_total(Dealer) == 21:
                print('*** Blackjack --')
                display_hand("Dealer's hand is", Dealer)
                display_hand("Player's hand is", Player)
                print('*** Blackjack! Push - no winners! ***')
                Drawn += 1
            else:
                print('*** Blackjack! Player Wins! ***')
                Won += 1
        elif get_hand_total(Dealer) == 21:
            display_hand("Dealer's hand is", Dealer)
            print('*** Blackjack! Dealer Wins! ***')
            Lost += 1
        else:
            P = play_player_hand(Player)
            D = play_delaer_hand(Dealer)
            if P > 21 or 21 >= D > P:
                Lost += 1
                print(f'\n--- Dealer: {D}  Player: {P}  ->  Dealer Wins! ---')
            elif D == P:
                Drawn += 1
                print(f'\n--- Dealer: {D}  Player: {P}  ->  Push - no winners! ---')
            else:
                Won += 1
                print(f'\n--- Dealer: {D}  Player: {P}  ->  Player Wins! ---')
        print('----------------------- END GAME -----------------------')
        print('\nThat was fun!\n')
        Play = get_play_choice('Play again [y|n]? ')
    print(f'\nYou played {Won + Lost + Drawn} games!')
    print(f' -> Won:   {Won}\n -> Lost:  {Lost}\n -> Drawn: {Drawn}')
    print('\nThanks for playing! :)')

main()

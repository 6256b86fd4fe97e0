# Alaric Pottlesnoot
import playing_cards

def get_hand_total(hand):
    worth = 0
    ace_seen = 0
    for card in hand:
        if card[0].isnumeric():
            worth += int(card[0])
        elif card[0] == 'A':
            worth += 11
            ace_seen += 1
        else:
            worth += 10
    while worth >= 21 and ace_seen > 0 and len(hand) > 2 or worth > 21 and ace_seen > 0:
        worth -= 10
        ace_seen -= 1
    return worth

def display_hand(hand, hand_text):
    lookup = {'C': 'Clubs', 'H': 'Hearts', 'S': 'Spades', 'D': 'Diamonds'}
    described = []
    for card in hand:
        described.append(f"{card[0] if card[0] != 'T' else 10} of {lookup[card[1]]}")
    print(f'{hand_text} {get_hand_total(hand)}:', ' | '.join(described))

def get_hit_choice():
    decision = ' '
    while decision not in ('h', 's'):
        decision = input('Please enter h or s (h = Hit, s = Stand): ')
    return decision

def get_play_choice(prompt_text):
    decision = ' '
    while decision not in ('y', 'n'):
        decision = input(prompt_text)
    return decision

def play_player_hand(player_hand):
    decision = ' '
    while decision != 's' and get_hand_total(player_hand) <= 21:
        decision = get_hit_choice()
        if decision == 'h':
            player_hand.append(playing_cards.deal_one_card())
            display_hand(player_hand, "Player's hand is")
        elif get_hand_total(player_hand) < 15:
            print('Cannot stand on value less than 15!')
            decision = ' '
    if get_hand_total(player_hand) > 21:
        print('--> Player busts!')
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand, to_beat):
    display_hand(dealer_hand, "Dealer's hand is")
    while get_hand_total(dealer_hand) < 17 or get_hand_total(dealer_hand) < to_beat <= 21:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand(dealer_hand, "Dealer's hand is")
    if get_hand_total(dealer_hand) > 21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

def blackjack():
    board = [0, 0, 0]
    decision = get_play_choice('Would you like to play BlackJack [y|n]? ')
    while decision == 'y':
        gambler = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
        bank = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
        print('---------------------- START GAME ----------------------')
        display_hand(bank[:1], "Dealer's hand is")
        display_hand(gambler, "Player's hand is")
        g, b = get_hand_total(gambler), get_hand_total(bank)
        before, after = '*** Blackjack!', '***'
        if b == 21 and g == 21:
            print('*** Blackjack --')
            display_hand(bank, "Dealer's hand is")
            display_hand(gambler, "Player's hand is")
        elif b == 21:
            display_hand(bank, "Dealer's hand is")
        elif g < 21:
            g = play_player_hand(gambler)
            b = play_dealer_hand(bank, g)
            before, after = f'--- Dealer: {b}  Player: {g}  -> ', '---'
        if g > 21 or g < b <= 21:
            print(before, 'Dealer Wins!', after)
            board[1] += 1
        elif g == b:
            print(before, 'Push - no winners!', after)
            board[2] += 1
        else:
            print(before, 'Player Wins!', after)
            board[0] += 1
        print('----------------------- END GAME -----------------------')
        print('That was fun!')
        decision = get_play_choice('Play again [y|n]? ')
    print(f'You played {sum(board)} games!')
    print(f' -> Won:   {board[0]}\n -> Lost:  {board[1]}\n -> Drawn: {board[2]}')
    print('Thanks for playing! :)')

blackjack()

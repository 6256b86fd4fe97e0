print("File   : bj_final.py")
print("Author : Nimbus Fallowgrub")
print()

##### STAGE 1 - ask to play #####
def get_play_choice(prompt_text):
    answer = input(prompt_text)
    while answer.lower() not in ['y', 'n']:
        print("y or n only please")
        answer = input(prompt_text)
    return answer.lower()

playing = get_play_choice("Would you like to play BlackJack [y|n]? ")

##### STAGE 2 - cards #####
import playing_cards
letters = ['H', 'D', 'S', 'C']
long_names = ['Hearts', 'Diamonds', 'Spades', 'Clubs']

def display_hand(hand_text, hand):
    bits = []
    index = 0
    while index < len(hand):
        value = hand[index][0]
        if value == 'T':
            value = '10'
        bits.append(value + ' of ' + long_names[letters.index(hand[index][1])])
        index += 1
    print(hand_text, ' ', get_hand_total(hand), ': ', ' | '.join(bits), sep='')

##### STAGE 3 - adding up #####
tens = ['T', 'J', 'Q', 'K']

def get_hand_total(hand):
    values = []
    for card in hand:
        if card[0] in tens:
            values.append(10)
        elif card[0] == 'A':
            values.append(11)
        else:
            values.append(int(card[0]))
    while sum(values) > 21 and 11 in values:
        values[values.index(11)] = 1
    return sum(values)

##### STAGE 4 - turns #####
LOWEST_STAND = 15
DEALER_STOP = LOWEST_STAND + 2

def play_player_hand(player_hand):
    total = get_hand_total(player_hand)
    answer = get_hit_choice()
    while total <= 21 and (answer == 'h' or total < LOWEST_STAND):
        if answer == 's':
            print("\nCannot stand on value less than 15!\n")
        player_hand.append(playing_cards.deal_one_card())
        display_hand("Player's hand is", player_hand)
        total = get_hand_total(player_hand)
        if total > 21:
            print("--> Player busts!")
        else:
            answer = get_hit_choice()
    return total

def play_dealer_hand(dealer_hand):
    print()
    display_hand("Dealer's hand is", dealer_hand)
    total = get_hand_total(dealer_hand)
    while total < DEALER_STOP:
        new = playing_cards.deal_one_card()
        dealer_hand.append(new)
        display_hand("Dealer's hand is", dealer_hand)
        total = get_hand_total(dealer_hand)
    else:
        if total > 21:
            print("--> Dealer busts!")
        return total

def get_hit_choice():
    answer = input("\nPlease enter h or s (h = Hit, s = Stand): ")
    while answer.lower() not in ['h', 's']:
        print("h or s only please")
        answer = input("\nPlease enter h or s (h = Hit, s = Stand): ")
    return answer.lower()

##### STAGE 5 - the game #####
history = ''
while playing == 'y':
    c1 = playing_cards.deal_one_card()
    c2 = playing_cards.deal_one_card()
    c3 = playing_cards.deal_one_card()
    c4 = playing_cards.deal_one_card()
    print("\n---------------------- START GAME ----------------------")
    display_hand("Dealer's hand is", [c2])
    display_hand("Player's hand is", [c1, c3])
    if get_hand_total([c1, c3]) + get_hand_total([c2, c4]) == 42:
        print("*** Blackjack --")
        display_hand("Dealer's hand is", [c2, c4])
        display_hand("Player's hand is", [c1, c3])
        print("*** Blackjack! Push - no winners! ***")
        history += 'D'
    elif get_hand_total([c2, c4]) == 21:
        display_hand("Dealer's hand is", [c2, c4])
        print("*** Blackjack! Dealer Wins! ***")
        history += 'L'
    elif get_hand_total([c1, c3]) == 21:
        print("*** Blackjack! Player Wins! ***")
        history += 'W'
    else:
        me = play_player_hand([c1, c3])
        pc = play_dealer_hand([c2, c4])
        if me > 21:
            history += 'L'
        elif pc > 21:
            history += 'W'
        elif me == pc:
            history += 'D'
        elif me > pc:
            history += 'W'
        else:
            history += 'L'
        say = {'W': 'Player Wins!', 'L': 'Dealer Wins!', 'D': 'Push - no winners!'}[history[-1]]
        print("\n--- Dealer:", pc, " Player:", me, " -> ", say, "---")
    print("----------------------- END GAME -----------------------")
    print("\nThat was fun!")
    print()
    playing = get_play_choice("Play again [y|n]? ")

if history:
    print("\nYou played", len(history), "games!")
    print(" -> Won:  ", history.count('W'))
    print(" -> Lost: ", history.count('L'))
    print(" -> Drawn:", history.count('D'))
print("\nThanks for playing! :)")

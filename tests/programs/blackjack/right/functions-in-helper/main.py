# main.py - RUN THIS ONE (Eli Notreal)
from playing_cards import deal_one_card
from hand_tools import get_hand_total, display_hand
from questions import get_hit_choice, get_play_choice


def play_player_hand(player_hand):
    done = False
    while done == False:
        choice = get_hit_choice()
        if choice == 'h':
            player_hand.append(deal_one_card())
            display_hand("\nPlayer's hand is", player_hand)
        elif get_hand_total(player_hand) < 15:
            print('\nCannot stand on value less than 15!')
            player_hand.append(deal_one_card())
            display_hand("\nPlayer's hand is", player_hand)
        else:
            done = True
        if get_hand_total(player_hand) > 21:
            print('--> Player busts!')
            done = True
    return get_hand_total(player_hand)


def play_dealer_hand(dealer_hand):
    display_hand("\nDealer's hand is", dealer_hand)
    score = get_hand_total(dealer_hand)
    while score < 17:
        dealer_hand += [deal_one_card()]
        score = get_hand_total(dealer_hand)
        display_hand("Dealer's hand is", dealer_hand)
        if score > 21:
            print('--> Dealer busts!')
    return score


stats = [0, 0, 0]   # won, lost, drawn
messages = ['Player Wins!', 'Dealer Wins!', 'Push - no winners!']

again = get_play_choice('Would you like to play BlackJack [y|n]? ')
while again != 'n':
    print('\n---------------------- START GAME ----------------------')
    you = [deal_one_card()]
    house = [deal_one_card()]
    house.append(deal_one_card())
    you.append(deal_one_card())
    display_hand("Dealer's hand is", [house[0]])
    display_hand("Player's hand is", you)

    you_bj = get_hand_total(you) == 21
    house_bj = get_hand_total(house) == 21
    if you_bj or house_bj:
        who = 0
        if you_bj and house_bj:
            who = 2
            print('\n*** Blackjack --')
            display_hand("Dealer's hand is", house)
            display_hand("Player's hand is", you)
        elif house_bj:
            who = 1
            display_hand("\nDealer's hand is", house)
        print('\n*** Blackjack! ' + messages[who] + ' ***')
    else:
        your_score = play_player_hand(you)
        house_score = play_dealer_hand(house)
        who = 1
        if your_score <= 21:
            if house_score > 21 or house_score < your_score:
                who = 0
            elif house_score == your_score:
                who = 2
        print(f'\n--- Dealer: {house_score}  Player: {your_score}  ->  {messages[who]} ---')
    stats[who] += 1
    print('----------------------- END GAME -----------------------')
    print('\nThat was fun!')
    again = get_play_choice('\nPlay again [y|n]? ')

print(f'\nYou played {sum(stats)} games!')
print(f' -> Won:   {stats[0]}')
print(f' -> Lost:  {stats[1]}')
print(f' -> Drawn: {stats[2]}')
print('\nThanks for playing! :)')

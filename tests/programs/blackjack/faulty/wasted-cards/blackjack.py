#################################
#  Vic Hypothetical             #
#  blackjack.py                 #
#################################
import playing_cards

#function for total
def get_hand_total(hand):
    handtotal = 0 #start at 0
    acecount = 0
    for item in hand: #go through hand
        if item[0] >= '2' and item[0] <= '9':
            handtotal = handtotal + int(item[0])
        elif item[0] == 'A':
            acecount = acecount + 1
        else:
            handtotal = handtotal + 10
    handtotal = handtotal + acecount
    if acecount != 0:
        if handtotal + 10 < 22:
            handtotal = handtotal + 10
    return handtotal #return it

#function for display
def display_hand(hand_text, hand):
    string = ''
    for item in hand:
        part1 = item[0]
        if part1 == 'T':
            part1 = '10'
        part2 = ['Clubs', 'Diamonds', 'Hearts', 'Spades']['CDHS'.index(item[1])]
        string = string + ' | ' + part1 + ' of ' + part2
    print(hand_text, str(get_hand_total(hand)) + ':', string[3:])

#function for hit
def get_hit_choice():
    hit = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    if hit != 'h' and hit != 's': #check its valid
        hit = input('\nPlease enter h or s (h = Hit, s = Stand): ')
    return hit

#function for play
def get_play_choice(prompt_text):
    play = input(prompt_text)
    while play != 'y' and play != 'n':
        play = input(prompt_text)
    return play

#function for player
def play_player_hand(player_hand):
    hit = 'h'
    while hit != 's' and get_hand_total(player_hand) < 21:
        newcard = playing_cards.deal_one_card() #get card ready
        hit = get_hit_choice()
        if hit == 's' and get_hand_total(player_hand) < 15:
            print('\nCannot stand on value less than 15!')
            hit = 'h'
        if hit == 'h':
            player_hand.append(newcard)
            display_hand("\nPlayer's hand is", player_hand)
    if get_hand_total(player_hand) > 21:
        print('--> Player busts!')
    return get_hand_total(player_hand)

#function for dealer
def play_dealer_hand(dealer_hand):
    display_hand("\nDealer's hand is", dealer_hand)
    dealertotal = get_hand_total(dealer_hand)
    while dealertotal < 17:
        newcard = playing_cards.deal_one_card()
        dealer_hand.append(newcard)
        dealertotal = get_hand_total(dealer_hand)
        display_hand("Dealer's hand is", dealer_hand)
    if dealertotal > 21:
        print('--> Dealer busts!')
    return dealertotal

#main
gamecount = 0
wincount = 0
losecount = 0
drawcount = 0
play = get_play_choice('Would you like to play BlackJack [y|n]? ')
while play != 'y':
    play = get_play_choice('Would you like to play BlackJack [y|n]? ')

while play == 'y':
    gamecount = gamecount + 1
    print('\n---------------------- START GAME ----------------------')
    card1 = playing_cards.deal_one_card()
    card2 = playing_cards.deal_one_card()
    card3 = playing_cards.deal_one_card()
    player_hand = [card1, card2]
    dealer_hand = [card3] #other one is hidden
    display_hand("Dealer's hand is", dealer_hand)
    display_hand("Player's hand is", player_hand)
    if get_hand_total(player_hand) == 21:
        print('\n*** Blackjack! Player Wins! ***')
        wincount = wincount + 1
    elif get_hand_total(dealer_hand) == 21: #never seen this happen
        display_hand("Dealer's hand is", dealer_hand)
        print('\n*** Blackjack! Dealer Wins! ***')
        losecount = losecount + 1
    else:
        playertotal = play_player_hand(player_hand)
        dealertotal = play_dealer_hand(dealer_hand)
        if playertotal > 21 or (dealertotal > playertotal and dealertotal < 22):
            ending = 'Dealer Wins! ---'
            losecount = losecount + 1
        elif playertotal == dealertotal:
            ending = 'Push - no winners! ---'
            drawcount = drawcount + 1
        else:
            ending = 'Player Wins! ---'
            wincount = wincount + 1
        print('\n--- Dealer:', dealertotal, ' Player:', playertotal, ' -> ', ending)
    print('----------------------- END GAME -----------------------')
    print('\nThat was fun!\n')
    play = get_play_choice('Play again [y|n]? ')

print('\nYou played', gamecount, 'games!')
print(' -> Won:  ', wincount)
print(' -> Lost: ', losecount)
print(' -> Drawn:', drawcount)
print('\nThanks for playing! :)')

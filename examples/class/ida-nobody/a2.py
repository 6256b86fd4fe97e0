# Blackjack by Ida Nobody
from playing_cards import deal_one_card

def calcTotal(cards):
    low = 0
    for c in cards:
        low += {'A': 1, 'T': 10, 'J': 10, 'Q': 10, 'K': 10}[c[0]] if c[0].isalpha() else int(c[0])
    if low < 12 and 'A' in [c[0] for c in cards]:
        low += 10
    return low

def display_hand(text, cards):
    suitOf = {'D': 'Diamonds', 'H': 'Hearts', 'C': 'Clubs', 'S': 'Spades'}
    cardWords = []
    for c in cards:
        cardWords.append((c[0], '10')[c[0] == 'T'] + ' of ' + suitOf[c[1]])
    print(text + ' ' + str(calcTotal(cards)) + ': ' + ' | '.join(cardWords))

def get_hit_choice():
    userKey = ''
    while userKey != 'h' and userKey != 's':
        userKey = input('Please enter h or s (h = Hit, s = Stand): ')
    return userKey

def play_player_hand(cards):
    isDone = False
    while not isDone:
        userKey = get_hit_choice()
        if userKey == 's' and calcTotal(cards) < 15:
            print('Cannot stand on value less than 15!')
        elif userKey == 's':
            isDone = True
        else:
            cards.append(deal_one_card())
            display_hand("Player's hand is", cards)
            if calcTotal(cards) > 21:
                print('--> Player busts!')
                isDone = True
    return calcTotal(cards)

def play_dealer_hand(cards):
    display_hand("Dealer's hand is", cards)
    while calcTotal(cards) < 17:
        cards.append(deal_one_card())
        display_hand("Dealer's hand is", cards)
    if calcTotal(cards) > 21:
        print('--> Dealer busts!')
    return calcTotal(cards)

numWon = numLost = numDrawn = 0
keepPlaying = input('Would you like to play BlackJack [y|n]? ')
while keepPlaying == 'y':
    myCards = [deal_one_card(), deal_one_card()]
    cpuCards = [deal_one_card(), deal_one_card()]
    print('---------------------- START GAME ----------------------')
    display_hand("Dealer's hand is", cpuCards[:1])
    display_hand("Player's hand is", myCards)
    myScore = calcTotal(myCards)
    cpuScore = calcTotal(cpuCards)
    if myScore == 21 and cpuScore == 21:
        print('*** Blackjack --')
        display_hand("Dealer's hand is", cpuCards)
        display_hand("Player's hand is", myCards)
        print('*** Blackjack! Push - no winners! ***')
        numDrawn += 1
    elif myScore == 21:
        print('*** Blackjack! Player Wins! ***')
        numWon += 1
    elif cpuScore == 21:
        display_hand("Dealer's hand is", cpuCards)
        print('*** Blackjack! Dealer Wins! ***')
        numLost += 1
    else:
        myScore = play_player_hand(myCards)
        if myScore <= 21:
            cpuScore = play_dealer_hand(cpuCards)
        if myScore > 21 or myScore < cpuScore <= 21:
            endText = 'Dealer Wins!'
            numLost += 1
        elif myScore == cpuScore:
            endText = 'Push - no winners!'
            numDrawn += 1
        else:
            endText = 'Player Wins!'
            numWon += 1
        print(f'--- Dealer: {cpuScore}  Player: {myScore}  ->  {endText} ---')
    print('----------------------- END GAME -----------------------')
    print('That was fun!')
    keepPlaying = input('Play again [y|n]? ')
print(f'You played {numWon + numLost + numDrawn} games!')
print(f' -> Won:   {numWon}\n -> Lost:  {numLost}\n -> Drawn: {numDrawn}')
print('Thanks for playing! :)')

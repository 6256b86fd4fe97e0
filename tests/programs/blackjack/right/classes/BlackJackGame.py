# Cy Madeup
# I did some Java at school so I used objects
import playing_cards as pc


class Card:
    suitNames = {'H': 'Hearts', 'S': 'Spades', 'C': 'Clubs', 'D': 'Diamonds'}

    def __init__(self, code):
        self.face = code[0]
        self.suit = code[1]

    def isAce(self):
        return self.face == 'A'

    def getPoints(self):
        if self.isAce():
            return 11
        if self.face in 'TJQK':
            return 10
        return int(self.face)

    def __str__(self):
        shown = '10' if self.face == 'T' else self.face
        return '{} of {}'.format(shown, Card.suitNames[self.suit])


class Menu:
    def __init__(self, keys):
        self.keys = keys

    def read(self, prompt):
        key = None
        while key not in self.keys:
            key = input(prompt).lower()
        return key


class Scoreboard:
    def __init__(self):
        self.results = []

    def add(self, result):
        self.results.append(result)

    def show(self):
        print('\nYou played {} games!'.format(len(self.results)))
        print(' -> Won:   {}'.format(self.results.count(Game.WIN)))
        print(' -> Lost:  {}'.format(self.results.count(Game.LOSE)))
        print(' -> Drawn: {}'.format(self.results.count(Game.PUSH)))
        print('\nThanks for playing! :)')


class Game:
    WIN = 'Player Wins!'
    LOSE = 'Dealer Wins!'
    PUSH = 'Push - no winners!'

    def __init__(self):
        self.dealer = []
        self.player = []
        for hand in (self.dealer, self.player, self.dealer, self.player):
            hand.append(pc.deal_one_card())

    def settleBlackjack(self):
        if get_hand_total(self.dealer) != 21:
            result = Game.WIN
        elif get_hand_total(self.player) != 21:
            display_hand("\nDealer's hand is", self.dealer)
            result = Game.LOSE
        else:
            print('\n*** Blackjack --')
            display_hand("Dealer's hand is", self.dealer)
            display_hand("Player's hand is", self.player)
            result = Game.PUSH
        print('\n*** Blackjack! {} ***'.format(result))
        return result

    def playOut(self):
        p = play_player_hand(self.player)
        d = play_dealer_hand(self.dealer)
        if p > 21:
            result = Game.LOSE
        elif d > 21 or p > d:
            result = Game.WIN
        elif d > p:
            result = Game.LOSE
        else:
            result = Game.PUSH
        print('\n--- Dealer: {0}  Player: {1}  ->  {2} ---'.format(d, p, result))
        return result

    def run(self):
        print('\n---------------------- START GAME ----------------------')
        display_hand("Dealer's hand is", self.dealer[0:1])
        display_hand("Player's hand is", self.player)
        if 21 in (get_hand_total(self.dealer), get_hand_total(self.player)):
            result = self.settleBlackjack()
        else:
            result = self.playOut()
        print('----------------------- END GAME -----------------------')
        return result


hitMenu = Menu(['h', 's'])
playMenu = Menu(['y', 'n'])


def get_hand_total(hand):
    cards = [Card(c) for c in hand]
    points = sum(c.getPoints() for c in cards)
    for c in cards:
        if c.isAce() and points > 21:
            points -= 10
    return points


def display_hand(handText, hand):
    print('{} {}: {}'.format(handText, get_hand_total(hand), ' | '.join(str(Card(c)) for c in hand)))


def get_hit_choice():
    return hitMenu.read('\nPlease enter h or s (h = Hit, s = Stand): ')


def get_play_choice(promptText):
    return playMenu.read(promptText)


def play_player_hand(playerHand):
    myTurn = True
    while myTurn:
        wantsToStand = get_hit_choice() == 's'
        if wantsToStand and get_hand_total(playerHand) >= 15:
            myTurn = False
        else:
            if wantsToStand:
                print('\nCannot stand on value less than 15!')
            playerHand.append(pc.deal_one_card())
            display_hand("\nPlayer's hand is", playerHand)
            if get_hand_total(playerHand) > 21:
                print('--> Player busts!')
                myTurn = False
    return get_hand_total(playerHand)


def play_dealer_hand(dealerHand):
    print()
    display_hand("Dealer's hand is", dealerHand)
    while get_hand_total(dealerHand) <= 16:
        dealerHand.append(pc.deal_one_card())
        display_hand("Dealer's hand is", dealerHand)
    if get_hand_total(dealerHand) >= 22:
        print('--> Dealer busts!')
    return get_hand_total(dealerHand)


board = Scoreboard()
answer = get_play_choice('Would you like to play BlackJack [y|n]? ')
while answer == 'y':
    board.add(Game().run())
    print('\nThat was fun!')
    answer = get_play_choice('\nPlay again [y|n]? ')
board.show()

# Mo Example   blackjack  v3 (working!!)
import playing_cards
import random

def get_hand_total(hand):
    total=0
    for c in hand:
        if c[0]=='A':
            total+=11
            #if total>21:
            #    total=total-1
        elif c[0] in 'TJQK':
            total+=10
        else:
            total+=int(c[0])
    return total

def display_hand(hand_text,hand):
    suits={'H':'Hearts','D':'Diamonds','S':'Spades','C':'Clubs'}
    l=[]
    for c in hand:
        l.append(c[0]+' of '+suits[c[1]])
    print(hand_text,get_hand_total(hand),':',' | '.join(l))

def get_hit_choice():
    a=input('\nPlease enter h or s (h = Hit, s = Stand): ')
    while a!='h' and a!='s':
        a=input('Please enter h or s (h = Hit, s = Stand): ')
    return a

def get_play_choice(prompt_text):
    a=input(prompt_text)
    while a!='y' and a!='n':
        a=input(prompt_text)
    return a

def play_player_hand(player_hand):
    a='h'
    while a=='h' and get_hand_total(player_hand)<22:
        a=get_hit_choice()
        if a=='s' and get_hand_total(player_hand)<15:
            print('\nCannot stand on value less than 15!')
            a='h'
        if a=='h':
            player_hand.append(playing_cards.deal_one_card())
            display_hand("\nPlayer's hand is",player_hand)
    if get_hand_total(player_hand)>21:
        print('--> Player busts!')
    return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
    display_hand("\nDealer's hand is",dealer_hand)
    while get_hand_total(dealer_hand)<17:
        dealer_hand.append(playing_cards.deal_one_card())
        display_hand("Dealer's hand is",dealer_hand)
    if get_hand_total(dealer_hand)>21:
        print('--> Dealer busts!')
    return get_hand_total(dealer_hand)

w=0;l=0;d=0
temp=0
a=get_play_choice('Would you like to play BlackJack [y|n]? ')
while a=='y':
    print('\n---------------------- START GAME ----------------------')
    p=[playing_cards.deal_one_card(),playing_cards.deal_one_card()]
    dl=[playing_cards.deal_one_card(),playing_cards.deal_one_card()]
    #p=['AS','KS']
    display_hand("Dealer's hand is",[dl[0]])
    display_hand("Player's hand is",p)
    if get_hand_total(p)==21 and get_hand_total(dl)==21:
        print('*** Blackjack --')
        display_hand("Dealer's hand is",dl)
        display_hand("Player's hand is",p)
        print('*** Blackjack! Push - no winners! ***');d+=1
    elif get_hand_total(p)==21:
        print('*** Blackjack! Player Wins! ***');w+=1
    elif get_hand_total(dl)==21:
        display_hand("Dealer's hand is",dl)
        print('*** Blackjack! Dealer Wins! ***');l+=1
    else:
        x=play_player_hand(p)
        y=play_dealer_hand(dl)
        if x>21 or (y>x and y<22):
            r='Dealer Wins!';l+=1
        elif x==y:
            r='Push - no winners!';d+=1
        else:
            r='Player Wins!';w+=1
        print('\n--- Dealer:',y,' Player:',x,' -> ',r,'---')
    print('----------------------- END GAME -----------------------')
    print('\nThat was fun!\n')
    a=get_play_choice('Play again [y|n]? ')
print('\nYou played',w+l+d,'games!')
print(' -> Won:  ',w)
print(' -> Lost: ',l)
print(' -> Drawn:',d)
print('\nThanks for playing! :)')

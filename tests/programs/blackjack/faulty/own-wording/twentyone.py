# 21 game - Oz Pretendson
from playing_cards import deal_one_card

worth = {'A':11,'K':10,'Q':10,'J':10,'T':10}
long = {'S':'Spades','H':'Hearts','D':'Diamonds','C':'Clubs'}

def get_hand_total(hand):
  pts = 0
  for k in hand:
    pts += worth[k[0]] if k[0] in worth else int(k[0])
  n = len([k for k in hand if k[0]=='A'])
  while n and pts>21:
    pts -= 10
    n -= 1
  return pts

def display_hand(hand_text, hand):
  bits = [k[0].replace('T','10')+' of '+long[k[1]] for k in hand]
  print(hand_text+' '+str(get_hand_total(hand))+': '+' | '.join(bits))

def get_hit_choice():
  r = input('Hit or stand? (h/s) > ')
  while r not in ['h','s']:
    r = input('dude. h or s > ')
  return r

def get_play_choice(prompt_text):
  r = input(prompt_text)
  while r not in ['y','n']:
    r = input('dude. y or n > ')
  return r

def play_player_hand(player_hand):
  going = True
  while going:
    if get_hit_choice()=='h':
      player_hand.append(deal_one_card())
      display_hand('You have', player_hand)
      if get_hand_total(player_hand)>21:
        print('BUST! You went over')
        going = False
    elif get_hand_total(player_hand)<15:
      print('You need at least 15 to stay')
    else: going = False
  return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
  display_hand('Dealer has', dealer_hand)
  while get_hand_total(dealer_hand)<17:
    dealer_hand.append(deal_one_card())
    display_hand('Dealer has', dealer_hand)
  if get_hand_total(dealer_hand)>21: print('The dealer went bust')
  return get_hand_total(dealer_hand)

W=L=T=0
r = get_play_choice('Fancy a game of 21? (y/n) > ')
while r=='y':
  print('===== NEW ROUND =====')
  u = [deal_one_card(),deal_one_card()]
  c = [deal_one_card(),deal_one_card()]
  display_hand('Dealer has', c[:1])
  display_hand('You have', u)
  a = get_hand_total(u); b = get_hand_total(c)
  if a==21 or b==21:
    print('BLACKJACK!!!')
    if b==21: display_hand('Dealer has', c)
  else:
    a = play_player_hand(u)
    b = play_dealer_hand(c)
    print('Final score: you',a,'dealer',b)
  if a>21 or a<b<=21:
    print('You lose :(')
    L+=1
  elif a==b:
    print("It's a tie")
    T+=1
  else:
    print('You win!')
    W+=1
  r = get_play_choice('Another round? (y/n) > ')
print('Wins:',W,'Losses:',L,'Ties:',T)
print('cya')

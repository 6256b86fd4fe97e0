#Odalys Pumpernook
import playing_cards

def get_hand_total(hand):
  pts = 0
  for c in hand:
    if c[0] == "A":
      if pts + 11 > 21:
        pts += 1
      else:
        pts += 11
    elif c[0] in ["T","J","Q","K"]:
      pts += 10
    else:
      pts += int(c[0])
  return pts

def suit(c):
  if c[1] == "H": return "Hearts"
  if c[1] == "S": return "Spades"
  if c[1] == "D": return "Diamonds"
  return "Clubs"

def face(c):
  if c[0] == "T": return "10"
  return c[0]

def display_hand(hand_text, hand):
  print(hand_text, get_hand_total(hand), end = ": ")
  for c in hand[:-1]:
    print(face(c), "of", suit(c), end = " | ")
  print(face(hand[-1]), "of", suit(hand[-1]))

def get_hit_choice():
  hs = input("Please enter h or s (h = Hit, s = Stand): ")
  while not hs in ["h","s"]:
    hs = input("Please enter h or s (h = Hit, s = Stand): ")
  return hs

def get_play_choice(prompt_text):
  yn = input(prompt_text)
  while not yn in ["y","n"]:
    yn = input(prompt_text)
  return yn

def play_player_hand(player_hand):
  stop = 0
  while stop == 0:
    hs = get_hit_choice()
    if hs == "s" and get_hand_total(player_hand) >= 15:
      stop = 1
    else:
      if hs == "s":
        print("Cannot stand on value less than 15!")
      player_hand.append(playing_cards.deal_one_card())
      display_hand("Player's hand is", player_hand)
      if get_hand_total(player_hand) > 21:
        print("--> Player busts!")
        stop = 1
  return get_hand_total(player_hand)

def play_dealer_hand(dealer_hand):
  display_hand("Dealer's hand is", dealer_hand)
  while get_hand_total(dealer_hand) <= 16:
    dealer_hand.append(playing_cards.deal_one_card())
    display_hand("Dealer's hand is", dealer_hand)
  if get_hand_total(dealer_hand) > 21:
    print("--> Dealer busts!")
  return get_hand_total(dealer_hand)

score = [0,0,0]
msg = ["Player Wins!","Dealer Wins!","Push - no winners!"]
yn = get_play_choice("Would you like to play BlackJack [y|n]? ")
while yn == "y":
  print("---------------------- START GAME ----------------------")
  me = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
  comp = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
  display_hand("Dealer's hand is", comp[0:1])
  display_hand("Player's hand is", me)
  k = -1
  if get_hand_total(me) == 21:
    k = 0
  if get_hand_total(comp) == 21 and k == 0:
    k = 2
    print("*** Blackjack --")
    display_hand("Dealer's hand is", comp)
    display_hand("Player's hand is", me)
  elif get_hand_total(comp) == 21:
    k = 1
    display_hand("Dealer's hand is", comp)
  if k != -1:
    print("*** Blackjack!", msg[k], "***")
  else:
    x = play_player_hand(me)
    y = play_dealer_hand(comp)
    if x > 21: k = 1
    elif y > 21 or x > y: k = 0
    elif y > x: k = 1
    else: k = 2
    print("--- Dealer:", y, " Player:", x, " -> ", msg[k], "---")
  score[k] += 1
  print("----------------------- END GAME -----------------------")
  print("That was fun!")
  yn = get_play_choice("Play again [y|n]? ")
print("You played", sum(score), "games!")
print(" -> Won:  ", score[0])
print(" -> Lost: ", score[1])
print(" -> Drawn:", score[2])
print("Thanks for playing! :)")

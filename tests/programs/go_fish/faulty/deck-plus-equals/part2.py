import random
deck = ['A','2','3','4','5','6','7','8','9','10','J','Q','K']*4
user = []
comp = []
conversion = {'A':14,'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13}

def draw_card()->str:
  """removes a card from deck"""
  if deck == []:
    print("Deck is out of cards")
    return None
  c = random.choice(deck)
  deck.remove(c)
  return c

def deal_cards():
  """7 to each"""
  for n in range(7):
    comp.append(draw_card())
    user.append(draw_card())

def display():
  """prints hand"""
  for c in conversion:
    if user.count(c) == 4:
      print("Book of", c)
    elif c in user:
      print([c]*user.count(c))
  print("opponent has", len(comp))

def play_again()->bool:
  """new game or not"""
  global deck
  a = input("Go again? Y/N: ")
  if a in ("Y","y"):
    deck += user
    deck += comp
    user.clear()
    comp.clear()
    return True
  else:
    return False

def give_cards(l1:list, l2:list, c:str):
  """l1 gives to l2"""
  while c in l1:
    l1.remove(c)
    l2.append(c)

def go_fish(l:list):
  """l draws"""
  c = draw_card()
  if c is not None: l.append(c)

def ask_user():
  """user requests"""
  print("you have", user)
  c = input("request: ").upper()
  if c not in user:
    print("not allowed")
    ask_user()
    return
  if c in comp:
    print("they had it")
    give_cards(comp,user,c)
  else:
    print("go fish")
    go_fish(user)

def welcome_message():
  """welcome"""
  print("Get ready for Go Fish! Request cards to make four of a kind. If the computer has none you draw. High score wins.")

def is_game_over()->bool:
  """checks end"""
  if deck != []: return False
  for c in set(comp):
    if comp.count(c) < 4: return False
  for c in set(user):
    if user.count(c) < 4: return False
  return True

def ask_comp():
  """comp requests"""
  potential_cards = []
  for c in set(comp):
    if comp.count(c) < 4: potential_cards.append(c)
  if potential_cards != []: c = random.choice(potential_cards)
  else: c = random.choice(comp)
  print("The computer wants your", c)
  if c in user:
    print("You have that card")
    give_cards(user,comp,c)
  else:
    print("You do NOT have that card")
    go_fish(comp)
  input("Press enter to continue")

def score():
  """scores"""
  comp_score = 0
  user_score = 0
  for c in set(comp): comp_score += conversion[c]
  for c in set(user): user_score += conversion[c]
  print("user", user_score, "computer", comp_score)
  if user_score > comp_score: print("The user wins")
  elif user_score < comp_score: print("The computer wins")
  else: print("Tie game")

def game():
  """main"""
  welcome_message()
  deal_cards()
  while not is_game_over():
    ask_user()
    if is_game_over(): break
    ask_comp()
    display()
  print("The game is over!")
  score()
  if play_again(): game()

import random
deck = ['2','2','2','2','3','3','3','3','4','4','4','4','5','5','5','5','6','6','6','6','7','7','7','7',
        '8','8','8','8','9','9','9','9','10','10','10','10','J','J','J','J','Q','Q','Q','Q','K','K','K','K','A','A','A','A']
user = []
comp = []
value_of = {'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13,'A':14}

def game():
  """
  Runs the game from start to finish
  """
  welcome_message()
  deal_cards()
  round_number = 0
  while not is_game_over():
    round_number += 1
    print("\n--- Round", round_number, "---")
    ask_user()
    if is_game_over():
      break
    ask_comp()
    display()
    print("Press enter to continue", end="")
    input()
  print("All 13 books are made so the game is finished after", round_number, "rounds.")
  input("Press enter to continue")
  score()
  wants_more = play_again()
  if wants_more:
    game()

def welcome_message():
  """
  Intro text
  """
  print("Let's play Go Fish! Each turn ask for a card you own. No luck? Draw one.")
  print("Sets of four are books, and this is what they pay:")
  print(value_of)

def score():
  """
  Lists each book like a receipt and then totals it
  """
  comp_sum = 0
  user_sum = 0
  print("COMPUTER")
  for kind in set(comp):
    comp_sum += value_of[kind]
    print("  book of", kind, "... +" + str(value_of[kind]), "=", comp_sum)
  print("  Total:", comp_sum)
  print("YOU")
  for kind in set(user):
    user_sum += value_of[kind]
    print("  book of", kind, "... +" + str(value_of[kind]), "=", user_sum)
  print("  Total:", user_sum)
  if comp_sum > user_sum:
    print("The computer beat you.")
  elif comp_sum < user_sum:
    print("You beat the computer.")
  else:
    print("You and the computer tied.")

def is_game_over() -> bool:
  """
  Returns whether we are done
  """
  if len(deck):
    return False
  comp_kinds = set(comp)
  user_kinds = set(user)
  for kind in comp_kinds:
    if comp.count(kind) < 4:
      return False
  for kind in user_kinds:
    if user.count(kind) < 4:
      return False
  return True

def ask_comp():
  """
  Computer asks, and you are shown your hand so you can check
  """
  potential_cards = []
  for kind in set(comp):
    if comp.count(kind) < 4:
      potential_cards.append(kind)
  if len(potential_cards) == 0:
    kind = random.choice(comp)
  else:
    kind = random.choice(potential_cards)
  print("Computer: Do you have a", kind + "?")
  print("(your hand is", " ".join(user) + ")")
  if kind in user:
    print("You: Yes, here you go.")
    give_cards(user, kind, comp)
  else:
    print("You: No. Go fish!")
    go_fish(comp)

def ask_user():
  """
  You ask
  """
  print("(your hand is", " ".join(user) + ")")
  kind = input("You: Do you have a... ").upper()
  while not kind in user:
    kind = input("(has to be one of yours) You: Do you have a... ").upper()
  if kind in comp:
    print("Computer: Yes, here you go.")
    give_cards(comp, kind, user)
  else:
    print("Computer: No. Go fish!")
    go_fish(user)

def display():
  """
  Sorted hand with brackets round the books
  """
  line = ""
  for kind in value_of:
    group = " ".join([kind] * user.count(kind))
    if user.count(kind) == 4:
      line += "[" + group + "] "
    elif group:
      line += group + " "
  print("Your hand ([ ] marks a book):", line)
  print("Computer's hand:", "? " * len(comp))

def give_cards(old: list, kind: str, new: list):
  """
  old loses the kind and new gets it
  """
  for c in old.copy():
    if c == kind:
      old.remove(c)
      new.insert(0, c)

def go_fish(player: list):
  """
  One card for player
  """
  c = draw_card()
  if c != None:
    player.insert(0, c)

def deal_cards():
  """
  Starting hands
  """
  while len(comp) < 7:
    user.append(draw_card())
    comp.append(draw_card())

def draw_card() -> str:
  """
  Random card or None
  """
  if len(deck) > 0:
    return deck.pop(random.randint(0, len(deck)-1))
  print("Deck is out of cards")
  return None

def play_again() -> bool:
  """
  Returns True for a new game
  """
  if input("Type Y for a new game or N to stop: ") in ["Y", "y"]:
    for i in range(len(user)):
      deck.insert(0, user.pop(0))
    for i in range(len(comp)):
      deck.insert(0, comp.pop(0))
    return True
  return False

game()

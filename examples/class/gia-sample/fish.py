from random import choice
deck = ['2','3','4','5','6','7','8','9','10','J','Q','K','A']*4
user = []
comp = []
pointDict = {'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13,'A':14}

def draw_card():
	'''draws a card'''
	if not deck:
		print('Deck is out of cards')
		return None
	c = choice(deck)
	deck.remove(c)
	return c

def deal_cards():
	'''deals the cards'''
	for _ in range(7):
		user.append(draw_card())
		comp.append(draw_card())

def go_fish(player):
	'''player draws a card'''
	c = draw_card()
	if c:
		user.append(c)

def give_cards(p1, p2, c):
	'''p1 gives to p2'''
	while c in p1:
		p2.append(c)
		p1.remove(c)

def display():
	'''displays the cards'''
	print('YOU:', {c: user.count(c) for c in sorted(user)})
	print('COMP:', sorted(comp))

def ask_user():
	'''asks the user'''
	print(sorted(user))
	c = input('Which card: ').upper()
	while c not in user:
		c = input('No. Which card: ').upper()
	if c in comp:
		print('Comp hands it over')
		give_cards(comp, user, c)
	else:
		print('Go Fish')
		go_fish(user)

def ask_comp():
	'''asks the comp'''
	potential_cards = []
	for c in set(comp):
		if comp.count(c) < 4:
			potential_cards.append(c)
	if potential_cards:
		c = choice(potential_cards)
	elif comp:
		c = choice(comp)
	else:
		return
	print('Comp asks for', c)
	if c in user:
		print('You have it')
		give_cards(user, comp, c)
	else:
		print('You do not have it')
		go_fish(comp)

def is_game_over():
	'''is the game over'''
	if deck:
		return False
	for c in set(comp):
		if comp.count(c) < 4:
			return False
	for c in set(user):
		if user.count(c) < 4:
			return False
	return True

def welcome_message():
	'''welcomes the user'''
	print('This is Go Fish. Ask for cards you already hold, draw if comp has none, and get sets of four to score.')

def score():
	'''scores the game'''
	compTotal = 0
	userTotal = 0
	for c in set(comp):
		compTotal += pointDict[c]
	for c in set(user):
		userTotal += pointDict[c]
	print('You', userTotal, '/ Comp', compTotal)
	if userTotal > compTotal:
		print('You win')
	elif compTotal > userTotal:
		print('Comp wins')
	else:
		print('Tie')

def play_again():
	'''plays again'''
	if input('Again? Y/N ').upper() == 'Y':
		deck.extend(user); deck.extend(comp)
		user.clear(); comp.clear()
		return True
	return False

def game():
	'''the game'''
	welcome_message()
	deal_cards()
	while not is_game_over():
		ask_user()
		if is_game_over():
			break
		ask_comp()
		display()
		input('Press enter to continue')
	print('Game over')
	score()
	if play_again():
		game()

game()

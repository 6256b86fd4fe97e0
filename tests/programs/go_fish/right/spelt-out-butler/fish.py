# A very polite Go Fish -- Percival Fictionworth
import random as rng

deck = ['2','3','4','5','6','7','8','9','10','J','Q','K','A'] * 4
user = []
comp = []
worth = {'2':2,'3':3,'4':4,'5':5,'6':6,'7':7,'8':8,'9':9,'10':10,'J':11,'Q':12,'K':13,'A':14}
plural = {'2':'twos','3':'threes','4':'fours','5':'fives','6':'sixes','7':'sevens','8':'eights',
          '9':'nines','10':'tens','J':'jacks','Q':'queens','K':'kings','A':'aces'}

def wait() -> None:
	"""Hold until the guest is ready."""
	input("Press enter to continue")

def welcome_message() -> None:
	"""Receive the guest."""
	print("""Good evening. Tonight's entertainment is Go Fish.
We shall take turns requesting a rank which we already hold.
Should the request fail, one draws from the deck.
Four alike make a book, and the more valuable books carry the day.""")
	wait()

def draw_card() -> str | None:
	"""Fetch a card."""
	if len(deck) < 1:
		print("Deck is out of cards")
		return None
	return deck.pop(int(rng.random() * len(deck)))

def deal_cards() -> None:
	"""Lay out seven apiece."""
	for hand in user, comp:
		for n in range(7):
			hand.append(draw_card())

def give_cards(taker: list[str], giver: list[str], rank: str) -> None:
	"""Convey every copy to the taker."""
	taker.extend([c for c in giver if c == rank])
	giver[:] = [c for c in giver if c != rank]

def go_fish(hand: list[str]) -> None:
	"""Add one card to the hand."""
	c = draw_card()
	if c is None:
		return
	hand.append(c)

def display() -> None:
	"""Describe the guest's hand in prose."""
	for rank in worth:
		if user.count(rank) == 4:
			print(f"You own the complete book of {plural[rank]}.")
	print("Otherwise you hold:", ", ".join(c for c in sorted(user, key=worth.get) if user.count(c) < 4) or "nothing")
	print(f"I am holding {len(comp)} cards.")

def ask_user() -> None:
	"""Take the guest's request."""
	display()
	rank = input("What may I bring you? ").strip().upper()
	while rank not in user:
		rank = input("Regrettably you must hold one already. Another choice? ").strip().upper()
	if rank in comp:
		print(f"Your {plural[rank]}, with my compliments.")
		give_cards(user, comp, rank)
	else:
		print("I must invite you to go fish.")
		go_fish(user)

def ask_comp() -> None:
	"""Make my own request."""
	potential_cards = []
	for rank in set(comp):
		if comp.count(rank) < 4:
			potential_cards.append(rank)
	if potential_cards:
		rank = rng.choice(potential_cards)
	else:
		rank = rng.choice(comp)
	print(f"A moment, if I may. Might I trouble you for your {plural[rank]}?")
	if rank in user:
		print("I see that you have some. I do hope you won't miss them.")
		give_cards(comp, user, rank)
	else:
		print("Alas, your hand is without them. I shall help myself from the deck.")
		go_fish(comp)
	wait()

def only_books(hand: list[str]) -> bool:
	"""Whether a hand is nothing but books."""
	for rank in set(hand):
		if hand.count(rank) < 4:
			return False
	return True

def is_game_over() -> bool:
	"""Whether the evening is concluded."""
	if deck:
		return False
	if not only_books(comp):
		return False
	if not only_books(user):
		return False
	return True

def score() -> None:
	"""Settle the accounts."""
	butler_total = 0
	guest_total = 0
	for rank in set(comp):
		butler_total += worth[rank]
	for rank in set(user):
		guest_total += worth[rank]
	print(f"Against my {butler_total} points, you have gathered {guest_total}.")
	if guest_total > butler_total:
		print("I concede defeat. Congratulations.")
	elif butler_total > guest_total:
		print("I regret to say that you did not win; I did.")
	else:
		print("Neither of us has won. We finish level.")

def play_again() -> bool:
	"""Offer another round."""
	if input("Would you care for another? (yes/no) ").strip().lower() in ("y", "yes"):
		deck.extend(comp)
		comp.clear()
		deck.extend(user)
		user.clear()
		deck.sort()
		return True
	return False

def game() -> None:
	"""Host the game."""
	welcome_message()
	deal_cards()
	while not is_game_over():
		ask_user()
		if is_game_over():
			break
		ask_comp()
		display()
	print("Our game has concluded.")
	score()
	if play_again():
		game()

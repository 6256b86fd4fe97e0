###############################################
# Author:  Hana Pseudonym
# Program: Go Fish, second half
###############################################
import random
import sys
from typing import Dict, List, Union

HAND_SIZE = 7
BOOK_SIZE = 4
EMPTY_MESSAGE = "Deck is out of cards"

deck: List[str] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] * BOOK_SIZE
user: List[str] = []
comp: List[str] = []
cardValueMap: Dict[str, int] = dict(J=11, Q=12, K=13, A=14)
cardValueMap.update({"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10})


def pickRandom(items: List[str]) -> str:
	"""Selects one element.

	:param items: a list with something in it
	:return: a random element
	"""
	return items[random.randrange(0, len(items))]


def readLine(prompt: str) -> str:
	"""Reads a line of input.

	:param prompt: the text to show
	:return: the line, trimmed and in capitals
	"""
	return input(prompt).strip().upper()


def waitForEnter() -> None:
	"""Blocks until enter is pressed."""
	input("Press enter to continue")


def getUniqueCards(hand: List[str]) -> set:
	"""Removes duplicates.

	:param hand: the cards
	:return: the set of ranks
	"""
	return set(hand)


def draw_card() -> Union[str, None]:
	"""Draws from the deck.

	:return: the card, or None for an empty deck
	"""
	if (len(deck) == 0):
		print(EMPTY_MESSAGE)
		return None
	drawnCard = pickRandom(deck)
	deck.remove(drawnCard)
	return drawnCard


def deal_cards() -> None:
	"""Fills both hands."""
	for i in range(0, HAND_SIZE, 1):
		user.append(draw_card())
		comp.append(draw_card())


def give_cards(destination: List[str], cardValue: str, origin: List[str]) -> None:
	"""Moves all matching cards from origin to destination."""
	i = len(origin) - 1
	while (i >= 0):
		if (origin[i] == cardValue):
			destination.append(origin.pop(i))
		i -= 1
	# end while


def go_fish(isUser: bool) -> None:
	"""Draws a card for the user (True) or the computer (False)."""
	drawnCard = draw_card()
	if (drawnCard is None):
		return
	if (isUser):
		user.append(drawnCard)
	else:
		comp.append(drawnCard)


def ask_user() -> None:
	"""Handles the user's turn."""
	print("Current hand: %s" % user)
	requestedCard = readLine("Enter a card value: ")
	while (user.count(requestedCard) == 0):
		print("ERROR: value is not in your hand.")
		requestedCard = readLine("Enter a card value: ")
	if (requestedCard in comp):
		print("Request successful.")
		give_cards(user, requestedCard, comp)
	else:
		print("Request unsuccessful. Go fish.")
		go_fish(True)
	waitForEnter()


def display() -> None:
	"""Prints a grid with the user's count of every rank."""
	topRow = "Card  |"
	bottomRow = "Count |"
	for cardValue in sorted(cardValueMap, key=cardValueMap.get):
		topRow += "%3s" % cardValue
		bottomRow += "%3d" % user.count(cardValue)
	sys.stdout.write(topRow + "\n" + bottomRow + "\n")
	sys.stdout.write("(a count of %d is a book)\n" % BOOK_SIZE)


def play_again() -> bool:
	"""Asks about a new game and resets the lists.

	:return: True for a new game
	"""
	response = readLine("Enter Y for a new game or N to quit: ")
	while (response != "Y" and response != "N"):
		response = readLine("ERROR: enter Y or N: ")
	isReplay = False
	if (response == "Y"):
		deck.clear()
		deck.extend(list(cardValueMap.keys()) * BOOK_SIZE)
		user.clear()
		comp.clear()
		isReplay = True
	return isReplay


def welcome_message() -> None:
	"""Prints the instructions."""
	message = "Welcome, user. This program plays Go Fish.\n"
	message += "Each turn, enter a card value from your hand to take the computer's copies.\n"
	message += "If there are no copies, a card is drawn for you.\n"
	message += "%d equal cards form a book. The greater sum of book values wins." % BOOK_SIZE
	print(message)


def is_game_over() -> bool:
	"""Tests for the end of the game.

	:return: True if every book is owned
	"""
	if (len(deck) > 0):
		return False
	for cardValue in getUniqueCards(comp):
		if (comp.count(cardValue) < BOOK_SIZE):
			return False
	for cardValue in getUniqueCards(user):
		if (user.count(cardValue) < BOOK_SIZE):
			return False
	return True


def ask_comp() -> None:
	"""Handles the computer's turn."""
	potential_cards: List[str] = []
	for cardValue in getUniqueCards(comp):
		if (comp.count(cardValue) < BOOK_SIZE):
			potential_cards.append(cardValue)
	if (len(potential_cards) > 0):
		requestedCard = pickRandom(potential_cards)
	else:
		requestedCard = pickRandom(comp)
	print("Computer has requested card value [%s]." % requestedCard)
	if (requestedCard in user):
		print("Your hand contains [%s]. Transferring %d card(s)." % (requestedCard, user.count(requestedCard)))
		give_cards(comp, requestedCard, user)
	else:
		print("Your hand does not contain [%s]. Computer will draw 1 card." % requestedCard)
		go_fish(False)


def score() -> None:
	"""Calculates and prints the results."""
	computerScore = 0
	userScore = 0
	for cardValue in getUniqueCards(comp):
		computerScore += cardValueMap[cardValue]
	for cardValue in getUniqueCards(user):
		userScore += cardValueMap[cardValue]
	print("User total     = %d" % userScore)
	print("Computer total = %d" % computerScore)
	if (userScore > computerScore):
		print("The user has won the game.")
	elif (userScore < computerScore):
		print("The computer has won the game.")
	else:
		print("Neither player has won; the game is a draw.")


def game() -> None:
	"""Controls the game."""
	welcome_message()
	waitForEnter()
	deal_cards()
	while (not is_game_over()):
		ask_user()
		if (is_game_over()):
			break
		ask_comp()
		display()
	# end while
	print("The game is now complete.")
	score()
	if (play_again()):
		game()


if (__name__ == "__main__"):
	game()
	sys.exit(0)

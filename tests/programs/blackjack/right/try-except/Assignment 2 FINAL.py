'''
Jo Samplename
Checklist: no break, no continue, no exit() or quit()  - done
'''
try:
	import playing_cards
except ImportError:
	print("Put playing_cards.py in the same folder!")


def get_hand_total(cardList):
	handTotal = 0
	softAces = 0
	for thisCard in cardList:
		try:
			handTotal += int(thisCard[0])
		except ValueError:
			handTotal += 10
			if thisCard[0] == "A":
				handTotal += 1
				softAces += 1
		if handTotal > 21 and softAces:
			handTotal -= 10
			softAces -= 1
	# an ace on a soft 21 needs two drops
	while handTotal > 21 and softAces:
		handTotal -= 10
		softAces -= 1
	return handTotal

def display_hand(message, cardList):
	longNames = []
	for thisCard in cardList:
		try:
			face = {"T": "10"}[thisCard[0]]
		except KeyError:
			face = thisCard[0]
		for suit in ["Clubs", "Diamonds", "Hearts", "Spades"]:
			if suit[0] == thisCard[1]:
				longNames.append("{f} of {s}".format(f=face, s=suit))
	print("{} {}: {}".format(message, get_hand_total(cardList), " | ".join(longNames)))
	return None

def get_hit_choice():
	question = "\nPlease enter h or s (h = Hit, s = Stand): "
	position = -1
	while position == -1:
		try:
			position = ["h", "s"].index(input(question).lower().strip())
		except ValueError:
			question = "Invalid choice, try again (h/s): "
	return "hs"[position]

def checkYesNo(typed):
	if typed != "y" and typed != "n":
		raise ValueError("That is not a valid answer.")
	return typed

def get_play_choice(message):
	result = None
	while result is None:
		try:
			result = checkYesNo(input(message).lower().strip())
		except ValueError as problem:
			print(problem)
			message = "Enter y for yes or n for no: "
	return result

def play_player_hand(cardList):
	handTotal = get_hand_total(cardList)
	quit = False
	while handTotal <= 21 and not quit:
		move = get_hit_choice()
		if move == "h":
			cardList.append(playing_cards.deal_one_card())
			handTotal = get_hand_total(cardList)
			display_hand("\nPlayer's hand is", cardList)
		elif handTotal < 15:
			print("\nCannot stand on value less than 15!")
		else:
			quit = True
	if handTotal > 21:
		print("--> Player busts!")
	return handTotal

def play_dealer_hand(cardList):
	display_hand("\nDealer's hand is", cardList)
	handTotal = get_hand_total(cardList)
	while handTotal < 17:
		cardList.append(playing_cards.deal_one_card())
		handTotal = get_hand_total(cardList)
		display_hand("Dealer's hand is", cardList)
	else:
		if handTotal > 21:
			print("--> Dealer busts!")
		return handTotal

def record(result):
	global numWon, numLost, numDrawn
	if result == "W":
		numWon += 1
		return "Player Wins!"
	elif result == "L":
		numLost += 1
		return "Dealer Wins!"
	else:
		numDrawn += 1
		return "Push - no winners!"

def oneGame():
	playerCards = [playing_cards.deal_one_card()]
	dealerCards = [playing_cards.deal_one_card(), playing_cards.deal_one_card()]
	playerCards.append(playing_cards.deal_one_card())
	print("\n---------------------- START GAME ----------------------")
	display_hand("Dealer's hand is", dealerCards[:1])
	display_hand("Player's hand is", playerCards)
	if get_hand_total(playerCards) == 21 and get_hand_total(dealerCards) != 21:
		print("\n*** Blackjack!", record("W"), "***")
	elif get_hand_total(playerCards) != 21 and get_hand_total(dealerCards) == 21:
		display_hand("\nDealer's hand is", dealerCards)
		print("\n*** Blackjack!", record("L"), "***")
	elif get_hand_total(playerCards) == 21:
		print("\n*** Blackjack --")
		display_hand("Dealer's hand is", dealerCards)
		display_hand("Player's hand is", playerCards)
		print("\n*** Blackjack!", record("D"), "***")
	else:
		p = play_player_hand(playerCards)
		d = play_dealer_hand(dealerCards)
		if p > 21: result = "L"
		elif d > 21: result = "W"
		elif p > d: result = "W"
		elif p < d: result = "L"
		else: result = "D"
		print("\n--- Dealer: {}  Player: {}  ->  {} ---".format(d, p, record(result)))
	print("----------------------- END GAME -----------------------")

numWon = 0
numLost = 0
numDrawn = 0
try:
	wantsGame = get_play_choice("Would you like to play BlackJack [y|n]? ")
	while wantsGame == "y":
		oneGame()
		print("\nThat was fun!")
		wantsGame = get_play_choice("\nPlay again [y|n]? ")
except (KeyboardInterrupt, EOFError):
	print("\nGame cancelled.")
finally:
	print("\nYou played {} games!".format(numWon + numLost + numDrawn))
	print(" -> Won:   {}\n -> Lost:  {}\n -> Drawn: {}".format(numWon, numLost, numDrawn))
	print("\nThanks for playing! :)")

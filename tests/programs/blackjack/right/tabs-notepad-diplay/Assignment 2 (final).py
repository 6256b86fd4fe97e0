#Renée Snodwhistle
#assignment two
import playing_cards
def diplay_hand(hand_text,hand):
	s=hand_text+" "+str(get_hand_total(hand))+": "
	n=0
	for x in hand:
		n=n+1
		if x[0]=="T":s=s+"10"
		else:s=s+x[0]
		if x[1]=="D":s=s+" of Diamonds"
		elif x[1]=="H":s=s+" of Hearts"
		elif x[1]=="C":s=s+" of Clubs"
		else:s=s+" of Spades"
		if n<len(hand):s=s+" | "
		else:s=s+" "
	print(s)
def get_hand_total(hand):
	sum=0
	a=0
	for x in hand:
		if x[0] in "KQJT":sum=sum+10
		elif x[0]=="A":
			sum=sum+1
			a=1
		else:sum=sum+eval(x[0])
	if a==1 and sum<12:sum=sum+10
	return(sum)
def get_hit_choice():
	x=0
	while x==0:
		str=input("Please enter h or s (h = Hit, s = Stand): ")
		if str=="h":x=1
		if str=="s":x=1
	return(str)
def get_play_choice(prompt_text):
	x=0
	while x==0:
		str=input(prompt_text)
		if str=="y":x=1
		if str=="n":x=1
	return(str)
def play_player_hand(player_hand):
	x=0
	while x==0:
		c=get_hit_choice()
		if c=="s":
			if get_hand_total(player_hand)<=14:
				print("Cannot stand on value less than 15!")
				c="h"
			else:x=1
		if c=="h":
			player_hand=player_hand+[playing_cards.deal_one_card()]
			diplay_hand("Player's hand is",player_hand)
		if get_hand_total(player_hand)>21:
			print("--> Player busts!")
			x=1
	return(get_hand_total(player_hand))
def play_dealer_hand(dealer_hand):
	diplay_hand("Dealer's hand is",dealer_hand)
	while get_hand_total(dealer_hand)<17:
		dealer_hand=dealer_hand+[playing_cards.deal_one_card()]
		diplay_hand("Dealer's hand is",dealer_hand)
	if get_hand_total(dealer_hand)>21:print("--> Dealer busts!")
	return(get_hand_total(dealer_hand))
g=0;w=0;l=0;d=0
exit=get_play_choice("Would you like to play BlackJack [y|n]? ")
while exit=="y":
	g=g+1
	print("---------------------- START GAME ----------------------")
	h1=[];h2=[]
	h1.append(playing_cards.deal_one_card())
	h2.append(playing_cards.deal_one_card())
	diplay_hand("Dealer's hand is",h2)
	h1.append(playing_cards.deal_one_card())
	h2.append(playing_cards.deal_one_card())
	diplay_hand("Player's hand is",h1)
	t1=get_hand_total(h1)
	t2=get_hand_total(h2)
	if t1==21 and t2==21:
		print("*** Blackjack --")
		diplay_hand("Dealer's hand is",h2)
		diplay_hand("Player's hand is",h1)
		print("*** Blackjack! Push - no winners! ***");d=d+1
	elif t1==21:
		print("*** Blackjack! Player Wins! ***");w=w+1
	elif t2==21:
		diplay_hand("Dealer's hand is",h2)
		print("*** Blackjack! Dealer Wins! ***");l=l+1
	else:
		t1=play_player_hand(h1)
		t2=play_dealer_hand(h2)
		if t1>21:r="Dealer Wins!";l=l+1
		elif t2>21:r="Player Wins!";w=w+1
		elif t1>t2:r="Player Wins!";w=w+1
		elif t2>t1:r="Dealer Wins!";l=l+1
		else:r="Push - no winners!";d=d+1
		print("--- Dealer:",t2,"Player:",t1,"->",r,"---")
	print("----------------------- END GAME -----------------------")
	print("That was fun!")
	exit=get_play_choice("Play again [y|n]? ")
print("You played",g,"games!")
print(" -> Won:",w)
print(" -> Lost:",l)
print(" -> Drawn:",d)
print("Thanks for playing! :)")

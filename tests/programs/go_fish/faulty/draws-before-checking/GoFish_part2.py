# Nia Specimen
import random

deck = ["2","3","4","5","6","7","8","9","10","J","Q","K","A"] * 4
user = []
comp = []
card_scores = {"2" : 2, "3" : 3, "4" : 4, "5" : 5, "6" : 6, "7" : 7, "8" : 8, "9" : 9, "10" : 10,
               "J" : 11, "Q" : 12, "K" : 13, "A" : 14}


def draw_card() -> str:
    """ This function draws a card. """
    num = random.randint(0, len(deck) - 1)
    card = deck.pop(num)
    # NEW for part 2
    if len(deck) == 0:
        print("“Deck is out of cards”")
        return None
    return card


def deal_cards():
    """ This function deals the cards. """
    for i in range(7):
        user.append(draw_card())
        comp.append(draw_card())


def give_cards(giver : list, taker : list, card : str):
    """ This function gives cards. """
    for i in range(giver.count(card)):
        giver.remove(card)
        taker.append(card)


def go_fish(hand : list):
    """ This function goes fishing. """
    card = draw_card()
    if card != None:     # was getting None in my hand
        hand.append(card)


def ask_user():
    """ This function asks the user for a card. """
    print("Your cards are", user)
    card = input("Please request a card: ").upper()
    while card not in user:
        print("You can't ask for that one.")
        card = input("Please request a card: ").upper()
    if card in comp:
        print("The computer has it.")
        give_cards(comp, user, card)
    else:
        print("Go fish.")
        go_fish(user)
    input("Press enter to continue")


def display():
    """ This function displays the hand. """
    for card in card_scores:
        if user.count(card) == 4:
            print("You have a book of", card)
        elif card in user:
            print("You have", user.count(card), "of", card)
    print("")


def play_again() -> bool:
    """ This function asks to play again. """
    choice = input("Would you like to play again? Y/N ").upper()
    while choice != "Y" and choice != "N":
        choice = input("Would you like to play again? Y/N ").upper()
    if choice == "Y":
        deck.append(user)
        deck.append(comp)
        user.clear()
        comp.clear()
        return True
    else:
        return False


def welcome_message():
    """ This function welcomes the user. """
    print("Hello and welcome to Go Fish.")
    print("You will ask the computer for cards and try to collect four of a kind, called books.")
    print("If the computer doesn't have your card you draw one. Higher books earn more points.")


def is_game_over() -> bool:
    """ This function sees if the game is over. """
    if len(deck) >= 1:
        return False
    compset = set(comp)
    userset = set(user)
    for card in compset:
        if comp.count(card) < 4:
            return False
    for card in userset:
        if user.count(card) < 4:
            return False
    return True


def ask_comp():
    """ This function is the computers turn. """
    potential_cards = []
    for card in set(comp):
        if comp.count(card) < 4:
            potential_cards.append(card)
    if len(potential_cards) >= 1:
        request = random.choice(potential_cards)
    else:
        request = random.choice(comp)
    print("The computer requests", request)
    if request in user:
        print("You have this card.")
        give_cards(user, comp, request)
    else:
        print("You do NOT have this card.")
        go_fish(comp)


def score():
    """ This function finds the score. """
    computer_score = 0
    users_score = 0
    for card in set(comp):
        computer_score = computer_score + card_scores[card]
    for card in set(user):
        users_score = users_score + card_scores[card]
    print("The computer's score is", computer_score)
    print("Your score is", users_score)
    if computer_score > users_score:
        print("The computer wins.")
    elif computer_score < users_score:
        print("You win.")
    else:
        print("It is a tie.")


def game():
    """ This function runs the game. """
    welcome_message()
    deal_cards()
    while is_game_over() == False:
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
    print("The game is over.")
    score()
    if play_again():
        game()

#print(draw_card())
#print(len(deck))
game()

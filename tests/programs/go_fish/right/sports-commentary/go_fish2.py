#########################################
# GO FISH LIVE!   by Zed Imaginario
#########################################
import random

deck = ["2","3","4","5","6","7","8","9","10","J","Q","K","A"]*4
user = []
comp = []
scoreChart = {"2":2, "3":3, "4":4, "5":5, "6":6, "7":7, "8":8, "9":9, "10":10, "J":11, "Q":12, "K":13, "A":14}
turnsPlayed = 0
chatter = ["What a crowd we have tonight.", "A hush falls over the arena.", "You can't teach this stuff, folks.",
           "Nobody wants to lose this one.", "I have never seen anything like it."]

def welcome_message():
    '''Pre-game show'''
    print("LIVE from the pond, it's the Go Fish championship!")
    print("For new viewers: players swap requests for cards they already hold, and a failed request costs a draw.")
    print("Four matching cards are a book. The side with more points takes the title.")
    input("Press Enter to continue...")

def draw_card() -> str:
    '''Cuts the deck and takes the card at the cut'''
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    cut = random.choice(range(len(deck)))
    return deck.pop(cut)

def deal_cards():
    '''Starting lineups'''
    for n in range(0, 7):
        user.append(draw_card())
    for n in range(0, 7):
        comp.append(draw_card())

def give_cards(fromHand: list, toHand: list, theCard: str):
    '''A steal'''
    howMany = fromHand.count(theCard)
    toHand.extend([theCard] * howMany)
    for n in range(howMany):
        fromHand.remove(theCard)
    print(howMany, "card(s) change hands.")
    if toHand.count(theCard) == 4:
        print("AND THAT COMPLETES A BOOK!")

def go_fish(theHand: list):
    '''A trip to the pond'''
    theCard = draw_card()
    if theCard is not None:
        theHand.append(theCard)

def display():
    '''Stats at the end of the round'''
    print("~~~ Your roster ~~~")
    for theCard in sorted(set(user), key=lambda c: (-user.count(c), scoreChart[c])):
        missing = 4 - user.count(theCard)
        if missing == 0:
            print(theCard, "- COMPLETE")
        else:
            print(theCard, "- have", 4 - missing, "need", missing, "more")
    print("The computer is carrying", len(comp), "cards.")

def ask_user():
    '''Home team possession'''
    global turnsPlayed
    turnsPlayed += 1
    print(user)
    theCard = input("Call your play: ").upper()
    while user.count(theCard) == 0:
        print("Flag on the play! Choose a card from your hand.")
        theCard = input("Call your play: ").upper()
    if comp.count(theCard) > 0:
        print("It's good!")
        give_cards(comp, user, theCard)
    else:
        print("Wide left. Go fish!")
        go_fish(user)

def ask_comp():
    '''Away team possession'''
    global turnsPlayed
    turnsPlayed += 1
    potential_cards = []
    for theCard in set(comp):
        if comp.count(theCard) < 4:
            potential_cards.append(theCard)
    if len(potential_cards) != 0:
        request = random.choice(potential_cards)
    else:
        request = random.choice(comp)
    print("Turn " + str(turnsPlayed) + ".", random.choice(chatter))
    print("The computer steps up and calls for the " + request + "!")
    if request in user:
        print("And you've got it! The computer makes the steal!")
        give_cards(user, comp, request)
    else:
        print("But you haven't got it! Off to the pond goes the computer.")
        go_fish(comp)

def is_game_over() -> bool:
    '''Final whistle check'''
    if len(deck) > 0:
        return False
    for theCard in set(comp):
        if comp.count(theCard) < 4:
            return False
    for theCard in set(user):
        if user.count(theCard) < 4:
            return False
    return True

def score():
    '''Post-game show'''
    compScore = 0
    userScore = 0
    for theCard in set(comp):
        compScore += scoreChart.get(theCard)
    for theCard in set(user):
        userScore += scoreChart.get(theCard)
    print("Win or lose, what a match. Out of 104 points on offer...")
    input("Press Enter to continue...")
    print(userScore, "go to you,", compScore, "go to the computer.")
    if userScore > compScore:
        print("The computer loses! You are the champion!")
    elif compScore > userScore:
        print("The computer is the champion!")
    else:
        print("A dead heat! We have a tie!")

def play_again() -> bool:
    '''Rematch?'''
    global turnsPlayed
    response = input("Do we get a rematch? (Y/N): ").upper()
    while response != "Y" and response != "N":
        response = input("Y or N please: ").upper()
    if response == "N":
        return False
    turnsPlayed = 0
    for theCard in list(user):
        user.remove(theCard)
        deck.append(theCard)
    for theCard in list(comp):
        comp.remove(theCard)
        deck.append(theCard)
    return True

def game():
    '''The broadcast'''
    welcome_message()
    deal_cards()
    while (is_game_over() == False):
        ask_user()
        if (is_game_over()):
            break
        input("Press Enter to continue...")
        ask_comp()
        display()
    print("There's the final whistle, this game is over!")
    score()
    if (play_again()):
        game()

if __name__ == "__main__": game()

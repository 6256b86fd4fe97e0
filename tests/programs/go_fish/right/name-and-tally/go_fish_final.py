import random

deck = []
for v in ['A', 'K', 'Q', 'J', '10', '9', '8', '7', '6', '5', '4', '3', '2']:
    for copy in range(4):
        deck.append(v)
user = []
comp = []
card_points = {'A': 14, 'K': 13, 'Q': 12, 'J': 11}
for number in range(2, 11):
    card_points[str(number)] = number

record = {'wins': 0, 'losses': 0, 'ties': 0}
player_name = 'Player'


def welcome_message():
    """Gets the players name and explains the game"""
    global player_name
    print("Welcome to Go Fish!")
    player_name = input("What should I call you? ").strip() or "Player"
    print("Okay " + player_name + ", you and the computer take turns asking for cards.")
    print("You can only ask for what you hold, and you draw when the answer is no.")
    print("Collect books (all four of a card). Bigger cards give more points.")
    input("Press enter to continue")


def draw_card() -> str:
    """Picks a card out of the deck"""
    if len(deck) == 0:
        print("Deck is out of cards")
        return None
    else:
        picked = random.choice(deck)
        deck.remove(picked)
        return picked


def deal_cards():
    """Deals until both have seven"""
    for x in range(7):
        go_fish("user")
        go_fish("comp")


def go_fish(who: str):
    """who is either user or comp"""
    new = draw_card()
    if new != None:
        if who == "user":
            user.append(new)
        else:
            comp.append(new)


def give_cards(who: str, value: str):
    """who is the one GETTING the cards"""
    if who == "user":
        while value in comp:
            comp.remove(value)
            user.append(value)
    else:
        while value in user:
            user.remove(value)
            comp.append(value)


def ask_user():
    """The players turn"""
    print("You are holding", sorted(user))
    value = input(player_name + ", what do you want to ask for? ").upper()
    if value not in user:
        print("You need to have that card first.")
        ask_user()
    elif value in comp:
        print("The computer had it!")
        give_cards("user", value)
    else:
        print("Go fish!")
        go_fish("user")


def ask_comp():
    """The computers turn"""
    potential_cards = []
    for value in set(comp):
        if comp.count(value) <= 3:
            potential_cards.append(value)
    if potential_cards != []:
        value = potential_cards[random.randint(0, len(potential_cards) - 1)]
    else:
        value = comp[random.randint(0, len(comp) - 1)]
    print("The computer would like a " + value + " from " + player_name + ".")
    input("Press enter to continue")
    if value in user:
        print("Oh no! You have " + str(user.count(value)) + " of those, so you don't get to keep them.")
        give_cards("comp", value)
    else:
        print("You have 0 of those. The computer has to draw.")
        go_fish("comp")


def display():
    """Groups the hand by how many you have"""
    for amount, title in [(4, "Books"), (3, "Triples"), (2, "Pairs"), (1, "Singles")]:
        print(title + ":", [v for v in card_points if user.count(v) == amount])
    print("Computer has", len(comp), "cards")


def is_game_over() -> bool:
    """Checks for the end"""
    if len(deck) > 0:
        return False
    for value in set(comp):
        if comp.count(value) < 4:
            return False
    for value in set(user):
        if user.count(value) < 4:
            return False
    return True


def score():
    """Scores this game and updates the record"""
    computer_score = 0
    player_score = 0
    for value in set(comp):
        computer_score = computer_score + card_points[value]
    for value in set(user):
        player_score = player_score + card_points[value]
    print(player_name, "scored", player_score, "and the computer scored", computer_score)
    if player_score > computer_score:
        record['wins'] += 1
        print(player_name, "wins by", player_score - computer_score)
    elif player_score < computer_score:
        record['losses'] += 1
        print(player_name, "loses by", computer_score - player_score)
    else:
        record['ties'] += 1
        print("Nobody wins, the scores are the same")
    print("So far - wins:", record['wins'], "losses:", record['losses'], "ties:", record['ties'])


def play_again() -> bool:
    """Puts the cards back if they want to play more"""
    again = input("Play again? Y or N: ")
    if again.upper() == "Y":
        for value in user:
            deck.append(value)
        for value in comp:
            deck.append(value)
        user.clear()
        comp.clear()
        return True
    elif again.upper() == "N":
        return False
    print("I didn't get that.")
    return play_again()


def game():
    """Plays go fish"""
    welcome_message()
    deal_cards()
    while is_game_over() == False:
        ask_user()
        if is_game_over() == True:
            break
        ask_comp()
        display()
    print("The game has ended.")
    score()
    if play_again() == True:
        game()
    else:
        print("Bye " + player_name)


game()

import random

pond = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] * 4
player_hand = []
cpu_hand = []
points = {"2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10, "J": 11, "Q": 12, "K": 13, "A": 13}

def draw_card():
    if not pond:
        print("Deck is out of cards")
        return None
    return pond.pop(random.randrange(len(pond)))

def deal_cards():
    for _ in range(7):
        player_hand.append(draw_card())
        cpu_hand.append(draw_card())

def take_turn(asker, other, rank):
    if rank in other:
        while rank in other:
            other.remove(rank)
            asker.append(rank)
        return True
    if pond:
        asker.append(draw_card())
    return False

def player_turn():
    rank = ""
    while rank not in player_hand:
        rank = input(f"{player_hand} ask for: ").upper()
    print("Got some!" if take_turn(player_hand, cpu_hand, rank) else "Go fish!")

def cpu_turn():
    options = [r for r in set(cpu_hand) if cpu_hand.count(r) < 4]
    rank = random.choice(options or cpu_hand)
    print("CPU asks for", rank)
    print("You have it." if take_turn(cpu_hand, player_hand, rank) else "You don't have it.")

def display():
    print({r: player_hand.count(r) for r in player_hand}, "CPU:", len(cpu_hand))

def welcome_message():
    print("Go Fish: ask the CPU for a rank you hold or draw a card. Four of a kind is a book and books are points.")

def is_game_over():
    if pond:
        return False
    for r in set(cpu_hand):
        if cpu_hand.count(r) < 4:
            return False
    for r in set(player_hand):
        if player_hand.count(r) < 4:
            return False
    return True

def score():
    me = sum(points[r] for r in set(player_hand))
    cpu = sum(points[r] for r in set(cpu_hand))
    print("You:", me, "CPU:", cpu)
    print("You win" if me > cpu else "CPU wins" if cpu > me else "Tie")

def play_again():
    if input("Again? y/n ").lower() == "y":
        pond.extend(player_hand + cpu_hand)
        player_hand.clear()
        cpu_hand.clear()
        return True
    return False

def game():
    welcome_message()
    deal_cards()
    while not is_game_over():
        player_turn()
        if is_game_over():
            break
        cpu_turn()
        display()
        input("Press enter to continue")
    print("Game over")
    score()
    if play_again():
        game()

game()

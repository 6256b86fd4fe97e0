from random import shuffle, choice
from typing import Optional, List

deck = [r for r in "2 3 4 5 6 7 8 9 10 J Q K A".split() for _ in range(4)]
user = []
comp = []
STARS = dict(zip("2 3 4 5 6 7 8 9 10 J Q K A".split(), range(2, 15)))

def draw_card() -> Optional[str]:
    '''shuffles then takes the top card'''
    if not deck:
        print("Deck is out of cards")
        return
    shuffle(deck)
    return deck.pop()

def deal_cards() -> None:
    '''7 each'''
    user.extend([draw_card() for _ in range(7)])
    comp.extend([draw_card() for _ in range(7)])

def give_cards(card: str, to: List[str], frm: List[str]) -> int:
    '''moves the cards and says how many moved'''
    n = frm.count(card)
    for _ in range(n):
        to.append(frm.pop(frm.index(card)))
    return n

def go_fish(hand: List[str]) -> Optional[str]:
    '''draws into hand and gives back what was caught'''
    fish = draw_card()
    if fish is not None:
        hand.append(fish)
    return fish

def display() -> None:
    '''books get a book emoji'''
    bits = []
    for r in STARS:
        if user.count(r) == 4:
            bits.append(f"📚{r}")
        elif r in user:
            bits.append(f"{r}×{user.count(r)}")
    print("🙂 " + "  ".join(bits))
    print("🤖 " + "🂠" * len(comp))

def ask_user() -> None:
    '''your turn'''
    display()
    while (pick := input("👉 which card? ").strip().upper()) not in user:
        print("🚫 pick one you hold")
    if pick in comp:
        print(f"🎁 +{give_cards(pick, user, comp)}")
    else:
        print("🎣 go fish! you caught", go_fish(user))

def ask_comp() -> None:
    '''robot turn'''
    potential_cards = []
    for r in set(comp):
        if comp.count(r) != 4:
            potential_cards.append(r)
    pick = choice(potential_cards or comp)
    print(f"🤖💬 got any {pick}'s??")
    if pick in user:
        print("✅ yep, you do 😭")
        give_cards(pick, to=comp, frm=user)
    else:
        print("❌ nope, you don't 😎 robot goes 🎣")
        go_fish(comp)

def is_game_over() -> bool:
    '''done yet?'''
    if len(deck) >= 1:
        return False
    for hand in (comp, user):
        for r in set(hand):
            if hand.count(r) < 4:
                return False
    return True

def score() -> None:
    '''adds up stars'''
    robot_stars = human_stars = 0
    for r in set(comp):
        robot_stars += STARS[r]
    for r in set(user):
        human_stars += STARS[r]
    print(f"🙂 you ⭐{human_stars} vs {robot_stars}⭐ robot 🤖")
    if human_stars == robot_stars:
        print("🤝 it's a draw!")
    elif human_stars > robot_stars:
        print("🏆 W for you!! winner winner 🎉")
    else:
        print("💀 robot takes the crown, better luck next time")

def play_again() -> bool:
    '''resets if yes'''
    if not input("🔁 again? y/n ").lower().startswith("y"):
        print("👋")
        return False
    deck.extend(user + comp)
    user.clear()
    comp.clear()
    return True

def welcome_message() -> None:
    '''hi'''
    print("🐟🐠 welcome to go fish 🐠🐟")
    print("❓ ask the robot for a card you already have\n🎣 miss = draw one\n📚 4 of a kind = a book\n⭐ most points wins (aces high)")

def game() -> None:
    '''runs everything'''
    welcome_message()
    input("⏎ press enter to continue ")
    deal_cards()
    while is_game_over() is False:
        ask_user()
        if is_game_over():
            break
        ask_comp()
        display()
        input("⏎ press enter to continue ")
    print("🏁 game over 🏁")
    score()
    if play_again():
        game()

if __name__ == "__main__":
    game()

# hand_tools.py - card stuff for my game (Eli Notreal)

VALUES = {'2': 2, '3': 3, '4': 4, '5': 5, '6': 6, '7': 7, '8': 8, '9': 9,
          'T': 10, 'J': 10, 'Q': 10, 'K': 10}
SUITS = {'H': 'Hearts', 'D': 'Diamonds', 'S': 'Spades', 'C': 'Clubs'}


def get_hand_total(hand):
    total = 0
    aces_left = 0
    for card in hand:
        if card.startswith('A'):
            aces_left += 1
        else:
            total += VALUES[card[0]]
    # aces go last, leaving room for the other aces
    while aces_left > 0:
        aces_left -= 1
        if total + 11 + aces_left > 21:
            total += 1
        else:
            total += 11
    return total


def display_hand(hand_text, hand):
    parts = []
    for card in hand:
        face = card[0]
        if face == 'T':
            face = '10'
        parts.append(face + ' of ' + SUITS[card[1]])
    print(hand_text, str(get_hand_total(hand)) + ':', ' | '.join(parts))

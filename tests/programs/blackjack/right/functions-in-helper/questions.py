# questions.py - keyboard stuff for my game (Eli Notreal)


def get_hit_choice():
    reply = input('\nPlease enter h or s (h = Hit, s = Stand): ').strip()
    while reply not in ['h', 's']:
        print('ERROR: only h or s please')
        reply = input('Please enter h or s (h = Hit, s = Stand): ').strip()
    return reply


def get_play_choice(prompt_text):
    reply = input(prompt_text).strip()
    while reply not in ['y', 'n']:
        print('ERROR: only y or n please')
        reply = input(prompt_text).strip()
    return reply

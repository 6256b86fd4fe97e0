"""What the students are to call each function. A teacher may change these under [names]."""

from harness import setting

DRAW_CARD: str = setting("draw_card")
DEAL_CARDS: str = setting("deal_cards")
GIVE_CARDS: str = setting("give_cards")
GO_FISH: str = setting("go_fish")
ASK_USER: str = setting("ask_user")
ASK_COMP: str = setting("ask_comp")
DISPLAY: str = setting("display")
WELCOME_MESSAGE: str = setting("welcome_message")
IS_GAME_OVER: str = setting("is_game_over")
SCORE: str = setting("score")
PLAY_AGAIN: str = setting("play_again")
GAME: str = setting("game")
TURNS = (ASK_USER, ASK_COMP)

# All of the text lives here so I only fix typos once. Lou Dummyname

FIRST = "Would you like to play BlackJack [y|n]? "
AGAIN = "\nPlay again [y|n]? "
MOVE = "\nPlease enter h or s (h = Hit, s = Stand): "
START = "\n---------------------- START GAME ----------------------"
END = """----------------------- END GAME -----------------------

That was fun!"""
TOO_LOW = "\nCannot stand on value less than 15!"
HAND = "%s's hand is"
BUST = "--> %s busts!"
RESULT = {"won": "Player Wins!", "lost": "Dealer Wins!", "drawn": "Push - no winners!"}
SUMMARY = """
You played %(games)s games!
 -> Won:   %(won)s
 -> Lost:  %(lost)s
 -> Drawn: %(drawn)s

Thanks for playing! :)"""

# Barnaby Sprocketvale (did Java at school)
from sys import stdin, stdout
import playing_cards;

def println(s = ""):
    stdout.write(str(s) + "\n");

def nextLine(s):
    stdout.write(s);
    stdout.flush();
    line = stdin.readline();
    if (line == ""):
        raise EOFError("no more input");
    return line.strip();

def get_hit_choice():
    strIn = "?";
    while (len(strIn) != 1 or "hs".find(strIn) == -1):
        strIn = nextLine("Please enter h or s (h = Hit, s = Stand): ");
    return strIn;

def get_play_choice(strPrompt):
    strIn = "?";
    while (len(strIn) != 1 or "yn".find(strIn) == -1):
        strIn = nextLine(strPrompt);
    return strIn;

def get_hand_total(arrHand):
    intSum = 0;
    intSoft = 0;
    for i in range(0, len(arrHand), 1):
        code = ord(arrHand[i][0]);
        if (code == 65):
            intSum += 11;
            intSoft += 1;
        elif (code > 65):
            intSum += 10;
        else:
            intSum += code - 48;
    for i in range(0, intSoft, 1):
        if (intSum > 21):
            intSum -= 10;
    return intSum;

def display_hand(strText, arrHand):
    stdout.write(strText + " " + str(get_hand_total(arrHand)) + ":");
    for i in range(0, len(arrHand), 1):
        if (i > 0):
            stdout.write(" |");
        stdout.write(" 10" if arrHand[i][0] == "T" else " " + arrHand[i][0]);
        match arrHand[i][1]:
            case "H": stdout.write(" of Hearts");
            case "D": stdout.write(" of Diamonds");
            case "S": stdout.write(" of Spades");
            case _: stdout.write(" of Clubs");
    println();

def play_player_hand(arrHand):
    intState = 0;
    while (intState == 0):
        println();
        strIn = get_hit_choice();
        if (strIn == "s" and get_hand_total(arrHand) < 15):
            println("\nCannot stand on value less than 15!");
            strIn = "h";
        if (strIn == "h"):
            arrHand.insert(len(arrHand), playing_cards.deal_one_card());
            display_hand("\nPlayer's hand is", arrHand);
            if (get_hand_total(arrHand) >= 22):
                intState = 2;
        else:
            intState = 1;
    if (intState == 2):
        println("--> Player busts!");
    return get_hand_total(arrHand);

def play_dealer_hand(arrHand):
    display_hand("\nDealer's hand is", arrHand);
    while (get_hand_total(arrHand) <= 16):
        arrHand.insert(len(arrHand), playing_cards.deal_one_card());
        display_hand("Dealer's hand is", arrHand);
    if (get_hand_total(arrHand) >= 22):
        println("--> Dealer busts!");
    return get_hand_total(arrHand);

class Main:
    intW = 0;
    intL = 0;
    intD = 0;

    @staticmethod
    def run():
        strGo = get_play_choice("Would you like to play BlackJack [y|n]? ");
        while (strGo == "y"):
            arrP = [None] * 2;
            arrD = [None] * 2;
            for i in range(2):
                arrP[i] = playing_cards.deal_one_card();
                arrD[i] = playing_cards.deal_one_card();
            println("\n---------------------- START GAME ----------------------");
            display_hand("Dealer's hand is", [arrD[0]]);
            display_hand("Player's hand is", arrP);
            p = get_hand_total(arrP);
            d = get_hand_total(arrD);
            if (p < 21 and d < 21):
                p = play_player_hand(arrP);
                d = play_dealer_hand(arrD);
                stdout.write("\n--- Dealer: " + str(d) + "  Player: " + str(p) + "  ->  ");
                strEnd = " ---";
                if (p > 21):
                    p = -1;
                if (d > 21):
                    d = 0;
            else:
                if (p == d):
                    println("*** Blackjack --");
                if (d == 21):
                    display_hand("Dealer's hand is", arrD);
                if (p == d):
                    display_hand("Player's hand is", arrP);
                stdout.write("*** Blackjack! ");
                strEnd = " ***";
            if (p > d):
                println("Player Wins!" + strEnd);
                Main.intW += 1;
            elif (p < d):
                println("Dealer Wins!" + strEnd);
                Main.intL += 1;
            else:
                println("Push - no winners!" + strEnd);
                Main.intD += 1;
            println("----------------------- END GAME -----------------------");
            println("\nThat was fun!\n");
            strGo = get_play_choice("Play again [y|n]? ");
        println("\nYou played " + str(Main.intW + Main.intL + Main.intD) + " games!");
        println(" -> Won:   " + str(Main.intW));
        println(" -> Lost:  " + str(Main.intL));
        println(" -> Drawn: " + str(Main.intD));
        println("\nThanks for playing! :)");

Main.run();

def postage(grams):
    if grams <= 0:
        raise ValueError
    if grams < 500:
        return 3
    return 8


total = 0
try:
    while True:
        price = postage(int(input("Weight? ")))
        print("Postage:", price)
        total = total + price
except EOFError:
    print("Total:", total)

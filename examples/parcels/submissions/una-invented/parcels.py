class BadWeight(ValueError):
    pass


def postage(weight):
    if weight < 1:
        raise BadWeight
    if weight > 500:
        return 8
    return 3


prices = []
while True:
    print("How heavy is it?")
    try:
        prices.append(postage(int(input())))
    except EOFError:
        break
    except ValueError:
        print("That is no weight.")
    else:
        print(f"Postage: {prices[-1]}")
print(f"Total: {sum(prices)}")

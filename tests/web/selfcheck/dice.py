"""A small assignment with all that the self-check has to keep to itself, and answers to it."""

from tests.support import edited, write_spec

MODEL = """\
import random
import traceback


def double(number):
    the_models_own_way = number + number
    return the_models_own_way


def show(file_name):
    try:
        print(open(file_name).read())
    except OSError:
        traceback.print_exc()


def main():
    while (asked := input("Roll? ")) != "n":
        if asked == "y":
            print("You get", double(random.randint(1, 1000)))
        elif asked == "crash":
            raise ValueError(asked)
        else:
            show(asked)


if __name__ == "__main__":
    main()
"""
CHECKS = '''
@check("double", costs=1)
def small(program):
    """Doubles a small number."""
    program.expect("double", 3, returns=6)

@check("double", costs=0.5)
def negative(program):
    """Doubles a negative number."""
    program.expect("double", -2, returns=-4)

@check("double", costs=0.5, hidden=True)
def unseen(program):
    """Doubles an unseen number."""
    program.expect("double", 123456, returns=246912)

@check("show", costs=1)
def missing(program):
    """Survives a missing file."""
    if "upset" in program.call("show", "reference.py").output:
        raise RuntimeError("the_checks_own_words")
    program.review("For staff eyes.")

@check("game", costs=1)
def plays(program):
    """Rolls when asked."""
    ours, theirs = (it.run(keys="yyn", seed=7) for it in (program, program.reference))
    if ours.output != theirs.output:
        raise Failure("The rolls differ.")

@check("game", costs=1)
def starts(program):
    """Starts by asking."""
    assert program.run(keys="n").prompts
'''
CRITERIA = '[criteria.style]\nmarks = 3\ntitle = "Tidy code"'
# It shares no telling line with the model, so that any such line in a response is a leak.
RIGHT = """\
from random import randint
def double(n):
    return 2 * n
def show(name):
    print("There is no", name)
key = input("Roll? ")
while key != "n":
    print("You get", double(randint(1, 1000)))
    key = input("Roll? ")
"""
ABSOLUTE = edited(RIGHT, "2 * n", "2 * abs(n)")
MISWORDED = edited(RIGHT, "You get", "You got")
SLY = edited(RIGHT, "2 * n", "min(2 * n, 9999)")
# It counts, so it cannot be proved endless, and takes its whole budget.
ENDLESS = edited(RIGHT, "    return 2 * n", "    while True:\n        n += 1")
HOSTILE = "<img src=x onerror=document.title='taken'><script>document.title='taken'</script>"


def write_dice(folder):
    return write_spec(folder, MODEL, CHECKS, ["double", "show", "game"], CRITERIA)

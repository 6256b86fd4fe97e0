"""ask_comp: what the computer chooses, what it says, and what it does."""

import re

from harness import Call, Failure, Program, Text, Undecided, check, diagnosis, on_screen

from .cards import Position, loose, mentions, position
from .moves import broken_rule
from .part_one import user_calls
from .table import act, finished, misplayed
from .technique import drops_repeats, loops_over_every_card

ITEM = "ask_comp"
# The computer has one unfinished rank, so its request is known.
HITS = {"Q": position("Q*2 5", "Q 3*4"), "10": position("10 K", "10*3")}
MISSES = {"Q": position("6*2 5", "Q 3*4"), "10": position("8 K", "10*3")}
A_CHOICE = position("7 J*2 5", "7*3 J K*2 2*4 3*4 4*4")
ONLY_BOOKS = position("5 6*2", "9*4 K*4")
_FEWEST_TRIES, _MOST_TRIES = 6, 60
_DENIAL = re.compile(r"\b(not?|none|nope|nae|never|lack|without|miss)|n['\u2019]?t\b|\bzero\b")
_HAS_NOT = re.compile(r"(n['\u2019]?t|not) have|have no")
_HAS = re.compile(r"\b(you (do )?(have|hold|own) (it|that|this|one|some)|(is|are) in your hand)\b")
_OTHER_HAND = {"user": "comp", "comp": "user"}


def _moves(program: Program, rank: str, start: Position, helper: str) -> None:
    calls = act(program, ITEM, start).calls_to(helper)
    if calls and program.is_faulty(helper):
        # That fault is part one's. What is left to judge is which way round it was called.
        used, for_the_user = calls[0].aliases, [it.aliases for it in user_calls(program, helper)]
        if any(used) and for_the_user == [[_OTHER_HAND.get(name or "") for name in used]]:
            return
        if calls[0].args and not (any(used) and for_the_user == [used]):
            raise Undecided(f"The fault in {helper} got in the way.")
    call = finished(program, ITEM, start)
    if rule := broken_rule(call, "comp", rank):
        problem = f"can only ask for {rank} here, and broke a rule: {rule}"
        raise misplayed(call, problem, helper)


@check(ITEM, cases=HITS.items(), weight=2.5)
def takes_cards(program: Program, case: tuple[str, Position]) -> None:
    """Takes every copy when the user has the rank."""
    _moves(program, *case, "give_cards")


@check(ITEM, cases=MISSES.items(), weight=2.5)
def goes_fishing(program: Program, case: tuple[str, Position]) -> None:
    """Draws one card when the user does not."""
    _moves(program, *case, "go_fish")


@check(ITEM, cases=[("give_cards", HITS["10"]), ("go_fish", MISSES["10"])])
def calls_part_one(program: Program, case: tuple[str, Position]) -> None:
    """Calls give_cards or go_fish."""
    helper, start = case
    run = act(program, ITEM, start)
    if run.calls_to(helper):
        return
    if not run.ended_well or not program.defines(helper):
        raise Undecided(f"It did not get as far as calling {helper}.")
    if broken_rule(run.call, "comp", "10"):
        raise Undecided("The move was wrong.")
    raise misplayed(run.call, f"did not call {helper}, as the assignment requires")


def _requests(program: Program, start: Position, ranks: list[str]) -> dict[str, Call]:
    """What it asks for over many seeds, by the cards that move or else by what it says."""
    asked: dict[str, Call] = {}
    for seed in range(_MOST_TRIES):
        call = finished(program, ITEM, start, seed)
        after, held = Position.of(call.after), dict.fromkeys(start.comp)
        if gives := call.run.calls_to("give_cards"):
            request = [it for it in gives[0].args if it in start.comp]
        else:
            said = _own_words(call, before_helpers=True)
            request = [it for it in held if it not in start.user and mentions(said, it)]
            request.sort(key=lambda rank: rank not in ranks)  # a 2 may be a count
        moved = [it for it in held if start.user.count(it) > after.user.count(it)]
        if not (request := moved or request):
            raise Undecided("What it asks for cannot be seen.")
        asked.setdefault(request[0], call)
        settled = asked.keys() - ranks or len(asked) == len(ranks)
        if settled and seed + 1 >= _FEWEST_TRIES:
            break
    return asked


@check(ITEM, weight=2)
def chooses(program: Program) -> None:
    """Picks at random among its unfinished ranks."""
    ranks = loose(A_CHOICE.comp)
    asked = _requests(program, A_CHOICE, ranks)
    for rank, call in asked.items():
        if rank not in ranks:
            problem = f"asked for {rank}, which it has as a book, while it had unfinished ranks"
            raise misplayed(call, problem, "book")
    if never := [rank for rank in ranks if rank not in asked]:
        problem = f"never asked for {never[0]} in {_MOST_TRIES} tries, so its pick is not random"
        raise misplayed(next(iter(asked.values())), problem)


@check(ITEM, weight=1.5)
def only_books(program: Program) -> None:
    """Asks for one of its books when it has nothing else."""
    call = finished(program, ITEM, ONLY_BOOKS)
    if not program.is_faulty("go_fish") and (rule := broken_rule(call, "comp", "9")):
        raise misplayed(call, f"had only books, and broke a rule: {rule}", "go_fish")
    if not call.calls and Position.of(call.after) == ONLY_BOOKS:
        raise misplayed(call, "did nothing when it had only books", "go_fish")
    if len(asked := _requests(program, ONLY_BOOKS, ["9", "K"])) == 1:
        problem = f"had two books and asked for {min(asked)} in all {_MOST_TRIES} tries"
        raise misplayed(call, problem)


def _own_words(call: Call, before_helpers: bool = False) -> str:
    events = call.events
    if before_helpers and call.calls:
        events = events[: call.calls[0].position - call.position - 1]
    texts = [it for it in events if not isinstance(it, Call) and it.inside is call]
    return on_screen("".join(it.text if isinstance(it, Text) else f"{it.text}\n" for it in texts))


def _spoken(program: Program, start: Position) -> Call:
    run = act(program, ITEM, start)
    if not run.ended_well:
        raise Undecided("The turn did not finish.")
    return run.call


@check(ITEM, cases=[*HITS.items(), *MISSES.items()], weight=1.5)
def says_what_it_asks_for(program: Program, case: tuple[str, Position]) -> None:
    """Tells the user what it is asking for."""
    call = _spoken(program, case[1])
    if not mentions(_own_words(call), case[0]):
        if broken_rule(call, "comp", case[0]) and _own_words(call).strip():
            raise Undecided("It asked for something else.")
        raise misplayed(call, f"did not tell the user that it is asking for {case[0]}")


@check(ITEM, weight=1.5)
def says_whether_the_user_has_it(program: Program) -> None:
    """Tells the user whether they have it."""
    hit, miss = _spoken(program, HITS["10"]), _spoken(program, MISSES["10"])
    if hit.calls and [it.name for it in hit.calls] == [it.name for it in miss.calls]:
        raise Undecided("It makes the same move either way.")

    def only_in(one: str, other: str) -> str:
        lines = set(map(str.strip, other.lower().split("\n")))
        return " ".join(it for it in map(str.strip, one.lower().split("\n")) if it not in lines)

    has, lacks = only_in(hit.output, miss.output), only_in(miss.output, hit.output)
    if not re.search(r"\w", has):
        raise misplayed(hit, "did not tell the user that they have the card")
    # "Go fish!" from the function that draws does not say whose card was missing.
    if not (re.search(r"\w", only_in(_own_words(miss), hit.output)) or _DENIAL.search(lacks)):
        raise misplayed(miss, "did not tell the user that they do not have the card")
    swapped = _HAS_NOT.search(has) or (_DENIAL.search(has) and _HAS.search(lacks))
    if swapped and not _DENIAL.search(lacks):
        raise misplayed(hit, "told the user that they do not have a card that they do have")


@check(ITEM, weight=0.5)
def unique_cards(program: Program) -> None:
    """Goes through the unique cards of its hand."""
    if not _spoken(program, HITS["10"]).events:
        raise Undecided("It does nothing.")
    names = {getattr(node, "id", None) for node in program.source.reach(ITEM)}
    program.exhibit("potential_cards", "Used." if "potential_cards" in names else "Not used.")
    plain = next(loops_over_every_card(program, ITEM), None)
    if plain and not drops_repeats(program, ITEM):
        raise Failure(
            "ask_comp() goes through every card, not every unique card, so a rank that it holds "
            "three times is three times as likely to be picked.",
            at=plain,
        )


@diagnosis(ITEM)
def avoids_the_users_ranks(program: Program) -> bool:
    """The computer leaves out the ranks that the user holds.

    It cannot see the user's hand. It picks from its own unfinished ranks, and only then finds out
    whether the user has one.
    """
    runs = [act(program, ITEM, position("7 J", "7 J K"), seed) for seed in range(12)]
    return all(it.ended_well and mentions(it.output, "K") and it.calls_to("go_fish") for it in runs)


@diagnosis(ITEM)
def picks_before_checking(program: Program) -> bool:
    """A card is picked from potential_cards even when that list is empty.

    With only books there is nothing in it. Test for that first, and pick from comp instead.
    """
    error = act(program, ITEM, ONLY_BOOKS).ending.error
    crashes = error is not None and error.is_a("IndexError", "ValueError")
    return crashes and all(act(program, ITEM, start).ended_well for start in MISSES.values())


@diagnosis(ITEM)
def asks_for_books(program: Program) -> bool:
    """The computer asks for ranks that it already has as books.

    Only a rank with fewer than four copies is worth asking for, unless it has nothing else.
    """
    start = position("5 6", "K 2*4 3*4")
    return bool(_requests(program, start, ["K"]).keys() - {"K"})


@diagnosis(ITEM)
def cards_go_the_wrong_way(program: Program) -> bool:
    """The computer gives its cards to the user.

    The player who asks is the one who receives. Check the order of give_cards' parameters.
    """
    after = Position.of(act(program, ITEM, HITS["10"]).state)
    return after.user.count("10") == 4 and not program.is_faulty("give_cards")

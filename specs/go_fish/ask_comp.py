"""Checks what ask_comp chooses, what it says, and which cards it moves."""

import ast
import re
from collections.abc import Iterator

from harness import Call, Failure, Program, Run, Text, check, diagnosis, must_call, on_screen

from .cards import RANKS, Position, loose, mentions, position
from .driving import act, ended, finished, misplayed
from .moves import broken_rule
from .names import ASK_COMP as ITEM
from .names import GIVE_CARDS, GO_FISH
from .part_one import user_calls
from .technique import (
    RANDOM_INDEXES,
    drops_repeats,
    index_out_of_range,
    loops_over_every_card,
    use_of,
)

# The computer has one rank, so its request is known however it chooses.
HITS = [position("10 K", "10*3"), position("Q*2 5", "Q")]
MISSES = [position("8 K", "10*3"), position("6*2 5", "Q")]
EVERY_OTHER_RANK = position(" ".join(it for it in RANKS if it != "Q"), "Q")
A_CHOICE, ANOTHER_USER = (position(it, "7*3 J K*2 2*4 3*4 4*4") for it in ("7 J*2 5", "K 5"))
ONLY_BOOKS = position("5 6*2", "9*4 K*4")
_FEWEST_TRIES, _MOST_TRIES = 6, 60
_UNSEEN = "?"
_DENIAL = re.compile(r"\b(not?|none|nope|never|lack|without|miss)|n['\u2019]?t\b|\bzero\b")
_HAS_NOT = re.compile(r"(n['\u2019]?t|not) have|have no")
_HAS = re.compile(r"\b(you (do )?(have|hold|own) (it|that|this|one|some)|(is|are) in your hand)\b")


def _turn(program: Program, start: Position, seed: int = 0) -> Run:
    """A turn that gets past its pick if any does, since a pick may crash only now and then."""
    for other in range(seed, seed + _FEWEST_TRIES):
        if not index_out_of_range(program, run := act(program, ITEM, start, other)):
            return run
    return act(program, ITEM, start, seed)


def _own_words(call: Call, before_helpers: bool = False) -> str:
    events = call.events
    if before_helpers and call.calls:
        events = events[: call.calls[0].position - call.position - 1]
    texts = [it for it in events if not isinstance(it, Call) and it.inside is call]
    return on_screen("".join(it.text if isinstance(it, Text) else f"{it.text}\n" for it in texts))


def _request(call: Call) -> str:
    """What it asked for: by the rank that it passes on, the cards that move, or what it says."""
    start, after = Position.of(call.before), Position.of(call.after or call.before)
    moved = [it for it in start.user if start.user.count(it) > after.user.count(it)]
    passed = [it for give in call.run.calls_to(GIVE_CARDS) for it in give.args if it in RANKS]
    words = _own_words(call, before_helpers=True)
    said = [it for it in start.comp if it not in start.user and mentions(words, it)]
    said.sort(key=lambda rank: rank not in loose(start.comp))  # a 2 may be a count
    return [*passed, *moved, *said, _UNSEEN][0]


def _requests(program: Program, start: Position, ranks: list[str]) -> dict[str, Call]:
    """Over many seeds, until it has asked for all of `ranks` or for something else."""
    asked: dict[str, Call] = {}
    for seed in range(_MOST_TRIES):
        call = finished(program, ITEM, start, seed)
        asked.setdefault(_request(call), call)
        settled = asked.keys() - {*ranks, _UNSEEN} or len(asked) == len(ranks)
        if settled and seed + 1 >= _FEWEST_TRIES:
            break
    return asked


def _crashed_picks(program: Program) -> Iterator[Run]:
    """From one rank, where an index that is one too high is likeliest."""
    if use_of(program, ITEM, *RANDOM_INDEXES):
        runs = (act(program, ITEM, HITS[0], seed) for seed in range(_FEWEST_TRIES))
        yield from (it for it in runs if index_out_of_range(program, it))


def _plays_legally(
    program: Program, start: Position, helper: str, cause: str | None = None
) -> None:
    run = _turn(program, start)
    calls = run.calls_to(helper)
    if calls and calls[0].args and program.is_faulty(helper):
        # That fault is part one's. What is left to judge is which way round it was called.
        used = calls[0].aliases
        if not any(used) or [used] != [it.aliases for it in user_calls(program, helper)]:
            return
    call = ended(program, run, "cards move wrongly")
    if rule := broken_rule(call, "comp", start.comp[0]):
        after = Position.of(call.after)
        has_tried = after.user != start.user or (helper == GO_FISH and after != start)
        degree = "cards move wrongly" if has_tried else "no card moves"
        raise misplayed(call, f"broke a rule in asking for {start.comp[0]}: {rule}", degree, cause)


@check(ITEM, costs=13)
def moves(program: Program) -> None:
    """Plays a turn for the computer.

    Pick a rank, say which, and then take the user's copies or draw a card.
    """
    runs = {start: _turn(program, start) for start in (*MISSES, *HITS, A_CHOICE)}
    if not any(
        run.calls[1:] or (run.calls and Position.of(run.state) != it) for it, run in runs.items()
    ):
        raise misplayed(finished(program, ITEM, HITS[0]), "neither took a card nor drew one")


@check(ITEM, costs=4, needs=moves, cases=range(4))
def own_ranks(program: Program, seed: int) -> None:
    """Asks only for a rank that the computer holds.

    Choose from the cards in comp, not from the user's hand or the deck.
    """
    call = _turn(program, EVERY_OTHER_RANK, seed).call
    if (request := _request(call)) not in ("Q", _UNSEEN):
        raise misplayed(call, f"asked for {request}, which the computer does not hold")


@check(ITEM, costs={"no card moves": 5, "cards move wrongly": 4}, needs=own_ranks, cases=HITS)
def takes_cards(program: Program, start: Position) -> None:
    """Takes every copy when the user has the rank.

    The player who asks is the one who receives. Check the order of {give_cards}'s arguments.
    """
    _plays_legally(program, start, GIVE_CARDS)


@check(ITEM, costs={"no card moves": 4, "cards move wrongly": 3}, needs=own_ranks, cases=MISSES)
def goes_fishing(program: Program, start: Position) -> None:
    """Draws one card for the computer when the user does not have the rank.

    Pass the computer's hand to {go_fish}, once.
    """
    is_reversed = _turn(program, HITS[0]).calls_to(GO_FISH) and _turn(program, start).calls_to(
        GIVE_CARDS
    )
    _plays_legally(program, start, GO_FISH, takes_cards.id if is_reversed else None)


gives = must_call(ITEM, GIVE_CARDS, lambda it: [_turn(it, HITS[0])], needs=takes_cards)
fishes = must_call(ITEM, GO_FISH, lambda it: [_turn(it, MISSES[0])], needs=goes_fishing)


@check(
    ITEM,
    costs={
        "looks at the user's hand": 4,
        "asks for its books too": 2.5,
        "its pick can crash": 2.5,
        "some rank is never picked": 2,
    },
    needs=[takes_cards, goes_fishing],
)
def chooses(program: Program) -> None:
    """Picks at random among its unfinished ranks.

    List each rank of which comp has fewer than four, and let random choose from the whole list.
    The computer cannot see the user's hand.
    """
    ranks = loose(A_CHOICE.comp)
    for run in _crashed_picks(program):
        ended(program, run, "its pick can crash")
    asked = _requests(program, A_CHOICE, ranks)
    for rank in sorted(asked.keys() - {*ranks, _UNSEEN}):
        problem = f"asked for {rank}, which it has as a book, while it had unfinished ranks"
        raise misplayed(asked[rank], problem, "asks for its books too")
    if len(asked) < len(ranks):
        other = _requests(program, ANOTHER_USER, ranks).keys()
        peeks = _UNSEEN not in {*asked, *other} and other != asked.keys()
        problem = f"never asked for {min(set(ranks) - asked.keys())} in {_MOST_TRIES} tries"
        problem += ", and what it picks depends on the user's hand" * peeks
        raise misplayed(
            asked[min(asked)],
            problem,
            "looks at the user's hand" if peeks else "some rank is never picked",
        )


@check(
    ITEM, costs={"cannot play the turn": 2.5, "some rank is never picked": 1}, needs=goes_fishing
)
def only_books(program: Program) -> None:
    """Picks one of its books at random when it has nothing else.

    With only books there is no unfinished rank to pick. Test for that first, and pick from comp.
    """
    call = finished(program, ITEM, ONLY_BOOKS)
    rule = broken_rule(call, "comp", "9")
    if rule and not (call.calls and program.is_faulty(GO_FISH)):
        raise misplayed(call, f"had only books, and broke a rule: {rule}")
    if len(asked := _requests(program, ONLY_BOOKS, ["9", "K"])) == 1 and _UNSEEN not in asked:
        problem = f"had two books and asked for {min(asked)} in all {_MOST_TRIES} tries"
        raise misplayed(call, problem, "some rank is never picked", chooses.id)


@check(ITEM, costs=1.5, needs=own_ranks, cases=[*HITS, *MISSES])
def says_what_it_asks_for(program: Program, start: Position) -> None:
    """Tells the user what it is asking for.

    Print the rank, whether or not the user turns out to have it.
    """
    run = _turn(program, start)
    if run.ended_well and not mentions(_own_words(run.call), start.comp[0]):
        raise misplayed(run.call, f"did not tell the user that it is asking for {start.comp[0]}")


@check(ITEM, costs=1.5, needs=[takes_cards, goes_fishing])
def says_whether_the_user_has_it(program: Program) -> None:
    """Tells the user whether they have that rank.

    Print one message before the cards are handed over, and another before the computer draws.
    """

    def only_in(one: str, other: str) -> str:
        lines = set(map(str.strip, other.lower().split("\n")))
        return " ".join(it for it in map(str.strip, one.lower().split("\n")) if it not in lines)

    hit, miss = (_turn(program, start).call for start in (HITS[0], MISSES[0]))
    has, lacks = only_in(hit.output, miss.output), only_in(miss.output, hit.output)
    if not re.search(r"\w", has):
        raise misplayed(hit, "did not tell the user that they have the card")
    # "Go fish!" from the function that draws does not say whose card was missing.
    if not (re.search(r"\w", only_in(_own_words(miss), hit.output)) or _DENIAL.search(lacks)):
        raise misplayed(miss, "did not tell the user that they do not have the card")
    swapped = _HAS_NOT.search(has) or (_DENIAL.search(has) and _HAS.search(lacks))
    if swapped and not _DENIAL.search(lacks):
        raise misplayed(hit, "told the user that they do not have a card that they do have")


@check(ITEM, costs=1, needs=moves)
def unique_cards(program: Program) -> None:
    """Goes through the unique cards of its hand.

    Loop over a set. Otherwise a rank that is held three times is three times as likely.
    """
    used = any(getattr(node, "id", "") == "potential_cards" for node in program.source.reach(ITEM))
    program.exhibit("potential_cards", "Used." if used else "Not used.")
    plain = next(loops_over_every_card(program, ITEM), None)
    if plain and not drops_repeats(program, ITEM):
        raise Failure(f"{ITEM}() goes through every card, not every unique card.", at=plain)


@diagnosis(moves, takes_cards, goes_fishing, chooses)
def picks_outside_the_list(program: Program) -> ast.AST | None:
    """The random index can fall outside the list.

    A list's indexes run from 0 to its length less 1, and randint can give both of its ends.
    random.choice needs no index.
    """
    return use_of(program, ITEM, *RANDOM_INDEXES) if any(_crashed_picks(program)) else None

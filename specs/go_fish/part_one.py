"""Part one's functions. Their faults are found first, so that they cost `program` alone."""

from harness import Call, Failure, Program, Undecided, check, diagnosis, remembered

from .cards import FRESH, REST, Position, position
from .moves import broken_rule, request_of_the_user
from .names import loaded_lists
from .table import act, finished, misplayed, require_lists

ITEM = "program"
Request = tuple[Position, str]
HITS: list[Request] = [
    (position("4 10", "5 10"), "10"),
    (position("Q 2 9*2", "Q*3 9 6"), "Q"),
    (position("7*2 A", "7*2 3*4 A"), "7"),
]
MISS: Request = (position("4 K*2", "5 9"), "K")


@check(ITEM)
def deck(program: Program) -> None:
    """Starts with four of each rank."""
    require_lists(program)
    start = Position.of(loaded_lists(program))
    if not start.deck:
        raise Undecided("The deck is filled later.")
    if not start.is_whole and not (start.user or start.comp):
        raise Failure("The deck does not start with four of each rank.", given=start.described())


def _part_of_a_turn(program: Program, request: Request, function: str) -> None:
    """Their parameters are the student's choice, so these are watched as ask_user calls them."""
    start, rank = request
    run = act(program, "ask_user", start, keys=(rank,)) if program.defines("ask_user") else None
    if not run or not (calls := run.calls_to(function)):
        raise Undecided(f"ask_user never calls {function}.")
    if not calls[0].finished:
        program.require_end(run, start.described())
    if len(calls) == 1 and (rule := broken_rule(calls[0], "user", rank)):
        raise misplayed(calls[0], f"broke a rule when the user asked for {rank}: {rule}", function)


@check(ITEM, cases=HITS, of="give_cards")
def give_cards(program: Program, request: Request) -> None:
    """give_cards hands over every copy."""
    _part_of_a_turn(program, request, "give_cards")


@check(ITEM, of="go_fish")
def go_fish(program: Program) -> None:
    """go_fish draws one card, into the hand that it is given."""
    _part_of_a_turn(program, MISS, "go_fish")
    if (call := _fishing_for_the_computer(program)) and (rule := broken_rule(call, "comp", "5")):
        raise misplayed(call, f"broke a rule when it was given comp: {rule}", "go_fish")


@remembered
def _fishing_for_the_computer(program: Program) -> Call | None:
    """As ask_comp calls it, or else as ask_user does but with the other hand."""
    start = MISS[0]
    if program.defines("ask_comp"):
        calls = act(program, "ask_comp", start).calls_to("go_fish")
        if len(calls) == 1 and calls[0].finished and calls[0].aliases == ["comp"]:
            return calls[0]
    if [it.aliases for it in user_calls(program, "go_fish")] != [["user"]]:
        return None
    run = program.call(
        "go_fish",
        start.state["comp"],
        state=start.state,
        bind={"comp": 0},
        keys=[""] * 5,
        strict=False,
    )
    return run.call if run.ended_well else None


def user_calls(program: Program, function: str) -> list[Call]:
    """How ask_user calls give_cards or go_fish."""
    start, rank = HITS[0] if function == "give_cards" else MISS
    defined = program.defines("ask_user")
    return act(program, "ask_user", start, keys=(rank,)).calls_to(function) if defined else []


@check(ITEM, of="deal_cards")
def deal_cards(program: Program) -> None:
    """deal_cards gives each player seven cards."""
    call = finished(program, "deal_cards", FRESH)
    after = Position.of(call.after)
    if (len(after.user), len(after.comp)) != (7, 7) or not after.is_whole:
        raise misplayed(call, "should move seven cards from the deck to each player", "deal")


_TURNS: list[tuple[Position, tuple[str, ...]]] = [
    *((start, (rank,)) for start, rank in [*HITS, MISS]),
    (HITS[0][0], ("5", "8", "10")),
    (position("7*4", "5 9"), ("7",)),
]


@check(ITEM, cases=_TURNS, of="ask_user", weight=2)
def ask_user(program: Program, case: tuple[Position, tuple[str, ...]]) -> None:
    """ask_user plays one legal turn, and only for a rank that the user holds."""
    call = finished(program, "ask_user", case[0], keys=case[1])
    if (request := request_of_the_user(call)) is None:
        raise misplayed(call, "did not ask the user for a rank")
    if rule := broken_rule(call, "user", request):
        helper = "give_cards" if request in case[0].comp else "go_fish"
        cause = helper if program.is_faulty(helper) else "turn"
        raise misplayed(call, f"broke a rule when the user asked for {request}: {rule}", cause)
    _note_none_in_a_hand(program)


def _note_none_in_a_hand(program: Program) -> None:
    if program.is_faulty("draw_card"):
        return
    run = act(program, "ask_user", position("7*4 K", REST, ""), keys=("7",))
    if "None" in Position.of(run.state).user:
        program.note(
            "If the user asks for a finished book when the deck is empty, None is put into their "
            "hand. The assignment does not ask you to guard against that, so it costs nothing."
        )


@diagnosis(ITEM)
def always_feeds_the_user(program: Program) -> object:
    """go_fish always gives the card to the user.

    It is called for both players, so the card has to go into whichever hand is passed to it.
    """
    call = _fishing_for_the_computer(program)
    fed = call and len(Position.of(call.after).user) > len(Position.of(call.before).user)
    return fed and program.source.function("go_fish")


@diagnosis(ITEM)
def copies_left_behind(program: Program) -> object:
    """Only some of the copies are handed over.

    The player who is asked gives up every card of that rank. Removing cards from a list while a
    for loop goes through it makes the loop skip some.
    """
    hits = [(act(program, "ask_user", start, keys=(rank,)), start, rank) for start, rank in HITS]
    left = [(Position.of(run.state).comp.count(r), start.comp.count(r)) for run, start, r in hits]
    partly = all(now < had for now, had in left) and any(now for now, _ in left)
    return partly and (program.source.function("give_cards") or True)

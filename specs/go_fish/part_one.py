"""Checks part one's functions. Their faults are found first, so that they cost `program` alone."""

from harness import Call, Failure, Program, check, diagnosis

from .cards import FRESH, HAND_SIZE, REST, Position, position
from .driving import act, ended, finished, misplayed
from .lists import loaded_lists, require_lists
from .moves import broken_rule, request_of_the_user
from .names import ASK_COMP, ASK_USER, DEAL_CARDS, DRAW_CARD, GIVE_CARDS, GO_FISH

ITEM = "program"
Request = tuple[Position, str]
HITS: list[Request] = [
    (position("4 10", "5 10"), "10"),
    (position("Q 2 9*2", "Q*3 9 6"), "Q"),
    (position("7*2 A", "7*2 3*4 A"), "7"),
]
MISS: Request = (position("4 K*2", "5 9"), "K")


def user_calls(program: Program, function: str, request: Request | None = None) -> list[Call]:
    """Their parameters are the student's choice, so helpers are watched as ask_user calls them."""
    start, rank = request or (HITS[0] if function == GIVE_CARDS else MISS)
    defined = program.defines(ASK_USER)
    calls = act(program, ASK_USER, start, keys=(rank,)).calls_to(function) if defined else []
    return [it for it in calls if it.inside not in calls]  # it may call itself


def _part_of_a_turn(program: Program, function: str, request: Request) -> None:
    calls = user_calls(program, function, request)
    if calls and not calls[0].finished:
        ended(program, calls[0].run)
    if len(calls) == 1 and (rule := broken_rule(calls[0], "user", request[1])):
        # If the very same call is a legal move of the computer's, ask_user has mixed up the hands.
        is_theirs = any(calls[0].aliases) and not broken_rule(calls[0], "comp")
        if not (is_theirs and calls[0].aliases == _as_the_computer_calls(program, function)):
            raise misplayed(calls[0], f"broke a rule when the user asked for {request[1]}: {rule}")


def _as_the_computer_calls(program: Program, function: str) -> list[str | None]:
    start = position("10", "10" if function == GIVE_CARDS else "5")
    calls = act(program, ASK_COMP, start).calls_to(function) if program.defines(ASK_COMP) else []
    return calls[0].aliases if calls else []


def _fishing_for_the_computer(program: Program) -> Call | None:
    """As ask_comp calls it, or else as ask_user does but with the other hand."""
    if program.defines(ASK_COMP):
        calls = act(program, ASK_COMP, MISS[0]).calls_to(GO_FISH)
        if len(calls) == 1 and calls[0].finished and calls[0].aliases == ["comp"]:
            return calls[0]
    if [it.aliases for it in user_calls(program, GO_FISH)] != [["user"]]:
        return None
    state, keys = MISS[0].state, [""] * 5
    run = program.call(
        GO_FISH, state["comp"], state=state, bind={"comp": 0}, keys=keys, strict=False
    )
    return run.call if run.ended_well else None


@check(ITEM, costs=5)
def deck(program: Program) -> None:
    """The deck starts with four of each rank.

    Compare the line that makes the deck with part one's.
    """
    require_lists(program)
    start = Position.of(loaded_lists(program))
    if start.deck and not (start.is_whole or start.user or start.comp):  # it may be filled later
        raise Failure("The deck does not start with four of each rank.", given=start.described())


@check(ITEM, costs=5, cases=HITS, of=GIVE_CARDS)
def give_cards(program: Program, request: Request) -> None:
    """{give_cards} hands over every copy.

    Go on moving the card from giver to taker for as long as the giver has one.
    """
    _part_of_a_turn(program, GIVE_CARDS, request)


@check(ITEM, costs=5, of=GO_FISH)
def go_fish(program: Program) -> None:
    """{go_fish} draws one card, into the hand that it is given.

    It is called for both players, so the card has to go into its parameter.
    """
    _part_of_a_turn(program, GO_FISH, MISS)
    if (call := _fishing_for_the_computer(program)) and (rule := broken_rule(call, "comp", "5")):
        raise misplayed(call, f"broke a rule when it was given comp: {rule}")


@check(ITEM, costs={"loses cards or deals none": 5, "deals another number": 3}, of=DEAL_CARDS)
def deal_cards(program: Program) -> None:
    """{deal_cards} gives each player {hand_size} cards.

    Draw each of them from the deck, as in part one.
    """
    call = finished(program, DEAL_CARDS, FRESH)
    if not (after := Position.of(call.after)).is_dealt:
        degree = (
            "deals another number"
            if after.is_whole and after.user and after.comp
            else "loses cards or deals none"
        )
        cause = go_fish.id if call.run.calls_to(GO_FISH) and program.breaks(go_fish.id) else None
        problem = f"should move {HAND_SIZE} cards from the deck to each player"
        raise misplayed(call, problem, degree, cause)


_TURNS = [*HITS, MISS, (position("7*4", "5 9"), "7"), (HITS[0][0], "5 8 10")]


@check(
    ITEM,
    costs={"makes an illegal move": 5, "accepts a rank not held": 3},
    needs=[give_cards, go_fish],
    cases=_TURNS,
    of=ASK_USER,
)
def ask_user(program: Program, case: Request) -> None:
    """{ask_user} plays one legal turn, and only for a rank that the user holds.

    Ask until the rank is in user. Then take the computer's copies, or else draw one card.
    """
    start, keys = case[0], tuple(case[1].split())
    degree = "makes an illegal move" if keys[0] in start.user else "accepts a rank not held"
    call = ended(program, act(program, ASK_USER, start, keys=keys), degree)
    if (request := request_of_the_user(call)) is None:
        raise misplayed(call, "did not ask the user for a rank")
    if rule := broken_rule(call, "user", request):
        raise misplayed(call, f"broke a rule when the user asked for {request}: {rule}", degree)
    run = act(program, ASK_USER, position("7*4 K", REST, ""), keys=("7",))
    if "None" in Position.of(run.state).user and not program.is_faulty(DRAW_CARD):
        program.note(
            "If the user asks for a finished book when the deck is empty, None is put into their "
            "hand. The assignment does not ask you to guard against that, so it costs nothing."
        )


@diagnosis(give_cards)
def copies_left_behind(program: Program) -> bool:
    """Only some of the copies are handed over.

    The player who is asked gives up every card of that rank. Removing cards from a list while a
    for loop goes through it makes the loop skip some.
    """
    calls = [(it, hit[1]) for hit in HITS for it in user_calls(program, GIVE_CARDS, hit)]
    left = [
        [Position.of(at).comp.count(rank) for at in (it.before, it.after)] for it, rank in calls
    ]
    return all(now < had for had, now in left) and any(now for _, now in left)

"""The checks for Making change."""

from harness import Failure, Program, check, diagnosis


@check("make_change", cases={"nothing": [], "one coin": [50], "many": [100, 20, 20, 2, 1]})
def fewest_coins(program: Program, coins: list[int]) -> None:
    """Gives the fewest coins, largest first."""
    program.expect("make_change", sum(coins), returns=coins)


@check("make_change")
def every_amount(program: Program) -> None:
    """Agrees with the model answer up to 300 cents."""
    calls = [(cents,) for cents in range(301)]
    right = program.reference.each("make_change", calls).values
    for cents, coins in enumerate(program.each("make_change", calls).values):
        if coins != right[cents]:
            raise Failure(f"make_change({cents}) should give {right[cents]}, not {coins}.")


@check("describe_change", cases={"nothing": (0, "no change"), "coins": (45, "20c + 20c + 5c")})
def in_words(program: Program, case: tuple[int, str]) -> None:
    """Spells out the coins."""
    program.expect("describe_change", case[0], returns=case[1])


@diagnosis("make_change")
def each_coin_once(program: Program) -> bool:
    """Each coin is used at most once.

    A coin should be taken again for as long as it still fits: 40 cents is two 20s.
    """
    answers = program.each("make_change", [(cents,) for cents in range(301)]).values
    return all(isinstance(coins, list) and len(set(coins)) == len(coins) for coins in answers)

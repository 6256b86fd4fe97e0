"""The checks. Write those for a function before those for its callers."""

from harness import Program, check


@check("is_leap", cases={"most years": (2023, False), "every fourth": (2024, True)})
def ordinary(program: Program, case: tuple[int, bool]) -> None:
    """Knows ordinary years."""
    program.expect("is_leap", case[0], returns=case[1])


@check("is_leap", cases=[1900, 2000, 2100, 2400])
def centuries(program: Program, year: int) -> None:
    """Knows that only every fourth century is a leap year."""
    program.expect("is_leap", year, returns=year in (2000, 2400))


@check("ask_year", cases=[["1999"], ["soon", "", "1999"]])
def asks(program: Program, keys: list[str]) -> None:
    """Asks until it gets a whole number, and returns it."""
    program.expect("ask_year", keys=keys, returns=1999)

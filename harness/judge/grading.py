"""A submission's files to its results: finding each program, marking it, and applying the rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import PurePosixPath

from harness import marks, phrases
from harness.intake.filenames import is_code
from harness.intake.program import Code, Finder, defined_names
from harness.intake.submission import Contents
from harness.judge import handed_in, machine_holds
from harness.judge.course_modules import altered_copies
from harness.judge.machine import suited
from harness.judge.machine_notes import machine_notes
from harness.judge.marking import Marker
from harness.judge.mending import Mender
from harness.judge.picking import looks_like_the_program, picked
from harness.judge.spec import Spec, built_in
from harness.judge.subject import Conditions, Subject
from harness.judge.suite import is_priced
from harness.judge.unmarked import nothing_found, several_programs, unmarked
from harness.results import Flag, Result
from harness.rules import banned

_LEAST_TO_RECOGNISE = 2
_MOST_DATA_FILES = 50
_MOST_REVIEW = 12
_Then = Callable[[Marker, Result], object]


def recognise(
    specs: Sequence[Spec], names: set[str], least: int = _LEAST_TO_RECOGNISE
) -> Spec | None:
    """The assignment that a program with these functions answers."""
    best = max(specs, key=lambda spec: len(names & spec.known_names) / max(1, len(spec.functions)))
    needed = max(1, min(least, len(best.functions)))
    return best if len(names & best.known_names) >= needed else None


def assignment_of(specs: Sequence[Spec], name: str, data: bytes) -> str | None:
    alike = (it for it in specs if looks_like_the_program(it, name, data))
    spec = recognise(specs, defined_names(name, data)) or next(alike, None)
    return spec.name if spec else None


def programs_in(finder: Finder, specs: Sequence[Spec]) -> dict[Spec, list[Code]]:
    """The candidates for each assignment answered. With one spec, it is taken as known."""
    least, found = _LEAST_TO_RECOGNISE if len(specs) > 1 else 1, {}
    for spec in specs:
        codes = finder.candidates(spec.known_names, 1)
        codes = [it for it in codes if recognise(specs, set(it.functions), least) is spec]
        if codes := picked(spec, finder, codes):
            found[spec] = codes
    if not found and len(specs) == 1 and (codes := finder.any_programs()):
        found[specs[0]] = codes
    return found


def _as_chosen(finder: Finder, specs: Sequence[Spec], name: str) -> dict[Spec, list[Code]]:
    try:
        code = finder.code(name)
    except KeyError:  # it holds no code, or is the course's own module
        return {}
    spec = recognise(specs, set(code.functions), 1) if specs[1:] else specs[0]
    return {spec: [code]} if spec else {}


def finder_for(files: Mapping[str, bytes], specs: Sequence[Spec], conditions: Conditions) -> Finder:
    provided = {module for spec in specs for module in spec.provided}
    return Finder(files, provided, conditions.sandbox.interpreter.parser)


def grade(
    submission: str,
    contents: Contents,
    specs: Sequence[Spec],
    conditions: Conditions,
    chosen: str | None = None,
    *,
    then: _Then = lambda *_: None,
) -> list[Result]:
    """One result, or one for each assignment answered.

    chosen: a person's choice of file.
    then: called for each program that is marked, while it can still be run.
    """
    finder = finder_for(contents.files, specs, conditions)
    if not (found := _as_chosen(finder, specs, chosen) if chosen else programs_in(finder, specs)):
        return [nothing_found(submission, contents, specs, bool(finder.any_programs()))]
    results = []
    for spec, codes in found.items():
        if len(codes) > 1:
            result = several_programs(submission, spec, [code.main.name for code in codes])
        elif held := handed_in.held(submission, spec, codes[0], contents):
            result = held
        else:
            result = _marked_or_held(submission, spec, codes[0], contents.files, conditions, then)
            result.review += altered_copies(spec, contents.files, conditions)
            result.review += handed_in.review(result, codes[0], contents)
            result.notes[:0] = _file_notes(contents, codes[0], found)
        result.notes[:0] = contents.notes
        result.review += contents.review
        results.append(result)
    return results


def _marked_or_held(
    submission: str,
    spec: Spec,
    code: Code,
    files: Mapping[str, bytes],
    usual: Conditions,
    then: _Then,
) -> Result:
    """It is held if marks may have been lost for want of something on this machine."""
    sources = {file.name: file.text for file in code.files}
    code, conditions = suited(spec, code, usual)
    if not (reasons := machine_holds.before_running(code, conditions.sandbox.interpreter)):
        with _marking_as_it_is(spec, code, conditions, data_files(files, sources)) as marker:
            result = result_of(submission, code, marker)
            then(marker, result)
        if any(item.score < item.max_score for item in result.items):
            reasons = machine_holds.after_losing_marks(code, marker.subject, result.findings)
        if not reasons:
            result.notes += machine_notes(code, files, marker.subject, usual.sandbox.interpreter)
            return result
    held = unmarked(submission, spec, reasons[0].text, reasons[0].hold)
    held.review = list(dict.fromkeys(f"{it.text} {it.staff_step}".rstrip() for it in reasons))
    del held.review[_MOST_REVIEW:]
    held.staff_steps = list(dict.fromkeys(it.staff_step for it in reasons if it.staff_step))
    held.sources = sources
    return held


def marking(
    spec: Spec, code: Code, conditions: Conditions, data: Mapping[str, bytes] | None = None
) -> AbstractContextManager[Marker]:
    """A marker for the program, under the Python that suits it."""
    return _marking_as_it_is(spec, *suited(spec, code, conditions), data)


@contextmanager
def _marking_as_it_is(
    spec: Spec, code: Code, conditions: Conditions, data: Mapping[str, bytes] | None = None
) -> Iterator[Marker]:
    """In a priced assignment the program is mended first, and already judged."""
    with closing(Subject(spec, code, conditions, data)) as subject:
        marker = Mender(subject).mark() if is_priced(spec) else Marker(subject)
        with closing(marker.subject):
            yield marker


def result_of(submission: str, code: Code, marker: Marker) -> Result:
    """`code` is the program as handed in."""
    subject, spec, noted = marker.subject, marker.subject.spec, marker.subject.noted
    marker.examine()
    items = marker.items()
    flags, prices = _rules(spec, subject.known.code)
    most = spec.rubric.most_penalty
    penalties = marks.capped(prices, spec.max_score if most is None else most)
    misplaced = list(_misplaced(subject))
    repairs = [it for each in code.files for it in each.repairs]
    review = [*misplaced, *_salvaged(subject, marker), *marker.review(), *noted.review]
    return Result(
        id=submission,
        assignment=spec.name,
        status="graded",
        score=marks.total((item.score for item in items), penalties),
        max_score=spec.max_score,
        items=items,
        flags=flags,
        review=list(dict.fromkeys(review))[:_MOST_REVIEW],
        title=spec.title,
        findings=marker.findings(),
        priced=is_priced(spec),
        penalties=penalties,
        penalty_prices=prices if prices != penalties else {},
        most_penalty=most if penalties else None,
        notes=[*misplaced, *repairs, *noted.notes, *marker.notes()],
        exhibits=noted.exhibits,
        sources={file.name: file.text for file in code.files},
    )


def data_files(files: Mapping[str, bytes], sources: Mapping[str, str]) -> dict[str, bytes]:
    """What lies beside the program, for its working folder. Files that it names come first.

    One that it names from elsewhere is there too, as an editor runs programs from the top folder.
    """
    folder, text = PurePosixPath(next(iter(sources))).parent, "".join(sources.values()).lower()
    names = (name for name in files if name not in sources and not is_code(name))
    places: dict[PurePosixPath, PurePosixPath] = {}
    elsewhere: list[PurePosixPath] = []
    for path in map(PurePosixPath, names):
        if path.is_relative_to(folder):
            places[path.relative_to(folder)] = path
        elif path.name.lower() in text and len(elsewhere) < _MOST_DATA_FILES:
            elsewhere.append(path)
    for path in elsewhere:
        place = path.relative_to(next(filter(path.is_relative_to, folder.parents)))
        if not any(it.is_relative_to(place) or place.is_relative_to(it) for it in places):
            places[place] = path
    chosen = sorted(places, key=lambda it: it.name.lower() not in text)[:_MOST_DATA_FILES]
    return {str(it): files[str(places[it])] for it in chosen}


def _file_notes(contents: Contents, code: Code, found: Mapping[Spec, list[Code]]) -> Iterator[str]:
    yield from handed_in.notes(code, contents)
    provided = {module for spec in found for module in spec.provided}
    used = {file.name for codes in found.values() for each in codes for file in each.files}
    unused = [name for name in contents.files if is_code(name) and name not in used]
    if unused := [name for name in unused if PurePosixPath(name).stem.lower() not in provided]:
        yield f"{code.main.name} was graded as the program. Not used: {phrases.first_few(unused)}."
    elif not code.main.name.endswith(".py") and code.main.name not in contents.wrappers:
        yield f"{code.main.name} was graded as the program, though its name does not end in .py."


def _rules(spec: Spec, code: Code) -> tuple[list[Flag], dict[str, float]]:
    """The flags, and the price of each rule that is penalised."""
    costs = {rule: cost for rule, cost in spec.rubric.rules.items() if cost != "off"}
    flags = [
        Flag(rule=rule, file=file, line=line, penalised=costs[rule] > 0 and not harmless)
        for file, line, rule, harmless in banned.find(code)
        if rule in costs
    ]
    return flags, {flag.rule: costs[flag.rule] for flag in flags if flag.penalised}


def _misplaced(subject: Subject) -> Iterator[str]:
    """That this may be the wrong file, which the student and a tutor should both be told."""
    spec, code = subject.spec, subject.known.code
    if (meant := recognise([spec, *built_in()], set(code.functions))) and meant.name != spec.name:
        yield f"This looks like {meant.title}, but it was graded as {spec.title}."
    elif spec.functions and not any(map(subject.defines, spec.functions)):
        yield f"{code.main.name} has none of the required functions. Is it the right file?"


def _salvaged(subject: Subject, marker: Marker) -> Iterator[str]:
    """A review entry for each part that was set aside, or taken for another, to grade the rest."""
    code = subject.known.code
    for file in code.files:
        for line, message, function in file.broken:
            part = f"{function} was" if function else "That statement was"
            yield (
                f"{file.name} has a syntax error at line {line} ({message}), so it does not run "
                f"as handed in. {part} set aside and the rest graded."
            )
    for name, spelling in subject.known.near_misses.items():
        yield f"{name} is missing, but {spelling} may be meant for it."
    for place, crash in marker.top_level_crashes().items():
        error = crash.ending.error
        # In a table, it is an ordinary finding, and nothing was skipped to get past it.
        if error and not (error.is_a("SyntaxError") or crash.mismatch):
            where = f"{place.file}, line {place.line}"
            yield f"{crash.message} ({where}) What could be reached was graded."

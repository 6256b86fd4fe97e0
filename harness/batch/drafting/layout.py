"""The files of a drafted assignment, with comments on what to edit."""

import re
from dataclasses import replace

from harness.batch.drafting.items import DraftItem, DraftTable
from harness.batch.drafting.numbers import NUMBER
from harness.batch.drafting.solution import Solution
from harness.batch.inputs import key_text, table_text, value_text
from harness.intake.program import REFERENCE_FILE
from harness.judge.rubric import RUBRIC

_INTRODUCTION = """\
# A draft. Each table expects whatever the reference does with it. Next:
#   1. Delete any item or table that the assignment does not ask for.
#   2. Rewrite each title as the requirement that it tests. Students read them.
#   3. Set the marks, and what failing each table costs.
#   4. Add runs with `fairdeal record`, and look for gaps with `fairdeal audit`.
"""
_ONLY_NUMBERS = f"""\
only = ['{NUMBER}'] # the numbers; a later table has the wording
extra_lines = "free"
"""
_MESSAGES = 'extra_lines = "messages" # a program may say why it refuses a key\n'
_ORDER = "# A list must be in the reference's order. If any will do, put sorted(...) round it.\n"
_ONLY_RUN = "# A program that always prints this one answer would pass. Record a second run.\n"


def files_of(solution: Solution, name: str, items: list[DraftItem]) -> dict[str, bytes]:
    """The contents of each file, by its path in the assignment's folder."""
    sources = {REFERENCE_FILE: solution.source, RUBRIC: _rubric(solution, name, items)}
    sources |= {f"{module}.py": text for module, text in solution.modules.items()}
    used = {file for item in items for table in item.tables for file in table.input.files}
    data = {path: it for path, it in solution.data.items() if path in {*used, *solution.named}}
    return {path: text.encode() for path, text in sources.items()} | data


def _file_line(name: str) -> str:
    """The rubric's `file`, commented out if the solution's name is not one for students."""
    is_teachers = re.search("(?i)solution|reference|answer|model", name)
    return '# file = "program.py"' if is_teachers else f"file = {value_text(name)}"


def _rubric(solution: Solution, name: str, items: list[DraftItem]) -> str:
    lines = [
        _INTRODUCTION,
        f"name = {value_text(name)}",
        f"title = {value_text(name.replace('-', ' ').capitalize())}",
        f"reference = {value_text(REFERENCE_FILE)}",
        f"{_file_line(solution.name)} # what students are to call their program",
        'prompts = "free" # delete this if prompts must match the reference\'s',
        "ignore_case = true # delete this if capitals count in what is printed",
        "stray_lines = 0.5 # what prints left from debugging cost, however many tables show them",
    ]
    if solution.modules:
        modules = value_text([f"{module}.py" for module in solution.modules])
        lines.append(f"provided = {modules} # handed out, and used in place of students' copies")
    if solution.named:
        lines.append(f"files = {value_text(list(solution.named))} # put beside every program")
    lines += ["", "[marks]", *(f"{key_text(item.name)} = {item.marks}" for item in items), ""]
    for item in items:
        for table, cost in zip(item.tables, item.costs, strict=True):
            own = tuple(it for it in table.input.files if it not in solution.named)
            heading = {"item": item.name, "title": table.title, "costs": cost}
            needs = [it.title for it in item.tables if it.title in table.needs]
            options = {"needs": needs, "compare": table.compare}
            text = table_text(heading | options, replace(table.input, files=own))
            text += _ONLY_NUMBERS if table.only_numbers else _MESSAGES * table.own_messages
            lines.append(text + _warning(item, table))
    return "\n".join(lines)


def _warning(item: DraftItem, table: DraftTable) -> str:
    """A comment on what only the author can settle in this table."""
    given = table.input
    if len(item.tables) == 1 and not given.code and (given.keys or given.args or given.files):
        return _ONLY_RUN
    return _ORDER * table.gives_a_list

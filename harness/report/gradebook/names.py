"""What each LMS makes of a name when it puts it in a file's name, and looser likenesses."""

import re
import unicodedata

from harness.intake.filenames import safe_name
from harness.text import spaced

_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|]')
_MOODLE_REMOVES = re.compile(r"""[\x00-\x1f\x7f&<>"`|':\\/]""")
_ENTITY = re.compile(r"&#?\w{1,8};")


def in_moodle(name: str) -> set[str]:
    """Each form that a name may have in a Moodle download.

    Moodle escapes a team's name as HTML, though not a person's, and then cleans either.
    """
    escaped = re.sub(f"(?!{_ENTITY.pattern})&", "&amp;", name)
    forms = (name, escaped, escaped.replace("<", "&lt;").replace(">", "&gt;"))
    return {as_downloaded(_MOODLE_REMOVES.sub("", form.replace("_", " "))) for form in forms}


def in_canvas(name: str) -> set[str]:
    """Each form that a name may have in a Canvas download.

    Canvas runs a name together, family name first. Which word starts that is not known.
    """
    return _rotations([_letters(part) for part in as_downloaded(name).lower().split()])


def in_a_file_name(name: str) -> str:
    """A name with the given name first, and without what no file's name can hold."""
    family, comma, given = name.partition(",")
    if comma and words(given) not in (["jr"], ["sr"], ["ii"], ["iii"]):
        name = f"{given} {family}"
    return as_downloaded(_NOT_IN_FILE_NAMES.sub("", name).replace(",", " ")).casefold()


def as_downloaded(name: str) -> str:
    """A name with single spaces, and accents composed as in a download's file names."""
    return safe_name(spaced(name).replace("/", "").replace("\\", ""))


def words(name: str) -> list[str]:
    """A name's words without case, accents or punctuation. This shows a likeness, not a match."""
    plain = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name.casefold()))
    return [word for part in re.split(r"[\s,_]+", plain) if (word := _letters(part))]


def likenesses(name: str) -> set[str]:
    """A name's `words` run together, starting from each of them."""
    return _rotations(words(name))


def is_legible(name: str) -> bool:
    """Whether a name is there, and has lost no letters.

    A spreadsheet saved in a narrow encoding turns the letters that it lacks into marks.
    """
    return bool(name) and not {"?", "\ufffd"} & set(name)


def _rotations(parts: list[str]) -> set[str]:
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def _letters(text: str) -> str:
    return "".join(char for char in text if unicodedata.category(char)[0] in "LMN")

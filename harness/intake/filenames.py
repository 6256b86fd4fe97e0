"""What a file's name says about it, and how to make any name safe."""

import re
import unicodedata

_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_PART = 240  # bytes; file systems stop at 255
_PYTHON = (".py.txt", ".py", ".pyw")
_DATA = (".json", ".csv", ".tsv", ".dat", ".ini", ".cfg", ".toml", ".yaml", ".yml")
_OTHER_ARCHIVES = (".tar.gz", ".tar.bz2", ".tar.xz", ".tgz", ".tar", ".rar", ".7z")
_CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}


def safe_name(name: str) -> str:
    """A relative posix path that cannot climb out of its folder. It may be empty."""
    name = unicodedata.normalize("NFC", _UNSAFE.sub("_", name))
    parts = re.sub(r"^[A-Za-z]:(?=[/\\])", "", name).replace("\\", "/").split("/")
    return "/".join(_shortened(part) for part in parts if part.strip(". "))


def _shortened(part: str) -> str:
    data = part.encode()
    if len(data) <= _LONGEST_PART:
        return part
    return (data[: _LONGEST_PART - 41] + b"~" + data[-40:]).decode(errors="ignore")


def base_name(name: str) -> str:
    return name.rpartition("/")[2]


def stem(name: str) -> str:
    """The name without its extension, which may be a double one such as .py.txt."""
    for ending in _PYTHON + _OTHER_ARCHIVES:
        if name.lower().endswith(ending):
            return name[: -len(ending)] or name
    return (name.rpartition(".")[0] or name) if "." in base_name(name) else name


def is_python(name: str) -> bool:
    return name.lower().endswith(_PYTHON)


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def could_be_source(name: str) -> bool:
    plain = name.lower().endswith(".txt") or "." not in base_name(name)
    return plain or is_python(name) or is_notebook(name)


def is_data(name: str) -> bool:
    return name.lower().endswith(_DATA)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_other_archive(name: str) -> bool:
    return name.lower().endswith(_OTHER_ARCHIVES)


def is_work(name: str) -> bool:
    """Whether the name alone shows that someone meant to hand in code."""
    return is_python(name) or is_notebook(name) or is_zip(name) or is_other_archive(name)


def is_clutter(part: str) -> bool:
    """Whether one part of a path was made by a tool or an operating system."""
    return part.startswith(".") or part.lower() in _CLUTTER

"""What a file's name says about it, and how to make any name safe."""

import re
import unicodedata

_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_LONGEST_PART = 240  # bytes; file systems stop at 255
_PLAINLY_SAFE = re.compile(r"(?:\w[\w .-]{0,99}/)*\w[\w .-]{0,99}", re.ASCII)
_PYTHON = (".py.txt", ".py", ".pyw")
_DATA = (".json", ".csv", ".tsv", ".dat", ".ini", ".cfg", ".toml", ".yaml", ".yml")
_TARS = (".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tgz", ".tbz2", ".txz", ".tar")
_ARCHIVES = (*_TARS, ".py.gz", ".zip", ".gz", ".bz2", ".xz", ".rar", ".7z")
# Zips that are some tool's own kind of file, and hold nobody's work.
_PACKAGES = (".whl", ".egg", ".jar", ".apk", ".npz", ".sb3", ".epub", ".pages", ".key", ".numbers")
_BACKUPS = ("~", ".bak", ".orig", ".swp", ".tmp", ".log", ".pyi")
# Any other ending may be part of a name: IDLE saves "a2.final" as typed, and adds no .py.
_NOT_SOURCE = re.compile(
    r"~$|\.(pdf|docx?|docm|xlsx?|pptx?|od[tspg]|rtf|pages|numbers|key|tex|md|rst|html?|xml|css|js"
    r"|png|jpe?g|gif|bmp|svg|webp|heic|tiff?|ico|psd|drawio|vsdx?|[ot]tf|mp[34]|m4a|wav|ogg|mov|avi"
    r"|mkv|webm|py[cdoi]|pyproj|sln|iml|exe|dll|so|dylib|class|jar|whl|java|c|cpp|h|cs|bat|sh|ps1"
    r"|lnk|url|dmg|db|sqlite3?|pkl|pickle|npy|bin|log|lock|bak|orig|swp|tmp)$"
)
_CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
_CLUTTER_IN_A_PATH = re.compile(
    rf"(?:^|[/\\])(?:\.[^./\\ ][^/\\]*|{'|'.join(map(re.escape, _CLUTTER))})(?=[/\\]|$)", re.I
)


def safe_name(name: str) -> str:
    """A relative posix path that cannot climb out of its folder. It may be empty."""
    if _PLAINLY_SAFE.fullmatch(name):
        return name
    name = unicodedata.normalize("NFC", _UNSAFE.sub("_", name))
    parts = re.sub(r"^[A-Za-z]:(?=[/\\])", "", name).replace("\\", "/").split("/")
    return "/".join(_shortened(part) for part in parts if part.strip(". "))


def safe_part(name: str) -> str:
    """A safe name for one file or folder, with no slash in it. It may be empty."""
    return safe_name(name).replace("/", "_")


def _shortened(part: str) -> str:
    """One part of a path, with its middle cut out if it is too long for a file system."""
    data = part.encode()
    if len(data) <= _LONGEST_PART:
        return part
    return (data[: _LONGEST_PART - 41] + b"~" + data[-40:]).decode(errors="ignore")


def base_name(name: str) -> str:
    """The last part of a path."""
    return name.rpartition("/")[2]


def stem(name: str) -> str:
    """The name without its extension, which may be a double one such as .py.txt."""
    for ending in _PYTHON + _ARCHIVES:
        if name.lower().endswith(ending):
            return name[: -len(ending)] or name
    return (name.rpartition(".")[0] or name) if "." in base_name(name) else name


def module_name(name: str) -> str:
    """What an import calls the file, however many endings an editor has added."""
    return re.sub(r"(\.(py|pyw|txt|ipynb|docx|odt|rtf|md)){1,4}$", "", base_name(name), flags=re.I)


def is_python(name: str) -> bool:
    return name.lower().endswith(_PYTHON)


def is_notebook(name: str) -> bool:
    return name.lower().endswith(".ipynb")


def is_code(name: str) -> bool:
    """Whether the name alone shows that the file holds Python."""
    return is_python(name) or is_notebook(name)


def could_be_source(name: str) -> bool:
    """Whether a file so named may hold a program: its ending does not say otherwise."""
    return not (_NOT_SOURCE.search(name.lower()) or is_data(name) or is_archive(name))


def is_data(name: str) -> bool:
    return name.lower().endswith(_DATA)


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def is_archive(name: str) -> bool:
    return name.lower().endswith(_ARCHIVES)


def is_package(name: str) -> bool:
    return name.lower().endswith(_PACKAGES)


def is_backup(name: str) -> bool:
    """Whether it is a tool's copy of a program, which is not what was meant to be marked."""
    return name.lower().endswith(_BACKUPS)


def may_be_a_disguise(name: str) -> bool:
    """Whether a program may have been given this ending because an LMS would take no other."""
    return name.lower().endswith((".pdf", ".doc", ".docx", ".odt", ".rtf", ".html", *_ARCHIVES))


def is_markdown(name: str) -> bool:
    return name.lower().endswith((".md", ".markdown"))


def is_work(name: str) -> bool:
    """Whether the name alone shows that someone meant to hand in code."""
    return is_code(name) or is_archive(name)


def is_clutter(part: str) -> bool:
    """Whether one part of a path was made by a tool or an operating system."""
    return part.startswith(".") or part.lower() in _CLUTTER


def clutter_root(path: str) -> str | None:
    """The path as far as its first part that is clutter. Quick, for a name not yet made safe."""
    found = _CLUTTER_IN_A_PATH.search(path)
    return path[: found.end()] if found else None


def most_clutter_in(paths: bytes) -> int:
    """How many at most are clutter, of paths that have not been taken apart yet."""
    signs = (*_CLUTTER, "/.", "\\.", ".git/")
    return sum(map(paths.lower().count, map(str.encode, signs)))

"""Finds the file that a path meant on the student's computer, and reads it as it was read there.

A path that exists is left alone. Otherwise backslashes divide it, letter case does not count, and
the folders of another computer are dropped until the rest is found in the working folder.
"""

from __future__ import annotations

import codecs
import io
import os
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from .confine import is_under

_TAKE_A_PATH = ("stat", "access", "open", "remove", "unlink", "mkdir", "makedirs", "rmdir")
_TAKE_TWO_PATHS = ("rename", "replace")
_TAKE_A_FOLDER = ("chdir", "listdir", "scandir")
_HOMES = ("Users", "home")
_IN_A_HOME = ("desktop", "documents", "downloads", "onedrive")
_WINDOWS_ENCODING = "cp1252"
_access, _listdir, _open = os.access, os.listdir, open


class Paths:
    def __init__(self) -> None:
        self._folder = os.getcwd()

    def install(self) -> None:
        # Each is a partial, as a function would become a method of Python 3.9's pathlib.
        for name in (*_TAKE_A_PATH, *_TAKE_TWO_PATHS, *_TAKE_A_FOLDER):
            count = 2 if name in _TAKE_TWO_PATHS else 1
            vars(os)[name] = partial(self._call, vars(os)[name], count, name in _TAKE_A_FOLDER)
        vars(io)["text_encoding"] = lambda encoding, *_: encoding  # or pathlib would name UTF-8
        codecs.register(_windows_codec)

    def install_in_libraries(self) -> None:
        if glob := sys.modules.get("glob"):
            vars(glob)["iglob"] = partial(self._call, glob.iglob, 1, False)

    def open(
        self,
        file: Any,
        mode: str = "r",
        buffering: int = -1,
        encoding: Any = None,
        *args: Any,
        **named: Any,
    ) -> Any:
        given, file = file, self.meant(file, to_read=mode.startswith("r"))
        if file is not given:
            named.pop("opener", None)  # Python 3.9's pathlib has one that keeps to the first path
        if encoding is None and "b" not in mode and "w" not in mode and self._is_from_windows(file):
            encoding = _WINDOWS_ENCODING
        return _open(file, mode, buffering, encoding, *args, **named)

    def meant(self, path: Any, is_folder: bool = False, to_read: bool = False) -> Any:
        """The path itself, unless another was meant."""
        name = os.fspath(path) if isinstance(path, (str, os.PathLike)) else None
        if not isinstance(name, str) or not name or "\0" in name or _exists(name):
            return path
        plain = name.replace("\\", "/")
        parts = [it for it in plain.split("/") if it]
        if not parts:
            return path
        start = "/" if plain.startswith("/") else ""
        direct = self._in_its_own_case(start, parts)
        is_foreign = self._is_foreign(plain, parts)
        # An upload may have lost its folders, or the program may have been run from another one.
        is_lost = parts[0] == ".." or not _exists(os.path.dirname(direct) or ".")
        if is_foreign or (to_read and is_lost and not start):
            tails = [parts[at:] for at in range(1, len(parts)) if ".." not in parts[at:]]
            places = [self._in_its_own_case(self._folder, tail) for tail in tails]
            found = [it for it in places if _exists(it)]
            if is_foreign and is_folder:
                found.append(self._folder)
            elif is_foreign:
                found += [it for it in places if _exists(os.path.dirname(it))]
            direct = found[0] if found else direct
        return path if direct == plain.rstrip("/") and plain == name else direct

    def _is_from_windows(self, file: Any) -> bool:
        """Whether it is text in the encoding that open() assumes there, and not in UTF-8."""
        path = os.path.abspath(file) if isinstance(file, (str, os.PathLike)) else None
        if not (isinstance(path, str) and is_under(path, [self._folder]) and os.path.isfile(path)):
            return False
        with _open(path, "rb") as stream:
            data = stream.read()
        return not _decodes(data, "utf-8") and _decodes(data, _WINDOWS_ENCODING)

    def _is_foreign(self, plain: str, parts: list[str]) -> bool:
        """Whether it leads through a drive or a home folder that is not on this machine."""
        if any(len(it) == 2 and it[0].isalpha() and it[1] == ":" for it in parts):
            return True
        if plain.startswith(f"{self._folder}/"):  # which is the program's home
            first, _, rest = plain[len(self._folder) + 1 :].partition("/")
            is_here = _exists(self._in_its_own_case(self._folder, [first]))
            return bool(rest) and first.lower() in _IN_A_HOME and not is_here
        is_in_a_home = plain.startswith("/") and len(parts) > 2 and parts[0] in _HOMES
        return is_in_a_home and not _exists(f"/{parts[0]}/{parts[1]}")

    def _in_its_own_case(self, path: str, parts: list[str]) -> str:
        """Adds each part to the path, spelt as on the disk as far as there is such a file."""
        for part in parts:
            folder = os.path.abspath(path)
            # Listing any other folder would be reported as the program's doing.
            is_listable = is_under(folder, [self._folder]) and _exists(f"{folder}/.")
            if is_listable and not _exists(os.path.join(path, part)):
                alike = (it for it in _listdir(folder) if it.casefold() == part.casefold())
                part = min(alike, default=part)
            path = os.path.join(path, part)
        return path

    def _call(
        self, function: Callable[..., Any], count: int, is_folder: bool, /, *args: Any, **named: Any
    ) -> Any:
        """Calls a function whose first `count` arguments are paths."""
        if any(named[it] is not None for it in named if it.endswith(("dir_fd", "root_dir"))):
            return function(*args, **named)
        paths = (self.meant(it, is_folder) for it in args[:count])
        return function(*paths, *args[count:], **named)


def _exists(path: str) -> bool:
    return _access(path, os.F_OK)


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _windows_codec(name: str) -> codecs.CodecInfo | None:
    return codecs.lookup(_WINDOWS_ENCODING) if name in ("ansi", "mbcs", "dbcs") else None

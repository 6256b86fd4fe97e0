"""Takes the place of a module that is not on this machine, and of anything taken from it.

It can be imported, named and passed around. Doing anything more with it is reported, and raises.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

_ARITHMETIC = "add sub mul matmul truediv floordiv mod pow lshift rshift and or xor"
_USES = (
    "call str format bytes bool int float index round neg pos abs invert eq ne lt le gt ge len "
    "iter next contains getitem setitem delitem enter exit fspath mro_entries instancecheck "
    "subclasscheck"
)


class Absent:
    def __init__(self, on_use: Callable[[], NoReturn]) -> None:
        self.__on_use = on_use

    def __getattr__(self, name: str) -> Absent:
        if name.startswith("_") and name != "__version__":  # Python's own probing, or ours
            raise AttributeError(name)
        return Absent(self.__on_use)

    def __repr__(self) -> str:
        return "<not installed>"

    def _use(self, *_: Any, **__: Any) -> NoReturn:
        self.__on_use()


for _name in (*_USES.split(), *(side + it for it in _ARITHMETIC.split() for side in ("", "r"))):
    setattr(Absent, f"__{_name}__", Absent._use)

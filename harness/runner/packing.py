"""Pickles orders, and the values inside them, for a program's process."""

import io
import pickle
import sys
from typing import Any

from harness.runner import values
from harness.runner.child.arguments import make_object
from harness.runner.child.orders import FLAT, Order, Packed, Setup, flat

_PROTOCOL = 4  # every Python that can run a submission reads it
_PLAIN: tuple[Any, ...] = (int, float, str, bytes, tuple, list, dict, set, frozenset)


def pack_order(order: Order) -> bytes:
    if type(order) is Setup:
        return pickle.dumps(order, _PROTOCOL)
    return FLAT + pickle.dumps(flat(order), _PROTOCOL)


def pack(value: Any, for_a_student: bool = False) -> Packed:
    """Raises TypeError for a value that the program's process could not make again."""
    stream = io.BytesIO()
    packer = _Packer(stream, _PROTOCOL)
    packer.for_a_student = for_a_student
    packer.dump(value)
    return stream.getvalue()


class _Packer(pickle.Pickler):
    for_a_student: bool

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, values.Instance | values.Member):
            return make_object, values.construction(value, self.for_a_student)
        kind = type(value)
        home = getattr(value, "__module__", None) if callable(value) else kind.__module__
        if value is make_object or str(home).partition(".")[0] in sys.stdlib_module_names:
            return NotImplemented
        for plain in _PLAIN:
            if isinstance(value, plain):
                return plain, (plain(value),)
        if home == values.__name__:  # something of the program's that cannot be made again
            return object, ()
        raise TypeError(
            f"{value!r} cannot be passed to a program: it is defined only in the checks"
        )

"""What an LMS download says about who submitted."""

from msgspec import Struct


class Student(Struct, frozen=True, kw_only=True, omit_defaults=True):
    lms: str
    name: str = ""  # empty under anonymous marking
    late: bool = False

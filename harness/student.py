"""What an LMS download says about who submitted."""

from msgspec import Struct


class Student(Struct, frozen=True, kw_only=True, omit_defaults=True):
    lms: str  # Canvas, Moodle, Blackboard, Brightspace or Gradescope
    name: str = ""  # empty under anonymous marking
    late: bool = False
    lms_id: str = ""  # the LMS's own key, which means nothing in another LMS
    identifiers: tuple[str, ...] = ()  # student number, username or email, where given
    return_as: str = ""  # how a feedback file's name must start for the LMS to route it
    partners: tuple["Student", ...] = ()  # the others who share this submission

"""Who handed in a submission, as far as the LMS's download and its gradebook export say."""

from msgspec import Struct


class Student(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A person, or a Moodle team and its `members`. What is not known is empty."""

    lms: str  # Canvas, Moodle, Blackboard, Brightspace or Gradescope
    name: str = ""  # empty under anonymous marking
    late: bool = False
    lms_id: str = ""  # the LMS's own key, which means nothing in another LMS
    identifiers: tuple[str, ...] = ()  # student number, username or email, where given
    return_as: str = ""  # how a feedback file's name must start for the LMS to route it
    partners: tuple["Student", ...] = ()  # the others who share this submission
    members: tuple["Student", ...] = ()
    number: str = ""
    login: str = ""
    email: str = ""
    section: str = ""
    group: str = ""
    handed_in: str = ""  # ISO 8601, with an offset only where the LMS gives one
    seconds_late: int | None = None  # counted from the extension, if there is one
    extended_until: str = ""  # ISO 8601
    absent: bool = False  # on the roster, with no submission that is known to be theirs
    attachment: str = ""  # the file under whose name Canvas will show the feedback
    from_quiz: bool = False  # Canvas runs a quiz taker's name and id together

    @property
    def people(self) -> tuple["Student", ...]:
        """Everyone who gets this submission's mark."""
        return self.members or (self, *self.partners)

    @property
    def shown_name(self) -> str:
        """The name of the student or team, and of any partners."""
        return " and ".join(each.name for each in (self, *self.partners) if each.name)

    @property
    def anonymous(self) -> bool:
        hides_names = self.lms == "Moodle" or (self.lms == "Canvas" and not self.lms_id)
        return hides_names and not self.name

"""A decision in words, for the log, the review queue and a student's history."""

from harness import phrases
from harness.decisions import actions
from harness.decisions.actions import Decision
from harness.policy import Extension


def described(decision: Decision) -> str:
    """Words that follow the author's name, such as "waived break for all"."""
    match action := decision.action:
        case actions.Accept():
            return f'accepted "{action.entry}"'
        case actions.Choose():
            return f"chose {action.file} as the program"
        case actions.Edit():
            return f"edited a copy of {action.file}, at a cost of {action.cost:g}"
        case actions.Reprice():
            done = "priced {} at {:g}" if action.price else "waived {}"
            whom = " for all" * (decision.submission is None)
            but = f" but {len(action.excepted)}" * bool(action.excepted)
            return done.format(action.finding, action.price) + whom + but
        case actions.Adjust():
            return f"adjusted the mark by {action.marks:+g}"
        case actions.Give():
            return f"gave a mark of {action.score:g}"
        case actions.Extend():
            return f"granted an extension {_extension(action.extension)}"
        case actions.DaysLate():
            return f"set the days late to {action.days:g}"
        case actions.Mark():
            return f"gave {action.score:g} for {action.title or action.criterion}"
        case actions.Comment():
            where = f" on line {action.place.line} of {action.place.file}" if action.place else ""
            return f'commented{where}: "{action.text}"'
        case actions.Identify():
            return f"said that this is the work of {action.row}"
        case actions.Overridden():
            return f"set {action.item or 'the total'} to {action.score:g} by an override"
        case actions.Share():
            return f"shared out the marking of {len(action.tutors)}"
        case actions.Undo():
            return f"undid decision {action.number}"


def _extension(extension: Extension) -> str:
    if extension.until:
        return f"until {phrases.date_and_time(extension.until)}"
    return f"of {phrases.count(extension.days, 'day')}"

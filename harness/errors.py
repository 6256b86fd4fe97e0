"""Errors that are the user's to mend, as opposed to faults in Fairdeal."""


class UsageError(Exception):
    """The call or its input cannot be used. The message names the cause."""


class RefusedError(Exception):
    """One submission cannot be read, or is past a limit. It is held; the run goes on."""


class MachineError(RefusedError):
    """The machine kept spoiling one submission's runs. It is held, and graded again next time."""

"""Tells what a module that is not on this machine probably is, and says how to get it."""

import re
import shlex
import sys

from harness.runner.imports import WINDOWS_ONLY
from harness.runner.interpreter import Interpreter

# Packages that beginners use, by the name that is imported and the name that is installed.
_SAME_NAME = (
    "art asciimatics blessed click colorama colored cowsay customtkinter easygui emoji inflect "
    "inquirer keyboard matplotlib numpy openpyxl pandas playsound prettytable pyautogui pyfiglet "
    "pygame pyinputplus pynput pyperclip pytest pyttsx3 pytz questionary readchar requests rich "
    "scipy sympy tabulate termcolor tqdm validators"
)
_WELL_KNOWN = {name: name for name in _SAME_NAME.split()} | {
    "PIL": "pillow",
    "bs4": "beautifulsoup4",
    "cv2": "opencv-python",
    "dateutil": "python-dateutil",
    "dotenv": "python-dotenv",
    "fpdf": "fpdf2",
    "sklearn": "scikit-learn",
    "yaml": "pyyaml",
}
_NAMED_LIKE_OWN_WORK = re.compile(
    r"^my|help|util|func|const|setting|config|common|^main|^lib|module|task|assign|\d$", re.I
)


def seems_to_be_own(module: str) -> bool:
    """Whether its name suggests a file of the student's."""
    return not is_known(module) and bool(_NAMED_LIKE_OWN_WORK.search(module.partition(".")[0]))


def is_known(module: str) -> bool:
    top = module.partition(".")[0]
    return top in _WELL_KNOWN or top in sys.stdlib_module_names or bool(WINDOWS_ONLY.fullmatch(top))


def how_to_get(module: str, python: Interpreter) -> str:
    """The end of a sentence that begins "The program needs <module>, ", and what to do."""
    top = module.partition(".")[0]
    if top in sys.stdlib_module_names:
        return (
            f"which the Python {python.version} here was installed without. "
            "Grade again with --python and one that has it."
        )
    command = shlex.join([python.executable, "-m", "pip", "install", _WELL_KNOWN.get(top, top)])
    if top != module:
        return f"which the {top} here lacks. Run `{command} --upgrade`, and grade again."
    if module in _WELL_KNOWN:
        return f"which is not installed here. Run `{command}`, and grade again."
    return (
        f"which is neither installed here nor handed in. If {module}.py is the student's own, it "
        f"has to be handed in. If it is a package that you trust, run `{command}`. "
        "Then grade again."
    )

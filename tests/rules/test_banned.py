"""In each program, `#! rule` marks a line to be flagged, and `#! last` a harmless exit."""

import ast
import re
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.intake.program import Finder
from harness.rules.banned import RULES, find

PROGRAMS = {
    "break and continue": """
        for card in hand:  # break
            print("break; continue; exit()")
            if card: continue  #! continue
            break  #! break
    """,
    "returns": """
        def look(hand):
            for card in hand:
                def inner(): return 1
                while card:
                    return 2  #! return-in-loop
                else:
                    return 3  #! return-in-loop
            else:
                return 4
            return 5
    """,
    "exits under any name": """
        import os, sys as system
        from sys import exit as leave
        from os import *
        stop = leave
        quit = quit
        class Done(SystemExit): pass
        while True:
            exit()  #! exit
            quit()  #! exit
            system.exit(1)  #! exit
            os._exit(0)  #! exit
            abort()  #! exit
            stop()  #! exit
            getattr(system, "exit")()  #! exit
            __import__("sys").exit()  #! exit
            sys.exit()  #! exit
            raise SystemExit  #! exit
            raise Done()  #! exit
    """,
    "the student's own quit": """
        def quit(): print("Bye")
        def ask(exit):
            while exit(): quit()
        window.quit()
        print(exit)
    """,
    "a quit elsewhere hides nothing": """
        class Game:
            exit = False
            def quit(self):
                while self: quit()  #! exit
        def ask():
            exit = False
        while True: exit()  #! exit
    """,
    "exit as the last act": """
        import sys
        def bye():
            sys.exit()  #! last
            return
        def main():
            while input(): pass
            if input():
                return bye()
            bye()
        if __name__ == "__main__":
            try:
                sys.exit(main())  #! last
            except KeyboardInterrupt:
                raise SystemExit  #! last
        '''Old code, kept in a string.'''
    """,
    "exit with work still to do": """
        def bye(): exit()  #! exit
        def finish(): bye()
        def unused(): exit()  #! exit
        while input(): finish()
        if input():
            exit()  #! exit
        print("Bye")
        bye()
    """,
    "exit before a game that ends in one": """
        if input(): exit()  #! exit
        exit(main())  #! last
    """,
    "exit from a game that calls itself": """
        def play():
            if input(): play()
            else: quit()  #! last
        play()
    """,
    "raises": """
        class Done(ValueError): pass
        try:
            while True:
                raise Done  #! raise-out-of-loop
                raise KeyError("not caught")
                raise errors.Unknown
                try:
                    raise Done
                except Done:
                    raise  #! raise-out-of-loop
                except OSError as error:
                    raise error
                def later(): raise Done
            raise Done
        except (ValueError, TypeError):
            while True: raise Done
    """,
    "other ways to catch": """
        with suppress(LookupError):
            for card in hand: raise KeyError  #! raise-out-of-loop
        try:
            while True: raise errors.Unknown  #! raise-out-of-loop
        except:
            pass
        try:
            while True: raise KeyError  #! raise-out-of-loop
        except* Exception:
            pass
    """,
    "a function that does not parse": """
        def broken()
            pass
        while True: break  #! break
    """,
}


def flags(files):
    finder = Finder({name: text.encode() for name, text in files.items()}, [])
    found = find(finder.code("main.py"))
    return [(each.file, each.line, "last" if each.harmless else each.rule) for each in found]


def marked(files):
    return [
        (name, number, mark[1])
        for name in sorted(files)
        for number, line in enumerate(files[name].split("\n"), 1)
        if (mark := re.search(r"#! (\S+)", line))
    ]


@pytest.mark.parametrize("title", PROGRAMS)
def test_exactly_the_marked_lines_are_flagged(title):
    files = {"main.py": textwrap.dedent(PROGRAMS[title])}
    assert flags(files) == marked(files)


def test_names_are_followed_into_imported_files_and_no_others_are_read():
    files = {
        "main.py": (
            "from tools import *\nimport tools\nwhile True:\n"
            "    quit()\n    leave()  #! exit\n    tools.leave()  #! exit\n"
            "try:\n    while True: raise Done  #! raise-out-of-loop\nexcept KeyError: bye()\n"
        ),
        "tools.py": (
            "from sys import exit as leave\nclass Done(KeyError): pass\n"
            "def quit():\n    while True: break  #! break\ndef bye(): leave()  #! last\n"
        ),
        "old.py": "while True: break\n",
    }
    assert flags(files) == marked(files)


def test_thousands_of_exits_and_a_web_of_calls_are_all_judged():
    web = "".join(f"def f{n}():\n if x: f{n + 1}()\n else: f{n + 1}()\n" for n in range(1200))
    aliases = "".join(f"a{n} = a{n + 1}\n" * 2 for n in range(1200))
    text = f"{aliases}a0()\n{web}def f1200(): exit()\nf0()\n" + "exit()\n" * 2000
    assert [rule for _, _, rule in flags({"main.py": text})] == ["last"] * 2001


def _block(bodies):
    heads = ["while x:", "for x in y:", "if x:", "def f():", "class C:", "with x:", "try:"]
    return st.builds(
        lambda head, body: (
            f"{head}\n{textwrap.indent(body, '  ')}" + ("except: pass\n" if head == "try:" else "")
        ),
        st.sampled_from(heads),
        st.lists(bodies, min_size=1, max_size=3).map("".join),
    )


LINES = ["break", "continue", "return", "raise", "raise C", "exit()", "f()", "exit = f", "f = exit"]
KINDS = dict(zip(RULES, [ast.Break, ast.Continue, ast.Call, ast.Return, ast.Raise], strict=True))


@settings(max_examples=80)
@given(st.recursive(st.sampled_from(LINES).map("{}\n".format), _block, max_leaves=10))
def test_every_flag_points_at_its_construct_and_no_break_is_missed(body):
    text = f"def main():\n while x:\n{textwrap.indent(body, '  ')}main()\n"
    code = Finder({"main.py": text.encode()}, []).code("main.py")
    present = {
        (node.lineno, rule)
        for node in code.main.nodes
        for rule, kind in KINDS.items()
        if isinstance(node, kind)
    }
    found = {(each.line, each.rule) for each in find(code)}
    assert {each for each in present if each[1] in ("break", "continue")} <= found <= present

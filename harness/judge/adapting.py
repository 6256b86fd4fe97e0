"""Puts a teacher's wording, settings and names into the reference's source.

A reference that nothing changes is given back as it was written.
"""

import ast
import string
from collections.abc import Collection, Mapping

from harness.errors import did_you_mean
from harness.judge.rubric import Loaded, Rubric
from harness.judge.variation import Message


def functions_in(source: str) -> dict[str, ast.FunctionDef]:
    """The top-level functions of a source, by name."""
    return {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}


def constants_in(tree: ast.Module) -> dict[str, ast.Constant]:
    """The top-level variables that are set to a literal, each with its node."""
    return {
        ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target): node.value
        for node in tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.Constant)
    }


def only_adds(source: str, base: str, passages: Collection[str]) -> bool:
    """Whether a source has each function of `base` unchanged, and these passages just as often."""
    ours, theirs = ({*map(ast.dump, functions_in(it).values())} for it in (source, base))
    return theirs <= ours and all(source.count(it) == base.count(it) for it in passages)


def messages_of(rubric: Rubric) -> dict[str, str]:
    """The entries of [wording] that are messages."""
    return {name: text for name, text in rubric.wording.items() if isinstance(text, str)}


def blanks_in(template: str) -> set[str] | None:
    """The names of the {blanks} in a message. None if its braces do not pair up."""
    try:
        return {name for _, name, _, _ in string.Formatter().parse(template) if name is not None}
    except ValueError:
        return None


def read_apart_from_prints(tree: ast.Module, messages: Collection[str]) -> set[str]:
    """Takes out the statements that only print these messages. Gives the names still read."""
    return _names_read(_WithoutPrints(messages).visit(tree))


def adapted(source: str, loaded: Loaded) -> str:
    """The reference with the teacher's wording, settings and names."""
    written, rubric = ast.parse(source), loaded.rubric
    if rubric.names:
        _validate_names(source, loaded)
    _validate_constants(written, loaded)
    tree = _edited(source, loaded)
    constants = constants_in(tree)
    for name in (it for it in rubric.constants if it.upper() in constants):
        constants[name.upper()].value = rubric.settings[name]
    _reword(tree, loaded)
    if rubric.names:
        rename(tree, rubric.names)
    return source if ast.dump(tree) == ast.dump(written) else ast.unparse(tree) + "\n"


def _validate_names(source: str, loaded: Loaded) -> None:
    defined = functions_in(source)
    used = _names_read(ast.parse(source), stored_too=True) | defined.keys()
    for old, new in loaded.rubric.names.items():
        if not {old, new} & defined.keys():
            advice = did_you_mean(old, defined)
            raise loaded.error(f"names.{old}", f"the reference has no such function.{advice}")
        if old != new and old in defined and new in used:
            problem = f'the reference already uses "{new}". Choose another name.'
            raise loaded.error(f"names.{old}", problem)


def _validate_constants(tree: ast.Module, loaded: Loaded) -> None:
    rubric, constants = loaded.rubric, constants_in(tree)
    for name in rubric.constants:
        if name not in rubric.settings:
            advice = did_you_mean(name, rubric.settings)
            raise loaded.error("constants", f'"{name}" is not under [settings].{advice}')
        if name.upper() not in constants:
            raise loaded.error("constants", f"the reference has no constant {name.upper()}.")
    for name in messages_of(rubric):
        if name not in (known := [*constants, *rubric.messages]):
            advice = did_you_mean(name, [*known, "confirmed", "free"])
            raise loaded.error(f"wording.{name}", f"the reference has no such message.{advice}")


def _edited(source: str, loaded: Loaded) -> ast.Module:
    """The reference's tree, after each of the rubric's [[edits]] whose condition holds."""
    rubric = loaded.rubric
    for edit in (it for it in rubric.edits if it.holds(rubric.wording | rubric.settings)):
        if (count := source.count(edit.old)) != 1:
            problem = f"the reference should have {edit.old!r} once, but has it {count} times."
            raise loaded.error("edits", problem)
        source = source.replace(edit.old, edit.new)
    try:
        return ast.parse(source)
    except SyntaxError as error:
        raise loaded.error("edits", f"they break line {error.lineno}: {error.msg}.") from None


def _reword(tree: ast.Module, loaded: Loaded) -> None:
    """Puts the rubric's messages in the tree's constants. The prints of an empty one go."""
    messages, constants = messages_of(loaded.rubric), constants_in(tree)
    removed = {name for name, text in messages.items() if not text}
    still_read = read_apart_from_prints(tree, removed)
    for name, text in messages.items():
        about = loaded.rubric.messages.get(name, Message())
        if name in removed and (about.required or name in still_read):
            raise loaded.error(f"wording.{name}", "it cannot be removed, so it needs some text.")
        original = str(constants[name].value) if name in constants else None
        if name not in removed and (problem := _fault_of_the_blanks(text, original, about)):
            raise loaded.error(f"wording.{name}", problem)
        if name in constants:
            constants[name].value = text
        elif name in still_read:  # by an edit
            first = next(at for at, it in enumerate(tree.body) if _names_read(it, stored_too=True))
            tree.body[first:first] = ast.parse(f"{name} = {text!r}").body


def _fault_of_the_blanks(text: str, original: str | None, about: Message) -> str | None:
    """What is wrong with the {blanks} in a teacher's text, if anything is."""
    allowed = (blanks_in(original or "") or set()) | {*about.optional_blanks}
    if not allowed:  # then it is printed as it stands, braces and all
        return None
    found = blanks_in(text)
    if missing := allowed - {*about.optional_blanks} - (found or set()):
        return f"it needs {_braced(missing)}."
    if found is None:
        return "write a brace that is no part of a blank twice, as {{ or }}."
    if original is not None and found - allowed:
        return f"it cannot have {_braced(found - allowed)}. Its blanks are {_braced(allowed)}."
    return None


def _braced(names: Collection[str]) -> str:
    return " and ".join(f"{{{each}}}" for each in sorted(names))


class _WithoutPrints(ast.NodeTransformer):
    """Takes out each statement that only prints one of these messages, and an `if` left empty."""

    def __init__(self, messages: Collection[str]) -> None:
        self._messages = messages

    def visit_Expr(self, node: ast.Expr) -> ast.Expr | None:
        match node.value:
            case ast.Call(
                ast.Name("print"), [ast.Name(name) | ast.Call(ast.Attribute(ast.Name(name)))]
            ):
                return None if name in self._messages else node
        return node

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if getattr(node, "body", None) == []:
            vars(node)["body"] = [ast.Pass()]
        return node

    def visit_If(self, node: ast.If) -> ast.If | None:
        super().generic_visit(node)
        if node.body or node.orelse or any(isinstance(it, ast.Call) for it in ast.walk(node.test)):
            node.body = node.body or [ast.Pass()]
            return node
        return None


def _names_read(tree: ast.AST, stored_too: bool = False) -> set[str]:
    names = (it for it in ast.walk(tree) if isinstance(it, ast.Name))
    return {it.id for it in names if stored_too or isinstance(it.ctx, ast.Load)}


def rename(tree: ast.Module, names: Mapping[str, str]) -> None:
    """Renames functions, variables and parameters in the tree itself."""
    for node in ast.walk(tree):
        field = {ast.FunctionDef: "name", ast.Name: "id", ast.arg: "arg"}.get(type(node))
        if field and getattr(node, field) in names:
            setattr(node, field, names[getattr(node, field)])

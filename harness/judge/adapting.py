"""Puts a teacher's wording, settings and names into the reference's source."""

import ast
import string

from harness.judge.rubric import Loaded, Rubric, did_you_mean


def functions_in(source: str) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)}


def messages_of(rubric: Rubric) -> dict[str, str]:
    return {name: text for name, text in rubric.wording.items() if isinstance(text, str)}


def adapted(source: str, loaded: Loaded) -> str:
    """The reference with the teacher's wording, settings and names."""
    tree, changed, rubric = ast.parse(source), False, loaded.rubric
    for old, new in rubric.names.items():
        if not {old, new} & (defined := functions_in(source)).keys():
            advice = did_you_mean(old, defined)
            raise loaded.error(f"names.{old}", f"the reference has no such function.{advice}")
        used = {getattr(node, "id", None) for node in ast.walk(tree)} | defined.keys()
        if old != new and old in defined and new in used:
            problem = f'the reference already uses "{new}". Choose another name.'
            raise loaded.error(f"names.{old}", problem)
    constants = {
        ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target): node.value
        for node in tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign) and isinstance(node.value, ast.Constant)
    }
    for name, text in messages_of(loaded.rubric).items():
        if name not in constants:
            advice = did_you_mean(name, [*constants, "confirmed"])
            raise loaded.error(f"wording.{name}", f"the reference has no such message.{advice}")
        original = str(constants[name].value)
        if not text.strip() or (_blanks(original) and _blanks(text) != _blanks(original)):
            blanks = " and ".join(f"{{{each}}}" for each in sorted(_blanks(original) or ()))
            raise loaded.error(f"wording.{name}", f"it needs {blanks or 'some text'}.")
        constants[name].value, changed = text, changed or text != original
    for name in rubric.constants:
        if name not in rubric.settings:
            advice = did_you_mean(name, rubric.settings)
            raise loaded.error("constants", f'"{name}" is not under [settings].{advice}')
        if name.upper() not in constants:
            raise loaded.error("constants", f"the reference has no constant {name.upper()}.")
        changed |= constants[name.upper()].value != rubric.settings[name]
        constants[name.upper()].value = rubric.settings[name]
    for node in ast.walk(tree) if rubric.names else ():
        field = {ast.FunctionDef: "name", ast.Name: "id", ast.arg: "arg"}.get(type(node))
        if field and getattr(node, field) in rubric.names:
            setattr(node, field, rubric.names[getattr(node, field)])
            changed = True
    return ast.unparse(tree) + "\n" if changed else source


def _blanks(template: str) -> set[str] | None:
    try:
        return {name for _, name, _, _ in string.Formatter().parse(template) if name is not None}
    except ValueError:
        return None

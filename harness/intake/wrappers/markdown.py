"""Takes the Python out of the fenced blocks of Markdown, as in a README or a pasted chat."""

from harness.intake.wrappers import prose

_PYTHON = ("python", "python3", "py")


def code(text: str) -> str:
    """The fenced blocks of Python. With no fences, the whole text with its prose commented out."""
    from markdown_it import MarkdownIt  # late: few submissions need it

    blocks = MarkdownIt().disable("inline").parse(text) if "```" in text or "~~~" in text else []
    fences = [(it.info.strip().lower(), it.content) for it in blocks if it.type == "fence"]
    if not fences:
        return prose.commented_out(text)
    return "\n".join(
        content
        for language, content in fences
        if language in _PYTHON or (not language and prose.is_program(content))
    )

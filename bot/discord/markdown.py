"""A reply as Discord messages: escaped, so that users' text stays text, and paged, so that none is cut."""

import re

from rules.core.text import BOLD, CHANNEL, CODE, END_BOLD, END_CODE, END_NAME, UNSEEN_MARKS, USER

MAX_MESSAGE = 2000

_SPECIAL = re.compile(r"[\\*_~|`<\[]|^[#>-]", re.MULTILINE)
_SPANS = re.compile(f"({CODE}[^{END_CODE}]*{END_CODE}|[{USER}{CHANNEL}][0-9]+{END_NAME})")
_EMPHASIS = str.maketrans({BOLD: "**", END_BOLD: "**", USER: "", CHANNEL: "", END_NAME: ""})


def markdown(text: str) -> str:
    parts = _SPANS.split(text.translate(UNSEEN_MARKS).replace("@", "@\u200b"))
    return "".join(_span(part) if index % 2 else _prose(part) for index, part in enumerate(parts))


def pages(text: str) -> list[str] | None:
    """The text in pages, cut between lines. None if a single line is too long for a message."""
    if length(text) <= MAX_MESSAGE:
        return [text]
    cut = [""]
    for line in text.split("\n"):
        if length(line) > MAX_MESSAGE:
            return None
        if length(cut[-1]) + 1 + length(line) > MAX_MESSAGE:
            cut.append("")
        cut[-1] += f"\n{line}" if cut[-1] else line
    return [page for page in cut if page]


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2  # An emoji may count twice.


def _prose(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).translate(_EMPHASIS)


def _span(text: str) -> str:
    if text[0] in (USER, CHANNEL):
        return f"<{'@' if text[0] == USER else '#'}{text[1:-1]}>"
    return f"`{text[1:-1].replace('`', 'ˋ').replace(chr(0x200B), '')}`"

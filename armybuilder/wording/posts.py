"""Texts to paste into a chat or a forum."""

from collections.abc import Iterable

from armybuilder.rules.values import Value


class Post(Value):
    text: str
    bbcode: str


def _one_line(text: str) -> str:
    return " ".join(text.split())


def bbcode_text(text: str) -> str:
    """BBCode has no escape that every forum knows. A zero-width space after the bracket ends any tag unseen."""
    return _one_line(text).replace("[", "[\N{ZERO WIDTH SPACE}")


def post(title: str, lines: Iterable[str], url: str) -> Post:
    lines = list(lines)
    return Post(
        text="\n".join([*map(_one_line, [title, *lines]), url]),
        bbcode="\n".join([f"[b]{bbcode_text(title)}[/b]", *map(bbcode_text, lines), f"[url]{url}[/url]"]),
    )

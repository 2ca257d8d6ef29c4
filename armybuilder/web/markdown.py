"""Players' Markdown: for a page, for paper, and as plain text."""

from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

# No HTML, and no images: they would have a reader's browser call another site.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")
# A text that changes its type more often is printed plain, or one report could hold up a whole book.
_MOST_SPANS = 500


def markdown_html(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        # A report stands under the page's own headings.
        if token.type.startswith("heading_"):
            token.tag = "h3"
    return mark_safe(str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})))


class Span(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


def _spans(paragraph: Token) -> list[Span]:
    spans: list[Span] = []
    depth = {"strong": 0, "em": 0}
    for token in paragraph.children or ():
        if token.tag in depth:
            depth[token.tag] += token.nesting
            continue
        text = "\n" if "break" in token.type else token.content
        bold, italic = depth["strong"] > 0, depth["em"] > 0
        if spans and (spans[-1].bold, spans[-1].italic) == (bold, italic):
            text = spans.pop().text + text
        if text:
            spans.append(Span(text, bold, italic))
    return spans


def _words(spans: list[Span]) -> str:
    return "".join(span.text for span in spans)


def markdown_blocks(text: str) -> list[tuple[str, list[Span]]]:
    """Each heading or paragraph, as `prose` in `style.typ` takes it."""
    blocks = []
    marks = []
    tokens = _MARKDOWN.parse(text)
    for at, token in enumerate(tokens):
        if token.type == "list_item_open":
            # In a numbered list, `info` is the number as it was typed.
            marks = [Span(f"{token.info}. " if token.info else "• ")]
        elif token.type == "inline":
            kind = "heading" if tokens[at - 1].type == "heading_open" else "text"
            blocks.append((kind, marks + _spans(token)))
            marks = []
        elif token.content:
            blocks.append(("text", [Span(token.content)]))
    if sum(len(spans) for _kind, spans in blocks) > _MOST_SPANS:
        return [(kind, [Span(_words(spans))]) for kind, spans in blocks]
    return blocks


def plain_text(text: str) -> str:
    return " ".join(_words(spans) for _kind, spans in markdown_blocks(text))

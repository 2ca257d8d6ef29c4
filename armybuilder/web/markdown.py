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


class Block(NamedTuple):
    """As `prose` in `style.typ` takes it."""

    kind: str
    spans: list[Span]
    indent: int = 0


def _spans(paragraph: Token) -> list[Span]:
    spans: list[Span] = []
    depth = {"strong": 0, "em": 0}
    address = ""
    for token in paragraph.children or ():
        text = "\n" if "break" in token.type else token.content
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.type == "link_open":
            address = "" if token.markup == "autolink" else _MARKDOWN.normalizeLinkText(str(token.attrs["href"]))
        elif token.type == "link_close" and address:
            # Paper cannot be tapped.
            text = f" ({address})"
        bold, italic = depth["strong"] > 0, depth["em"] > 0
        if text and spans and (spans[-1].bold, spans[-1].italic) == (bold, italic):
            text = spans.pop().text + text
        if text:
            spans.append(Span(text, bold, italic))
    return spans


def _words(block: Block) -> str:
    return "".join(span.text for span in block.spans)


def markdown_blocks(text: str) -> list[Block]:
    blocks = []
    marks = []
    quotations = 0
    tokens = _MARKDOWN.parse(text)
    for at, token in enumerate(tokens):
        if token.tag == "blockquote":
            quotations += token.nesting
        elif token.type == "list_item_open":
            # In a numbered list, `info` is the number as it was typed.
            marks = [Span(f"{token.info}. " if token.info else "• ")]
        elif token.type == "inline":
            opening = tokens[at - 1]
            kind = "quotation" if quotations else "text"
            if opening.type == "heading_open":
                kind = "heading"
            blocks.append(Block(kind, marks + _spans(token), indent=opening.level))
            marks = []
        elif token.content:
            blocks.append(Block("text", [Span(token.content)], indent=token.level))
    if sum(len(block.spans) for block in blocks) > _MOST_SPANS:
        return [block._replace(spans=[Span(_words(block))]) for block in blocks]
    return blocks


def plain_text(text: str) -> str:
    return " ".join(map(_words, markdown_blocks(text)))

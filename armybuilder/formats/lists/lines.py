"""One typed line without its markup."""

import regex

from armybuilder.rules import limits

from . import words
from .rows import Kind, Row
from .vocabulary import SECTIONS, Vocabulary

# Stands in a line's text for what was in quotes.
HELD = "\0"
LONGEST_LINE = 400
# Room for the longest notes, with every sign escaped.
_LONGEST_SOURCE = 13 * limits.NOTES
# What sets a label or a name apart from the rest.
STRONG = regex.compile(r":|\s[-–—]\s|[–—]")

_TAGS = "b|i|u|url|quote|code|list|li|ul|ol|size|color|colour|font|center|left|right|spoiler|hr|h[1-6]|indent"
_QUOTED = r"""(?P<quoted>(?<!\\)"(?:[^"\\]|\\.)*+"|«[^«»]*+»|“[^“”]*+”|„[^“”]*+[“”])"""
_CHAT_STAMP = r"^\[[\d./, -]{0,20}\d:\d\d[^\]]{0,16}\] [^:]{1,40}:|^[\d./]{6,10},? \d\d?:\d\d(?: [AP]M)? - [^:]{1,40}:"
# Telegram and Discord put the sender and the time on a line of their own.
_CHAT_SENDER = (
    r"^[^\[\]]{1,40}, \[[^\]]{0,24}\d:\d\d[^\]]{0,8}\]:?$"
    r"|^[^—]{1,40} — (?:[\d./]{6,10}|[\p{L}'’]+),? (?:at |в |à )?\d\d?:\d\d(?:\s[AP]M)?$"
)
_SPOILER = r"""\[spoiler=["']?(?P<caption>[^\]]{1,200}?)["']?\]"""
# One pass from the left, so that a tag's quotes are no name, and a name's brackets no tag.
_MARKUP = regex.compile(
    rf"(?P<item>\[\*\])|(?P<struck>\[/?(?:s|strike)\]|</?(?:s|del)>|~~|\u0336|^~(?=\w.*\w~$)|❌|^[{words.CROSSES}])"
    rf"|{_CHAT_STAMP}|{_CHAT_SENDER}|{_SPOILER}"
    rf"|\[img\].{{0,1000}}?\[/img\]|\\(?P<escaped>[\\`*_\[\]<>&~|$@])"
    rf"|\[/?(?:{_TAGS})(?:[= ][^\]]{{0,200}})?\]|</?(?:b|i|u|p|br|li|ul)\s*/?>|\*\*|__|^```\w+$|`|{_QUOTED}",
    regex.I,
)
_KEYCAP = regex.compile("\N{VARIATION SELECTOR-16}?\N{COMBINING ENCLOSING KEYCAP}")
_LEAD_IN = regex.compile(r"(?:[\s>•·*=_~;→–—-]|\+(?![1-3] ?\p{L})|\.+\s|(?!№)[\p{So}\p{Sk}\p{Mn}\p{Cf}]|#+\s(?!\d))*")


class Line:
    def __init__(self, number: int, source: str, vocabulary: Vocabulary) -> None:
        self.number, self.vocabulary = number, vocabulary
        self.source = source.strip()
        self.held: list[str] = []
        self.struck = False
        # The captions of spoilers that say nothing of the army.
        self.captions: list[str] = []
        if len(self.source) > _LONGEST_SOURCE:
            self.text = self.source
            return
        bare = _MARKUP.sub(self._unmarked, self.source.replace("\N{ZERO WIDTH SPACE}", ""))
        bare = _KEYCAP.sub(".", bare)
        self.text = _LEAD_IN.sub("", " ".join(bare.split()), count=1).rstrip(" =_~*+–—-")

    def _unmarked(self, match: regex.Match[str]) -> str:
        if match["struck"]:
            self.struck = True
        if match["quoted"]:
            self.held.append(match["quoted"])
            return HELD
        if match["item"]:
            return "; "
        if match["caption"]:
            return self._caption(match["caption"])
        return match["escaped"] or ""

    def _caption(self, caption: str) -> str:
        """That of "[spoiler=Reinforcement]" is a heading."""
        if self.vocabulary.knows_any(caption) or SECTIONS.find(caption):
            return f"{caption.rstrip(': ')}: "
        self.captions.append(caption)
        return ""

    @property
    def is_blank(self) -> bool:
        return not self.held and not any(map(str.isalnum, self.text))

    def restored(self, text: str) -> str:
        """The end of the line, with what stood in quotes."""
        held = iter(self.held[len(self.held) - text.count(HELD) :])
        return regex.sub(HELD, lambda _match: next(held), text).strip()

    def row(self, kind: Kind, **cells: str) -> Row:
        return Row(self.number, self.source, kind, cells, struck=self.struck, typed=True)

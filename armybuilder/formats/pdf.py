"""PDFs, typeset by Typst. All text reaches it as JSON data, so none of it is ever markup."""

import json
import re
from base64 import b64encode
from functools import cache
from io import BytesIO
from math import inf
from pathlib import Path
from typing import Any, Literal

import segno
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags
from django.utils.translation import gettext as _
from PIL import Image

from armybuilder.rules.army import Army
from armybuilder.rules.looks import COLOURS, Look
from armybuilder.rules.profiles import exhausted_at, profile_of
from armybuilder.rules.report import Report
from armybuilder.rules.ruleset import standard
from armybuilder.rules.values import BUDGETS
from armybuilder.wording.muster import packing_list
from armybuilder.wording.receipts import limit_items, receipt_items
from armybuilder.wording.rulings import departures
from armybuilder.wording.sheet import Byline, honours_text, sheet_of, verdict_of
from armybuilder.wording.terms import PARTS, language, points, unit_reminders

from .typesetter import Typesetter

Paper = Literal["a4", "letter"]
Sheets = Literal["roster", "cards", "markers", "opponent"]
# The type that a roster of so many lines usually fits one sheet in.
_SIZES = ((8, 12), (12, 11), (20, 10), (28, 9), (36, 8.2), (48, 7.5), (58, 6.9), (inf, 6.3))
_PAGE = re.compile(rb"/Type ?/Page\b")
# More lines than this fit one sheet in no type, and trying each size would cost as much as setting it.
_MOST_LINES_ON_A_SHEET = 85
_LONG_ROSTER_SIZE = 8.2
_LINES_OF_RECEIPT = 10
_typesetter = Typesetter()


def _words() -> dict[str, str]:
    return {
        "number": _("No."),
        "unit": _("Unit"),
        "troop": _("Troop"),
        "figures": _("Figures"),
        "profile": _("Profile"),
        "upgrades": _("Upgrades"),
        "leader": _("Leader"),
        "points": _("Points"),
        "staff": _("Staff"),
        "qualities": _("Traits and skills"),
        "receipt": _("Itemised receipt"),
        "limit": _("Limit"),
        "notes": _("Notes"),
        "fatigue": _("Fatigue"),
        "ammunition": _("Ammunition"),
        "fell": _("Fell"),
        "mastery": _("Mastery"),
        "equipment": _("Equipment"),
        "discipline": _("Discipline"),
        "morale": _("Morale"),
    }


def _printable(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _printable(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return list(map(_printable, data))
    if data is None or isinstance(data, bool | int | float):
        return data
    text = str(data)
    if text.isprintable():
        return text
    return "".join(" " if c < " " and c != "\n" else c for c in text)


def typeset(document: str, paper: Paper, as_picture: bool = False, **content: Any) -> bytes:
    """As a picture, which is a PNG, the document must have one page."""
    data = {"document": document, "paper": paper, "language": language(), "words": _words(), **content}
    return _typesetter.compile(json.dumps(_printable(data)), as_picture)


def joined(documents: list[bytes]) -> bytes:
    """A long document is set in parts, since Typst holds all of one in memory."""
    if len(documents) == 1:
        return documents[0]
    # Slow to import, and most requests never need it.
    from pypdf import PdfReader, PdfWriter

    writer = PdfWriter(clone_from=PdfReader(BytesIO(documents[0])))
    for document in documents[1:]:
        writer.append(BytesIO(document))
    output = BytesIO()
    writer.write(output)
    return output.getvalue()


@cache
def _drawing(name: str) -> str:
    return Path(str(finders.find(f"{name}.svg"))).read_text("utf-8")


def crest_of(look: Look) -> str:
    """As SVG. A crest's file is white alone, and a page's stylesheet gives it its ground."""
    opening, _bracket, drawing = _drawing(f"crests/{look.crest}").partition(">")
    return f'{opening} width="48" height="48"><circle cx="24" cy="24" r="24" fill="{COLOURS[look.colour]}"/>{drawing}'


def picture_of(jpeg: bytes) -> str:
    """As SVG, since all that reaches Typst is text."""
    with Image.open(BytesIO(jpeg)) as image:
        size = f'width="{image.width}" height="{image.height}"'
    source = f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><image {size} href="{source}"/></svg>'


def count_pages(document: bytes) -> int:
    return len(_PAGE.findall(document))


def _icon_of(troop: str, look: Look) -> str:
    drawing = _drawing(f"troops/{troop if troop in standard().troop else 'other'}")
    return drawing.replace('stroke="#000"', f'stroke="{COLOURS[look.colour]}" fill="{COLOURS[look.colour]}"')


def _qr_code(link: str) -> str:
    svg = segno.make(link, error="m").svg_inline(border=0, omitsize=True, svgclass=None, lineclass=None)
    return str(svg).replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"')


def _unit(army: Army, row: dict[str, Any], part: str) -> dict[str, Any]:
    unit = row["unit"]
    return {
        **row,
        **unit.model_dump(include={"number", "name", "title", "figures"}),
        "unit": None,
        "part": part,
        "icon": unit.troop,
        "profile": strip_tags(row["profile"]),
        "values": dict(profile_of(army, unit)),
        "upgraded": unit.upgrades,
        "reminders": unit_reminders(army, unit),
    }


def _character(row: dict[str, Any], secret: bool) -> dict[str, Any]:
    one = row["character"]
    shown = {"id": one.id, "name": one.tag, "office": row["office"], "leads": row["leads"], "powers": row["powers"]}
    if secret:
        return shown
    part = str(row["part"])
    if one.onna_bugeisha:
        part += ", " + _("onna-bugeisha")
    return {**row, **shown, "character": None, "part": part}


def _receipt(army: Army, report: Report) -> list[dict[str, Any]]:
    return [
        {
            "title": PARTS[budget],
            "spent": points(report.total(budget).spent),
            "limit": points(report.total(budget).limit),
            "items": receipt_items(getattr(report.receipt, budget).spent, army.rules),
            "limits": limit_items(getattr(report.receipt, budget), army.rules),
        }
        for budget in BUDGETS
    ]


def _lines(army: Army, secret: bool) -> int:
    """An opponent's copy gives a character one line, and has no receipt."""
    if secret:
        return len(army.units) + len(army.characters) - _LINES_OF_RECEIPT
    return len(army.units) + 2 * len(army.characters)


def _honours(byline: Byline | None) -> dict[str, str]:
    """By a unit's or character's subject."""
    honours = byline.honours if byline else {}
    return {subject: honours_text(battles) for subject, battles in honours.items()}


def army_data(
    army: Army, report: Report, sheets: Sheets = "roster", link: str = "", byline: Byline | None = None
) -> dict[str, Any]:
    """An opponent's copy is made without the characters' details, not just shown without them."""
    sheet, secret = sheet_of(army, report, byline), sheets == "opponent"
    about = [sheet["clan"]["label"]]
    if army.general:
        about.append(_("General: {name}").format(name=army.general))
    about.append(_("battle {number}").format(number=army.battle))
    if secret:
        about.append(_("opponent’s copy"))
    problems = [p for p in sheet["problems"] if not (secret and p.subject.startswith("character:"))]
    key = _("A profile reads mastery-equipment / discipline-morale / fatigue-ammunition.")
    if sheet["house_profiles"]:
        key += " " + _("* marks a house stand-in.")
    return {
        "name": sheet["name"],
        "about": " · ".join(filter(None, about)),
        "whose": " · ".join(filter(None, (sheet["player"], sheet["campaign"]))),
        "crest": crest_of(sheet["look"]),
        "colour": COLOURS[sheet["look"].colour],
        "icons": {unit.troop: _icon_of(unit.troop, sheet["look"]) for unit in army.units},
        "qr": _qr_code(link) if link and not secret else None,
        "secret": secret,
        "legal": report.legal,
        "verdict": verdict_of(report),
        "budgets": [{**own, "items": [], "limits": []} if secret else own for own in _receipt(army, report)],
        "parts": [
            {**part, "units": [_unit(army, row, part["title"]) for row in part["units"]]} for part in sheet["parts"]
        ],
        "characteristics": sheet["characteristics"],
        "characters": [_character(row, secret) for row in sheet["characters"]],
        "honours": _honours(byline),
        "effects": [] if secret else sheet["effects"],
        "packing": packing_list(army),
        "clan": sheet["clan"],
        "marks": list(sheet["marks"].items()),
        # The receipt has the credits for the fallen.
        "remarks": departures(army),
        "problems": [f"{problem.message} ({problem.rule})" for problem in problems],
        "key": key,
        "notes": [] if secret else sheet["notes"],
        "exhausted_at": exhausted_at(army),
        "likely_size": next(size for most, size in _SIZES if _lines(army, secret) <= most),
        "size": _LONG_ROSTER_SIZE if _lines(army, secret) > _MOST_LINES_ON_A_SHEET else None,
    }


def army_pdf(army: Army, report: Report, sheets: Sheets, paper: Paper, link: str, byline: Byline | None) -> bytes:
    data = army_data(army, report, sheets, link, byline)
    if sheets in ("roster", "opponent") and not data["size"]:
        likely = typeset("army", paper, sheets=sheets, army={**data, "size": data["likely_size"]})
        if count_pages(likely) == 1:
            return likely
    return typeset("army", paper, sheets=sheets, army=data)

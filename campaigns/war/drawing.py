"""The map as SVG, for pages and for paper. Its attributes give the light look, and `map.css` adds the dark one."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from armybuilder.accounts.digests import digest
from armybuilder.armies.storage import ArmyState
from armybuilder.formats import pdf
from armybuilder.pictures.services import content_of, url_of
from armybuilder.rules.looks import COLOURS, Look
from armybuilder.wording.terms import language

from ..board import Board
from .provinces import name_of
from .rules.geometry import short_path
from .rules.holdings import Holdings
from .rules.layout import Layout, arrow, lay_out
from .rules.situation import Situation
from .state import War

KEPT_SECONDS = 600
_LAND = (0xF7, 0xF1, 0xDF)
_TINT = 0.48
_CREST_RADIUS = 24
# The drawing's sizes, as shares of the names' type.
_EMS = {
    "type": 1, "border": 0.06, "outline": 0.16, "halo": 0.22, "pip": 0.3, "pip_halo": 0.44, "shaft": 0.24,
    "shaft_halo": 0.42, "dash": 0.4, "hatch": 0.5, "road": 0.14, "road_halo": 0.32, "target": 1.4,
}  # fmt: skip


class March(NamedTuple):
    """A claim, as an arrow."""

    army: UUID
    province: str
    attacks: bool


def cache_key(board: Board, subject: object) -> str:
    # An edit of an army, which may give it a new name or look, moves no stamp.
    armies = [(one.name, one.look, one.player) for one in board.armies.values()]
    return "map:" + digest(board.id, board.circle.stamp, get_language(), armies, subject)


def open_claims(war: War) -> list[March]:
    marches = []
    for battle in war.unfinished:
        for number, key in enumerate(battle.claims):
            if key:
                marches.append(March(battle.sides[number][0], key, number == battle.attacker))
    return marches


def conquests(war: War, round_: int) -> list[March]:
    return [March(episode.army, episode.province, attacks=True) for episode in war.taken_in(round_) if episode.army]


def _tinted(look: Look) -> str:
    colour = bytes.fromhex(COLOURS[look.colour][1:])
    return "#" + bytes(round(_TINT * ink + (1 - _TINT) * land) for ink, land in zip(colour, _LAND, strict=True)).hex()


def _numbers(*numbers: float) -> str:
    """With a point in every language."""
    return " ".join(f"{round(number, 2):g}" for number in numbers)


def _described(war: War, holdings: Holdings, holder: ArmyState | None, key: str) -> str:
    province = war.theatre.provinces[key]
    parts = [name_of(province), _("{count} koku").format(count=province.koku), holder.name if holder else _("neutral")]
    if holdings.is_home(key):
        parts.append(_("home"))
    return ", ".join(parts)


def _province(war: War, layout: Layout, key: str, holder: ArmyState | None, home: bool) -> dict[str, Any]:
    label, size = layout.labels[key], layout.font_size
    x, y, radius = *label.crest_at, label.crest_radius
    return {
        "key": key,
        "path": short_path(war.theatre.provinces[key].path),
        # XML has no way to write some characters.
        "name": "".join(letter for letter in label.name if letter.isprintable()),
        "name_at": _numbers(*label.name_at),
        "look": holder and holder.look,
        "fill": holder and _tinted(holder.look),
        "home": home,
        "centre": _numbers(x, y),
        "disc": _numbers(radius + 0.16 * size),
        "crest": f"translate({_numbers(x - radius, y - radius)}) scale({radius / _CREST_RADIUS:.4f})",
        "pips": "".join(f"M{_numbers(*pip)}h0" for pip in label.pips),
        "leader": label.leader_to and f"M{_numbers(x, y)}L{_numbers(*label.leader_to)}",
    }


def _arrows(layout: Layout, situation: Situation, marches: Iterable[March], looks: Mapping[UUID, Look]) -> list[Any]:
    arrows = []
    for march in sorted(marches, key=lambda march: march.attacks):
        if march.army in looks:
            drawn = arrow(layout, situation, march.army, march.province)
            arrows.append(
                {
                    "shaft": f"M{_numbers(*drawn.start)}L{_numbers(*drawn.end)}",
                    "head": "M" + "L".join(_numbers(*corner) for corner in drawn.head) + "Z",
                    "attacks": march.attacks,
                    "colour": looks[march.army].colour,
                    "ink": COLOURS[looks[march.army].colour],
                }
            )
    return arrows


def _picture(war: War, on_paper: bool, public_token: str) -> str:
    if not war.picture_id:
        return ""
    if not on_paper:
        return url_of(war.picture_id, public_token)
    content = content_of(war.picture_id)
    return f"data:image/jpeg;base64,{b64encode(content).decode()}" if content else ""


def draw(
    war: War,
    armies: Mapping[UUID, ArmyState],
    round_: int | None = None,
    link: str = "",
    marches: list[March] | None = None,
    links_all: bool = False,
    public_token: str = "",
) -> SafeString:
    """Now, with the open claims; or after a round, with its conquests.

    In `link`, `{key}` stands for a province's. With `links_all`, the provinces round the theatre are links too.
    With neither a link nor a public page's token, it is drawn for paper.
    """
    holdings = war.holdings_after(round_)
    situation = war.situation()
    if round_ is not None:
        situation = replace(situation, holdings=war.holdings_after(round_ - 1))
    if marches is None:
        marches = open_claims(war) if round_ is None else conquests(war, round_)
    # Every home that there ever was, so that the labels stay put while the war is replayed.
    homes = {episode.province for episode in war.history.episodes if episode.home}
    layout = lay_out(war.map, war.theatre, language(), homes)
    looks = {army_id: army_state.look for army_id, army_state in armies.items()}

    provinces = {}
    for key in war.theatre.provinces:
        holder = armies.get(holdings.holders[key]) if key in holdings.holders else None
        provinces[key] = _province(war, layout, key, holder, holdings.is_home(key))
        if link:
            provinces[key] |= {"url": link.replace("{key}", key), "about": _described(war, holdings, holder, key)}
    surroundings = []
    for province in war.map.provinces:
        if province.key in layout.surroundings and (province.path or links_all):
            url = link.replace("{key}", province.key) if links_all else ""
            surroundings.append(
                {
                    "path": short_path(province.path),
                    "centre": _numbers(*province.at),
                    "name": name_of(province),
                    "url": url,
                }
            )

    view, size = layout.view, layout.font_size
    shown_looks = {province["look"] for province in provinces.values() if province["look"]}
    context = {
        "view": _numbers(view.left, view.top, view.width, view.height),
        "ground": f"M{_numbers(view.left, view.top)}h{_numbers(view.width)}v{_numbers(view.height)}H{view.left}Z",
        "picture": _picture(war, not link and not public_token, public_token),
        "picture_size": [_numbers(side) for side in war.map.view[2:]],
        "own_map": war.own_map,
        "provinces": provinces.values(),
        "surroundings": surroundings,
        "claimed": sorted({march.province for march in marches}) if round_ is None else [],
        "roads": "".join(f"M{_numbers(*one)}L{_numbers(*other)}" for one, other in layout.roads),
        "arrows": _arrows(layout, situation, marches, looks),
        "crests": [(look, mark_safe(pdf.crest_of(look))) for look in sorted(shown_looks)],
        "em": {name: _numbers(size * share) for name, share in _EMS.items()},
        "interactive": bool(link),
    }
    return mark_safe(render_to_string("war/map_drawing.html", context))

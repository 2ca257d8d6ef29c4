"""Texts for telling the club. They hold only what every member may see, whoever copies them."""

from collections.abc import Collection
from uuid import UUID

from django.utils.translation import gettext as _

from armybuilder.armies import listing
from armybuilder.armies.in_campaign import seals
from armybuilder.armies.storage import ArmyState
from armybuilder.wording import dates
from armybuilder.wording.posts import Post, post
from armybuilder.wording.terms import language, points
from battles.battle_states import BattleState, marked_name, marked_names
from battles.models import Battle, State
from battles.scenarios.objectives import victory_points

from .board import Board, round_name
from .models import Round
from .standings import Standing


def _title(board: Board, subject: str) -> str:
    return f"{board.circle.name} · {subject}"


def when(round_: Round) -> list[str]:
    lines = []
    if round_.starts:
        lines.append(dates.appointment(round_.starts))
    elif round_.date:
        lines.append(dates.weekday(round_.date))
    if round_.deadline:
        lines.append(_("Rosters by {deadline}").format(deadline=dates.deadline(round_.deadline)))
    return lines


def where(battle: Battle) -> str:
    table = _("table %(table)s") % {"table": battle.table} if battle.table else ""
    return ", ".join(filter(None, (battle.place, table)))


def where_and_when(battle: Battle) -> str:
    """The club night is left to the round's heading."""
    time = dates.appointment(battle.own_time) if battle.own_time else ""
    return " · ".join(filter(None, (where(battle), time)))


def byes(board: Board, round_: Round) -> list[str]:
    return [_("Bye: {name}").format(name=marked_name(army_state)) for army_state in board.byes_in(round_)]


def pairing_of(battle_state: BattleState) -> str:
    one, other = battle_state.sides
    return _("{one} against {other}").format(one=marked_names(one), other=marked_names(other))


def outcome_of(battle_state: BattleState) -> str:
    winner = battle_state.battle.result.winner if battle_state.battle.result else None
    if battle_state.battle.double_forfeit:
        text = _("Neither side turned up, and both lose: {one} against {other}.")
    elif winner is None:
        text = _("A draw between {one} and {other}.")
    elif battle_state.battle.forfeit:
        text = _("Victory by forfeit for {one} over {other}.")
    else:
        text = _("Victory for {one} over {other}.")
    first = winner or 0
    told = text.format(one=marked_names(battle_state.sides[first]), other=marked_names(battle_state.sides[1 - first]))
    if scored := victory_points(battle_state.battle, battle_state.battle.result):
        return " ".join([told, _("Victory points"), f"{scored[first]} : {scored[1 - first]}"])
    return told


def claims_of(battle_state: BattleState) -> list[str]:
    said = []
    for number, side in enumerate(battle_state.sides):
        if stake := battle_state.battle.stake_of(number):
            said.append(_("{name} claims {province}").format(name=side[0].name, province=stake.name))
    return said


def conquests(board: Board, round_: Round) -> list[str]:
    lines = []
    for episode in board.war.taken_in(round_.number) if board.on_the_map else ():
        province = board.war.theatre.provinces[episode.province].label.read(language())
        name = board.armies[episode.army].name if episode.army in board.armies else "—"
        lines.append(_("{name} takes {province}").format(name=name, province=province))
    return lines


def _players(battle_state: BattleState) -> str:
    one, other = (" + ".join(army_state.player for army_state in side) for side in battle_state.sides)
    return f"{one} – {other}"


def pairings(board: Board, round_: Round, url: str) -> Post:
    lines = []
    for battle_state in board.battles_in(round_):
        battle = battle_state.battle
        scenario = battle.scenario.scenario.name if battle.scenario else ""
        about = (
            pairing_of(battle_state),
            battle.shown_name,
            scenario,
            where_and_when(battle),
            *claims_of(battle_state),
            _players(battle_state),
        )
        lines.append(" · ".join(filter(None, about)))
    return post(_title(board, round_name(round_)), [*when(round_), *lines, *byes(board, round_)], url)


def results(board: Board, round_: Round, url: str) -> Post | None:
    lines = [
        outcome_of(battle_state)
        for battle_state in board.battles_in(round_)
        if battle_state.battle.state == State.FINISHED
    ]
    title = _title(board, round_name(round_) + " · " + _("Results"))
    return post(title, [*lines, *conquests(board, round_), *byes(board, round_)], url) if lines else None


def waiting(board: Board, round_: Round, url: str) -> Post | None:
    lines = []
    for battle_state in board.battles_in(round_):
        expected = battle_state.battle.state == State.PLANNED and not battle_state.dropped_out
        for army_state in battle_state.armies:
            if expected and not army_state.army.submitted:
                lines.append(_("{name}: a roster").format(name=army_state.name))
            elif battle_state.battle.state == State.STARTED and army_state.id not in battle_state.claims:
                lines.append(_("{name}: the result").format(name=army_state.name))
    title = _title(board, round_name(round_) + " · " + _("Still waiting for"))
    return post(title, [*dict.fromkeys(lines), *when(round_)], url) if lines else None


def byes_taken(row: Standing) -> list[str]:
    """Without them, a row's points would not add up."""
    return [_("byes: %(count)s") % {"count": row.byes}] if row.byes else []


def koku_held(board: Board, row: Standing) -> list[str]:
    return [_("{count} koku").format(count=row.koku)] if board.on_the_map else []


def _record(board: Board, row: Standing) -> str:
    opponents = _("opponents’ points: {points}").format(points=points(row.opponents_points))
    return ", ".join([f"{row.wins}–{row.draws}–{row.losses}", *byes_taken(row), *koku_held(board, row), opponents])


def standings(board: Board, url: str) -> Post:
    lines = [
        f"{row.rank}. {marked_name(board.armies[row.army])} — {points(row.points)} ({_record(board, row)})"
        for row in board.standings
    ]
    if board.has_teams:
        lines.append(_("Teams, by their armies’ mean points:"))
        for team in board.team_standings:
            lines.append(f"{team.rank}. {board.teams[team.team].name} — {points(round(team.mean_points, 2))}")
    return post(_title(board, _("Standings")), lines, url)


def changes(board: Board, army_states: Collection[ArmyState], url: str) -> dict[UUID, Post]:
    """Between each army's last two revealed rosters, where they differ."""
    listing.read_seals(army_states)
    versions = {version.pk: version for version in board.circle.rule_versions.select_related("ruleset")}
    posts = {}
    for army_state in army_states:
        number = board.every_member.sees_through(army_state)
        if number < 2:
            continue
        seal = army_state.seals[number - 1]
        army = seals.army_as_sealed(army_state, seal, versions[seal.rules_id])
        if found := seals.changes_to(army_state, army, number - 1):
            subject = _("{name}, battle {first} → {second}")
            subject = subject.format(name=army_state.name, first=number - 1, second=number)
            posts[army_state.id] = post(_title(board, subject), [f"• {change.message}" for change in found], url)
        army_state.forget_rosters()
    return posts

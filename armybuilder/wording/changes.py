"""Changes between rosters, and the details of the chronicle's events, in a player's words."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from armybuilder.rules.army import Rolled
from armybuilder.rules.changes import Change
from armybuilder.rules.report import Problem
from armybuilder.rules.ruleset import RuleSet

from .amendments import amendment_text
from .problems import problem_message
from .terms import fill, label, signed

MESSAGES: dict[str, Any] = {
    "fell": _("{name} fell"),
    "fell_core": _("{name} fell: {points} points pass to the Reinforcement"),
    "claims": _("{name} claims {province}"),
    "claims_nothing": _("{name} claims nothing"),
    "gets_home": _("{name} gets {province} as its home"),
    "loses_home": _("⚠ {name} loses its home, {province}"),
    "gets_province": _("{name} gets {province}"),
    "province_freed": _("{province} becomes neutral"),
    "provinces_added": _("Added: {provinces}"),
    "provinces_removed": _("Left out: {provinces}"),
    "rewards": _("Rewards: {win} after a victory, {loss} after a defeat, {koku} for each koku, and {most} at most"),
    "rank_by_koku_true": _("The standings go by koku first"),
    "rank_by_koku_false": _("The standings go by points first"),
    "winning_team": _("The winning team: {names}."),
    "lives": _("{name} did not fall"),
    "dismissed": _("{name} is dismissed"),
    "released": _("{name} is let go"),
    "left": _("{name} leaves the roster"),
    "joined": _("{name} joins: {part}, {office}"),
    "returned": _("{name} is back: {part}, {office}"),
    "renamed": _("{was} is now called {name}"),
    "moved": _("{name} moves to: {part}"),
    "office": _("{name}: {old_office} to {office}"),
    "leads": _("{name} now leads {unit}"),
    "relieved": _("{name} no longer leads a unit"),
    "unrolled": _("{name} is to be rolled again"),
    "onna_bugeisha": _("{name} is now the onna-bugeisha"),
    "not_onna_bugeisha": _("{name} is no longer the onna-bugeisha"),
    "raised": "{name}: {characteristic} {by}",
    "trait_gained": _("{name} gains the trait “{trait}”"),
    "trait_lost": _("{name} loses the trait “{trait}”"),
    "skill_gained": _("{name} gains the skill “{skill}”"),
    "skill_lost": _("{name} loses the skill “{skill}”"),
    "upgrade_gained": _("{name} gains the upgrade “{upgrade}”"),
    "upgrade_lost": _("{name} gives up the upgrade “{upgrade}”"),
    "steadfast": _("{name} is now steadfast"),
    "not_steadfast": _("{name} is no longer steadfast"),
    "unit_added": _("{name} is new: {count} × {troop} ({part})"),
    "unit_removed": _("{name} is gone: {count} × {troop} ({part})"),
    "resized": _("{name}: figures, from {was} to {count}"),
    "works": _("{work} ({part}): from {was} to {count}"),
    "adjusted": _("Adjustment of the limit ({part}): from {was} to {now}"),
    "lost": _("{name}: figures lost, {count}"),
    "general_fell": _("The general fell"),
    "campaign_name": _("The campaign is now called “{name}”"),
    "scoring": _("Points: {win} for a win, {draw} for a draw, {loss} for a loss, {bye} for a bye"),
    "organisers_roll_true": _("Only organisers roll; players ask them"),
    "organisers_roll_false": _("The server rolls for the players"),
    "reveal_start": _("Rosters are revealed when their battle starts"),
    "reveal_end": _("Rosters are revealed when their battle ends"),
    "reveal_never": _("Rosters are never revealed"),
    "scenarios_true": _("Battles can have scenarios, with briefings and objectives"),
    "scenarios_false": _("Battles have no scenarios"),
    "plans_true": _("Players deploy, scout and seal a secret plan before each battle"),
    "plans_false": _("Battles are fought without sealed plans"),
    "scouting": _("Scouts need {needed} on a d6: {chief} less with a monomi-banto, and {skill} less for his skill"),
    "victory_points": _("Victory points: {one} {ones}, {other} {others}"),
    "against_the_points": _("{name}: more victory points, but not the win. They break ties, so check the objectives"),
    "scouts_saw": _("The scouts of {name} have seen the other side’s first line"),
    "scouts_may_have_seen": _("The scouts of {name} have been out, and may have seen the other side’s first line"),
    "unlocked": _("The Base and Core can be rebuilt for the next battle"),
    "cancelled": _("The battle goes back to being planned"),
    "repriced": _("Line {line} states {was} points; the rules give {points}"),
    "passed_over": _("Line {line} is passed over: {text}"),
    "sheet_unread": _("The sheet “{name}” is not read"),
    "column_unread": _("The column “{name}” is not read: {text}"),
    "column_guessed": _("The column “{name}” is read as “{meaning}”"),
    "struck_out": _("Line {line} is hidden or struck out, and is left out: {text}"),
    "words_unread": _("Line {line} has more than is read: {text}"),
    "in_name": _("Line {line} has “{text}” as part of a name, so it is not bought"),
    "roll_kept": _("{name} keeps the roll that he has"),
    "roll_dropped": _("{name} is to be rolled here: a campaign takes no roll from a list"),
    "part_kept": _("{name} stays where the roll put him: {part}"),
    "dead_left_out": _("{name} has fallen, and is left out"),
    "kept_in_reserve": _("{name} is not in the list, but must be paid for, and goes into reserve"),
    "bans_hiring": _("{name} is dismissed, which closes the Reinforcement to newcomers."),
    "clan": _("The clan is now {clan}"),
    "general": _("The general is now {name}"),
    "no_general": _("The general is no longer named"),
}
# Stands before a change on a page, so that a list of them can be scanned.
SIGNS = {
    "†": ("fell", "fell_core"),
    "+": ("joined", "returned", "unit_added", "upgrade_gained", "trait_gained", "skill_gained", "lives"),
    "−": ("dismissed", "released", "left", "unit_removed", "upgrade_lost", "trait_lost", "skill_lost"),
    "✕": ("problem",),
    "⚠": ("scouts_saw", "scouts_may_have_seen", "against_the_points"),
    "⇄": ("transferred", "office", "moved"),
}


def sign_of(change: Change) -> str:
    return next((sign for sign, codes in SIGNS.items() if change.code in codes), "·")


def favour_text(rolled: Rolled, rules: RuleSet) -> str:
    if rolled.reroll:
        text = gettext("{characteristic} re-rolled: it was {was}, the dice gave {rolled}, and the higher stands.")
        return fill(text, dict(rolled.reroll), rules)
    if rolled.swap:
        swap = {"opposite": rolled.swap.was, "trait": rolled.swap.chosen}
        return fill(gettext("“{trait}” was chosen in place of “{opposite}”."), swap, rules)
    return ""


def _roll(name: str, dice: dict[str, Any], rules: RuleSet) -> str:
    rolled = Rolled.model_validate(dice)
    modifiers = rolled.modifiers or {}
    values = [
        f"{label(rules.characteristic[key])} {value}"
        + (f" ({value - modifiers[key]}{signed(modifiers[key])})" if modifiers.get(key) else "")
        for key, value in rolled.characteristics.items()
    ]
    traits = ", ".join(label(rules.trait[key]) for key in rolled.traits) or gettext("no traits")
    said = filter(None, [", ".join(values), traits, favour_text(rolled, rules)])
    return gettext("{item}: {choice}").format(item=name, choice=" · ".join(said))


def change_message(change: Change, rules: RuleSet) -> str:
    values = change.values
    if change.code == "rolled":
        return _roll(values["name"], values["dice"], rules)
    if change.code == "was_rolled":
        return _roll(gettext("{name}, before the correction").format(name=values["name"]), values["dice"], rules)
    if change.code == "problem":
        return problem_message(Problem.model_validate(values["problem"]), rules)
    if change.code == "amended":
        return amendment_text(values, rules)
    if change.code == "transferred":
        text = ngettext(
            "{count} figure moved from {name} to {to}", "{count} figures moved from {name} to {to}", values["count"]
        )
        return fill(text, values, rules)
    message = fill(MESSAGES[change.code], values, rules)
    return f"{values['sheet']} · {message}" if "sheet" in values else message


def worded_changes(changes: Iterable[Change], rules: RuleSet) -> list[Change]:
    return [change.but(message=change_message(change, rules)) for change in changes]

"""The army rules as a player reads them. Every number and list in them comes from the rule set."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from armybuilder.rules.army import Army
from armybuilder.rules.ruleset import Clan, Entry, RuleSet, effect_of, offered
from armybuilder.rules.values import Value

from .rulings import rulings_of
from .terms import clan_text, fill, label, language, office_powers, points, signed


class Passage(Value):
    """A ruling settles a point that the game leaves open; house content stands in for what it lacks."""

    kind: Literal["rule", "ruling", "house"] = "rule"
    text: str


class Article(Value):
    number: str
    title: str
    passages: list[Passage]
    columns: list[str] = []
    rows: list[list[str]] = []


class Chapter(Value):
    title: str
    articles: list[Article]


class _Writer:
    def __init__(self, army: Army) -> None:
        self.rules = rules = army.rules
        self.rulings = rulings_of(army)
        self.numbers: dict[str, Any] = {**dict(rules.budgets), **dict(rules.units), **dict(rules.characters)}
        del self.numbers["modifiers"], self.numbers["names"]

    def say(self, text: str, **values: Any) -> str:
        return fill(text, {**self.numbers, **values}, self.rules)

    def article(self, number: str, title: str, *passages: str | Passage, table: Iterable[list[str]] = ()) -> Article:
        written = [Passage(text=text) if isinstance(text, str) else text for text in passages]
        for ruling in self.rulings:
            if ruling.rule == number:
                chosen = next(reading.text for reading in ruling.readings if reading.chosen)
                written.append(_ruling(_("{item}: {choice}").format(item=ruling.title, choice=chosen) + "."))
        columns, *rows = list(table) or [[]]
        return Article(number=number, title=title, passages=written, columns=columns, rows=rows)


def _ruling(text: str) -> Passage:
    return Passage(kind="ruling", text=text)


def _labels(entries: Iterable[Entry], separator: str = ", ") -> str:
    return separator.join(label(entry) for entry in entries)


def rulebook(army: Army) -> list[Chapter]:
    """The rules under which this army is built."""
    w = _Writer(army)
    return [
        Chapter(title=_("Units"), articles=_units(w, army)),
        Chapter(title=_("Characters"), articles=_characters(w)),
        Chapter(title=_("Clans"), articles=_clans(w)),
        Chapter(title=_("Between battles"), articles=_between_battles(w)),
        Chapter(title=_("Rulings"), articles=[_rulings(w)]),
    ]


def _special_rules(rules: RuleSet) -> list[str]:
    texts = []
    for troop in offered(rules.troops):
        if effect := troop.effect.read(language()):
            texts.append(_("{item}: {choice}").format(item=label(troop), choice=effect))
    return texts


def _troop_table(army: Army) -> list[list[str]]:
    by_example = army.rulings.upgrade_price == "example"
    return [[_("Troop"), _("Per figure"), _("Upgrade rate"), _("Most in the army"), _("Profile")]] + [
        [
            label(troop),
            points(troop.price),
            points(troop.example_upgrade_rate if by_example else troop.upgrade_rate),
            "—" if troop.cap is None else str(troop.cap),
            str(troop.profile) + ("*" if troop.house else ""),
        ]
        for troop in offered(army.rules.troops)
    ]


def _units(w: _Writer, army: Army) -> list[Article]:
    rules = w.rules
    groups = [
        w.say(_("{group}: exactly {count}."), group=group.key, count=group.figures)
        + f" ({_labels((rules.troop[key] for key in group.troops), ' / ')})"
        for group in rules.base
    ]
    stand_ins = _("Troops marked * have a stand-in profile and upgrade rate, since the game gives them none.")
    return [
        w.article(
            "A1",
            _("The parts of an army"),
            _(
                "An army has a clan and three parts: Base, Core and Reinforcement. A unit belongs to one part and "
                "holds one type of troop. Base and Core units are the standing units. Your own general is a name on "
                "the list, and costs nothing."
            ),
        ),
        w.article(
            "A2",
            _("Size of a unit"),
            w.say(
                _("A unit has 1 to {most_figures} figures. One of {small_figures} or fewer is legal but discouraged.")
            ),
        ),
        w.article(
            "A3",
            _("Number and name"),
            w.say(
                _(
                    "Each unit has a number of its own, and a name of 1 to {name_length} characters. A longer title "
                    "may stand beside it. Two units may share a name, but that is confusing."
                )
            ),
        ),
        w.article(
            "A4",
            _("The Base"),
            _("Divide the Base into units as you like. Only the troops named here belong in it."),
            *groups,
        ),
        w.article(
            "A5",
            _("Troops"),
            _ruling(
                _(
                    "A profile reads mastery-equipment/discipline-morale/fatigue-ammunition. Troops that do not "
                    "shoot have no ammunition."
                )
            ),
            *([Passage(kind="house", text=stand_ins)] if any(troop.house for troop in rules.troops) else []),
            *_special_rules(rules),
            table=_troop_table(army),
        ),
        w.article("A6", _("Caps"), _("A troop’s cap is for the whole army, not for each unit.")),
        w.article(
            "A7",
            _("Upgrades"),
            w.say(
                _(
                    "A unit can raise each of these by {upgrade_gain}, once: {upgrades}. One upgrade costs the "
                    "troop’s rate for every {upgrade_step} figures."
                ),
                upgrades=_labels(rules.upgrades),
            ),
        ),
        w.article(
            "A8",
            _("Cost of a unit"),
            w.say(
                _(
                    "A Core or Reinforcement unit costs its figures, its upgrades, and {fee} for the unit itself. "
                    "The Base’s figures are free, and the Core pays for its upgrades."
                )
            ),
        ),
        w.article(
            "A9",
            _("Field works"),
            _("The Core or the Reinforcement buys field works by the piece."),
            table=[[_("Field works"), _("Per piece")]]
            + [[label(work), points(work.price)] for work in offered(rules.works)],
        ),
        w.article(
            "A10",
            _("Budgets"),
            w.say(
                _(
                    "The Core may spend {core} points, and the Reinforcement {reinforcement}. Points are never "
                    "rounded. Spending less is legal, but what is left does not pass to the other budget. The "
                    "organiser may adjust either limit for one army."
                )
            ),
        ),
    ]


def _entry_list(title: str, entries: Iterable[Entry], text: str = "") -> Passage:
    entries = offered(entries)
    kind: Literal["rule", "house"] = "house" if any(entry.house for entry in entries) else "rule"
    return Passage(kind=kind, text=_("{item}: {choice}").format(item=title, choice=text or _labels(entries)) + ".")


def _effect_table(rules: RuleSet) -> list[list[str]]:
    effects = [(entry, entry.effect) for entry in offered(rules.characteristics)]
    effects += [(trait, effect_of("trait", trait)) for trait in offered(rules.traits)]
    effects += [(skill, effect_of("skill", skill)) for skill in offered(rules.skills)]
    rows = [[label(entry), words.read(language())] for entry, words in effects if words.read(language())]
    return [[_("What it is called"), _("Effect")], *rows]


def _trait_pairs(rules: RuleSet) -> str:
    pairs = dict.fromkeys(frozenset({trait.key, trait.opposite or trait.key}) for trait in offered(rules.traits))
    written = []
    for pair in pairs:
        traits = [trait for trait in offered(rules.traits) if trait.key in pair]
        written.append(_labels(traits, " / "))
    return ", ".join(written)


def _characters(w: _Writer) -> list[Article]:
    rules = w.rules
    die = _("d{die}").format(die=rules.characters.die)
    dice = [
        ngettext("{count} roll of {die}", "{count} rolls of {die}", count).format(
            count=count, die=die + (signed(modifier) if modifier else "")
        )
        for modifier, count in Counter(rules.characters.modifiers).items()
    ]
    offices = [[_("Office"), _("Cost"), _("Powers")]] + [
        [label(office), points(office.price), office_powers(rules, office)] for office in offered(rules.offices)
    ]
    return [
        w.article(
            "A11",
            _("Hiring"),
            w.say(
                _(
                    "Choose the Core or the Reinforcement before the roll. That budget pays for all that is his: "
                    "{hire_price} to hire, {raise_price} for each +1 on a characteristic, {trait_price} for each "
                    "bought trait, {skill_price} for each skill, and his office. In a campaign, a rolled character "
                    "is paid for even if unwanted."
                )
            ),
            _ruling(_("A characteristic may be raised more than once.")),
        ),
        w.article(
            "A12",
            _("The roll"),
            w.say(
                _(
                    "Characteristics are rolled as {dice}, and chance decides which gets which die. He also gets "
                    "random traits, none twice and no opposites. An army with a character not rolled yet is not legal."
                ),
                dice=dice,
            ),
        ),
        w.article(
            "A13",
            _("Characteristics, traits and skills"),
            _entry_list(_("Characteristics"), rules.characteristics),
            _entry_list(_("Traits, with their opposites"), rules.traits, _trait_pairs(rules)),
            _entry_list(_("Skills"), rules.skills),
            Passage(kind="house", text=_("The players apply these effects at the table.")),
            table=_effect_table(rules),
        ),
        w.article(
            "A14",
            _("No doubles, no opposites"),
            _ruling(_("Rolled or bought, no trait or skill appears twice, and no trait stands beside its opposite.")),
        ),
        w.article(
            "A15",
            _("Onna-bugeisha"),
            w.say(
                _(
                    "A roster may have {most_onna_bugeisha} onna-bugeisha, a woman warrior, reserve included. The "
                    "choice is free. Offices closed to her: {offices}."
                ),
                offices=_labels(office for office in rules.offices if not office.onna_bugeisha) or "—",
            ),
        ),
        w.article(
            "A16",
            _("Offices"),
            w.say(
                _(
                    "Every character holds one office, or waits in reserve: paid for, but not on the field. No "
                    "office has to be filled. Only these may have several holders: {offices}."
                ),
                offices=_labels(office for office in rules.offices if office.several) or "—",
            ),
            table=offices,
        ),
        w.article(
            "A17",
            _("Leaders"),
            _("A character may lead one unit, of any part, that his office allows. In reserve he leads none."),
            _ruling(_("A unit has at most one leader.")),
        ),
    ]


def _clans(w: _Writer) -> list[Article]:
    clans = w.rules.clans

    def bonus(clan: Clan) -> str:
        said = (label(clan), clan.bonus.read(language()), clan_text(clan, clan.effect))
        return ". ".join(filter(None, said))

    def bonuses(has: str) -> list[str]:
        return [bonus(clan) for clan in clans if getattr(clan, has)]

    # A club's own clan may have none of the bonuses that these articles are about.
    others = []
    for clan in offered(clans):
        if not (clan.free_characters or clan.steadfast_units or clan.fatigue_threshold or clan.ammunition_troops):
            others.append(Passage(kind="house", text=bonus(clan)))

    return [
        w.article(
            "A18",
            _("The free character"),
            *bonuses("free_characters"),
            w.say(
                _(
                    "Hiring him costs nothing, and the Reinforcement pays for anything bought for him. Offices "
                    "closed to him: {offices}."
                ),
                offices=_labels(office for office in w.rules.offices if not office.free_character) or "—",
            ),
        ),
        w.article(
            "A19",
            _("The clan’s favour"),
            _(
                "Either re-roll one characteristic with its own modifier and keep the higher value, or replace one "
                "rolled trait with a chosen one. A re-roll that gains nothing still uses the favour, and it cannot "
                "be saved for later."
            ),
            _ruling(_("The favour is for any one character rolled since the last battle.")),
        ),
        w.article("A20", _("Steadfast units"), *bonuses("steadfast_units")),
        w.article("A21", _("Tireless cavalry"), *bonuses("fatigue_threshold")),
        w.article("A22", _("Bows and forest"), *bonuses("ammunition_troops")),
        *([w.article("A22a", _("The club’s own clans"), *others)] if others else []),
    ]


def _between_battles(w: _Writer) -> list[Article]:
    return [
        w.article(
            "A23",
            _("The lock"),
            _(
                "The first battle locks the standing units, each with its number, part and troop, and the Core’s "
                "field works. Names, titles and notes can always change."
            ),
            _ruling(_("The Base locks with the Core. Fallen troops return at full strength; only characters die.")),
        ),
        w.article(
            "A24",
            _("Moving figures"),
            _(
                "Figures may move between standing units of the same troop, Base and Core alike. The total of each "
                "troop stays as locked, and so does what the Core pays for it."
            ),
        ),
        w.article(
            "A25",
            _("The upgrade pool"),
            _(
                "What the standing units’ upgrades cost at the lock is a pool. Spread it again as you like, priced "
                "at the units’ new sizes, but do not exceed it. What is unused stays in the pool, and counts as spent."
            ),
        ),
        w.article(
            "A26",
            _("Characters who have fought"),
            _(
                "Offices and leaders change freely within the budgets. Nobody joins or leaves the Core. Whoever has "
                "been in a roster keeps his part, his roll and the onna-bugeisha mark. A Core character’s raises, "
                "traits and skills stay as they are; any other keeps his, and may add more."
            ),
        ),
        w.article(
            "A27",
            _("The fallen"),
            _(
                "The dead stay dead. When a Core character falls, all that he cost in that battle, office included, "
                "passes for good from the Core’s limit to the Reinforcement’s."
            ),
            _ruling(_("Any other death only frees what the character cost. The Reinforcement may still hire.")),
        ),
        w.article(
            "A28",
            _("The Reinforcement, and dismissals"),
            _ruling(_("The Reinforcement is built afresh for each battle, and its characters are paid for each time.")),
            _(
                "Leaving out a living Reinforcement character of the last roster is a dismissal. It bans hiring "
                "anyone new for the Reinforcement, though he himself may come back. Death and reserve are not "
                "dismissals."
            ),
        ),
        w.article(
            "A29",
            _("Keeping the free character"),
            _(
                "Before each battle, keep the free character, or let him go and roll another. This is no dismissal, "
                "but one who was let go cannot come back."
            ),
        ),
    ]


def _rulings(w: _Writer) -> Article:
    rows = []
    for ruling in w.rulings:
        readings = [f"✓ {reading.text}" if reading.chosen else reading.text for reading in ruling.readings]
        rows.append([ruling.title, *readings])
    return w.article(
        "A30",
        _("Rulings that can be switched"),
        _("The organiser switches these for a campaign, and you can for a practice army. ✓ marks the one in force."),
        table=[[_("Ruling"), _("Default"), _("Alternative")], *rows],
    )

"""W5: proposing a theatre, and dealing homes in it. Pure."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import dist
from random import Random
from uuid import UUID

from armybuilder.rules.refusals import Refused

from .holdings import Holdings
from .maps import Map, Theatre, check_connected, theatre_of, whole
from .situation import Situation
from .teams import TeamOf

PROVINCES_AN_ARMY = 4

# What counts against a deal. Rivals next door are far worse than one koku too many, and two steps apart about as bad.
_RIVALS_NEXT_DOOR = 50
_STEP_FROM_TEAM = 7
_UNEVEN_KOKU = 8
# Rewards count only the koku outside a home, so those should be even too.
_UNEVEN_REWARDS = 1
# A try weighs one army against all the others, so a large field gets fewer.
_TRIES_AN_ARMY = 400
_MOST_WEIGHINGS = 100_000
# How much worse the first tries may make a deal, so that it does not settle on the first fair one.
_FIRST_SLACK = 10

# A home, and then its neighbour if one is left.
Plot = tuple[str, ...]


def propose_theatre(map_: Map, centre: str, armies: int) -> Theatre:
    """It grows by the nearest province that touches it, as far as the map allows."""
    everywhere = whole(map_)
    middle = everywhere.find(centre).at
    chosen = {centre}
    touching = set(everywhere.neighbours[centre])
    while touching and len(chosen) < armies * PROVINCES_AN_ARMY:
        nearest = min(touching, key=lambda key: (dist(middle, everywhere.provinces[key].at), key))
        chosen.add(nearest)
        touching = (touching | everywhere.neighbours[nearest]) - chosen
    return theatre_of(map_, chosen)


def propose_deal(theatre: Theatre, armies: Sequence[UUID], team_of: TeamOf, seed: int = 0) -> Holdings:
    """The same seed gives the same deal.

    In a small theatre homes come before neighbours, and the last armies get no home once every province is one.
    """
    check_connected(theatre)
    dealer = _Dealer(theatre, armies[: len(theatre.provinces)], team_of)
    plots = dealer.improve(_first_plots(theatre, len(dealer.armies)), Random(seed))
    holders, homes = {}, {}
    for army, plot in zip(dealer.armies, plots, strict=True):
        homes[army] = plot[0]
        for province in plot:
            holders[province] = army
    return Holdings(holders, homes)


def own_deal(theatre: Theatre, homes: Mapping[UUID, str], holders: Mapping[str, UUID]) -> Holdings:
    """Checks the organiser's deal. Its holders need not repeat the homes."""
    check_connected(theatre)
    for key in holders:
        theatre.find(key)
    home_of: dict[str, UUID] = {}
    for army, key in homes.items():
        label = theatre.find(key).label
        if key in home_of:
            raise Refused("home_shared", province=label)
        if holders.get(key, army) != army:
            raise Refused("home_held_by_another", province=label)
        home_of[key] = army
    return Holdings({**home_of, **holders}, dict(homes))


def propose_late_home(situation: Situation, army: UUID) -> Plot:
    """A home and its neighbour to cede to a late joiner, from land that nobody holds or claims. There may be none."""
    theatre, holdings = situation.theatre, situation.holdings
    free = set(theatre.provinces) - set(holdings.holders) - situation.claimed
    plots: list[Plot] = []
    for home in sorted(free):
        for neighbour in sorted(theatre.neighbours[home] & free):
            plots.append((home, neighbour))
    if not plots:
        plots = [(home,) for home in sorted(free)]

    others = [other for other in holdings.homes if other != army]
    dealer = _Dealer(theatre, [army, *others], situation.team_of)
    usual_koku = holdings.koku(theatre).total() / max(len(others), 1)

    def faults(plot: Plot) -> tuple[float, float]:
        placing = 0.0
        for seat, other in enumerate(others, 1):
            placing += dealer.badly_placed(0, plot[0], seat, holdings.homes[other])
        return placing, abs(sum(dealer.koku[key] for key in plot) - usual_koku)

    return min(plots, key=faults, default=())


def _first_plots(theatre: Theatre, armies: int) -> list[Plot]:
    """Any deal that gives as many armies as possible a neighbour."""
    # Slow to import, and only an organiser dealing homes needs it.
    import networkx

    graph = networkx.Graph()
    # By number, since the order of a set of texts differs from one run to the next, and the deal would with it.
    keys = list(theatre.provinces)
    for number, key in enumerate(keys):
        for neighbour in sorted(theatre.neighbours[key]):
            graph.add_edge(number, keys.index(neighbour))
    plots: list[Plot] = []
    unpaired = set(keys)
    for one, other in sorted(networkx.max_weight_matching(graph)):
        plots.append((keys[one], keys[other]))
        unpaired -= {keys[one], keys[other]}
    plots += [(key,) for key in sorted(unpaired)]
    while len(plots) < armies:
        home, neighbour = plots.pop(0)
        plots += [(home,), (neighbour,)]
    return plots[:armies]


class _Dealer:
    """Knows what makes a deal unfair. An army's seat is its place in `armies`."""

    def __init__(self, theatre: Theatre, armies: Sequence[UUID], team_of: TeamOf) -> None:
        self.theatre = theatre
        self.armies = armies
        self.steps = {key: theatre.steps_from(key) for key in theatre.provinces}
        self.koku = {key: province.koku for key, province in theatre.provinces.items()}
        # An army without a team is a team of one. Numbers compare faster than ids.
        teams = [team_of.get(army, army) for army in armies]
        self.team = [teams.index(team) for team in teams]
        self.team_size = Counter(self.team)

    def improve(self, plots: list[Plot], chance: Random) -> list[Plot]:
        """Moves and swaps armies at random, and grows ever less tolerant of a change for the worse."""
        if not plots:
            return plots
        tries = min(_TRIES_AN_ARMY * len(plots), _MOST_WEIGHINGS // len(plots))
        for tries_left in reversed(range(tries)):
            moves = self._any_change(plots, chance)
            changed = list(plots)
            worse_by = 0.0
            for seat, plot in moves.items():
                worse_by -= self._unfairness(changed, seat)
                changed[seat] = plot
                worse_by += self._unfairness(changed, seat)
            if worse_by <= _FIRST_SLACK * tries_left / tries:
                plots = changed
        return plots

    def _any_change(self, plots: list[Plot], chance: Random) -> dict[int, Plot]:
        seat = chance.randrange(len(plots))
        held_by_others = {}
        for other, plot in enumerate(plots):
            if other != seat:
                for province in plot:
                    held_by_others[province] = other
        home = chance.choice([*self.koku, *plots[seat]])
        if home in held_by_others:
            other = held_by_others[home]
            return {seat: plots[other], other: plots[seat]}
        if len(plots[seat]) == 1:
            return {seat: (home,)}
        if free := sorted(self.theatre.neighbours[home].difference(held_by_others)):
            return {seat: (home, chance.choice(free))}
        return {}

    def _unfairness(self, plots: list[Plot], seat: int) -> float:
        """Between one army and all the others."""
        home = plots[seat][0]
        outside = self._outside_home(plots[seat])
        placing = 0.0
        uneven = 0
        for other, plot in enumerate(plots):
            if other != seat:
                placing += self.badly_placed(seat, home, other, plot[0])
                gap_outside = outside - self._outside_home(plot)
                gap = gap_outside + self.koku[home] - self.koku[plot[0]]
                uneven += _UNEVEN_KOKU * gap**2 + _UNEVEN_REWARDS * gap_outside**2
        return placing + uneven / len(plots)

    def _outside_home(self, plot: Plot) -> int:
        return self.koku[plot[1]] if len(plot) > 1 else 0

    def badly_placed(self, seat: int, home: str, other: int, other_home: str) -> float:
        # Half-way through a swap, two armies share a home.
        steps = max(self.steps[home][other_home], 1)
        if self.team[seat] == self.team[other]:
            return _STEP_FROM_TEAM * steps / (self.team_size[self.team[seat]] - 1)
        return _RIVALS_NEXT_DOOR / steps**3

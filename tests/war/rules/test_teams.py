from decimal import Decimal

from campaigns.war.rules.teams import team_standings

from .wars import EAST, TEAMS, WEST, A, B, C, D

TEAM_OF = {A: EAST, B: EAST, C: WEST}


def table(points, koku, teams=(EAST, WEST)):
    return team_standings(teams, TEAM_OF, dict(zip((A, B, C, D), map(Decimal, points), strict=True)), koku)


def test_teams_rank_by_mean_points_so_that_size_gives_no_edge():
    west, east = table([6, 3, 5, 9], {A: 4, B: 3})
    assert (west.team, west.rank, west.points, west.mean_points) == (WEST, 1, 5, 5)
    assert (east.armies, east.points, east.mean_points, east.koku, east.mean_koku) == ([A, B], 9, 4.5, 7, 3.5)


def test_ties_go_to_mean_koku_and_then_are_shared():
    assert [(row.team, row.rank) for row in table([3, 3, 3, 0], {A: 5, C: 3})] == [(WEST, 1), (EAST, 2)]
    assert [(row.team, row.rank) for row in table([3, 3, 3, 0], {A: 6, C: 3})] == [(EAST, 1), (WEST, 1)]


def test_a_team_with_no_army_stands_last():
    assert [row.team for row in table([0, 0, -1, 0], {}, [TEAMS[2], EAST, WEST])] == [EAST, WEST, TEAMS[2]]

from campaigns.war.rules.holdings import Cession, Holdings, Result, changed_hands, replay

from .wars import BATTLE, DEAL, KISO, A, B, C


def result(winner, claims=("omi", "iga"), sides=([A], [B]), round_=1):
    return Result(BATTLE, round_, sides, claims, winner)


def after(*events, after_round=None):
    return replay(DEAL, events, after_round).holdings


def test_only_a_winner_takes_its_claim():
    assert changed_hands(DEAL, after(result(0))) == {"omi": (B, A)}
    assert changed_hands(DEAL, after(result(1))) == {"iga": (None, B)}
    assert after(result(None)) == after(result(0, (None, "iga"))) == DEAL


def test_with_allies_the_first_army_takes_from_any_of_the_losers():
    assert after(result(0, sides=([C, A], [B]))).holders["omi"] == C
    assert after(result(0, sides=([A], [C, B]))).holders["omi"] == A


def test_a_claim_lapses_if_its_province_has_gone_to_a_third_army_or_become_a_home():
    for cession in (Cession(1, "omi", C), Cession(1, "omi", B, home=True)):
        history = replay(DEAL, [cession, result(0)])
        assert (history.holdings, history.story("omi")[-1].what) == (after(cession), "lapsed")


def test_a_new_home_leaves_the_old_one_as_ordinary_land():
    holdings = after(Cession(0, "iga", A, home=True))
    assert (holdings.homes[A], holdings.koku_outside_home(KISO, A)) == ("iga", {"mino": 3, "owari": 3})


def test_an_army_whose_home_is_ceded_or_freed_has_none():
    assert after(Cession(0, "owari", B)).homes == after(Cession(0, "owari", A)).homes == {B: "echizen"}
    assert after(Cession(0, "owari", None)) == Holdings({"mino": A, "echizen": B, "omi": B}, {B: "echizen"})
    assert after(Cession(0, "iga", None)) == DEAL


def test_the_map_after_a_round_has_its_late_results_and_the_cessions_before_the_next():
    events = [Cession(0, "ise", C), result(1, round_=2), Cession(2, "mino", None), result(0, round_=1)]
    changed = [list(changed_hands(DEAL, after(*events, after_round=number))) for number in range(3)]
    assert changed == [["ise"], ["ise", "omi"], ["iga", "ise", "mino", "omi"]]


def test_a_province_tells_its_story():
    lost, won, freed = result(1), result(0, round_=2), Cession(2, "omi", None, reason="A dropped out")
    story = replay(DEAL, [lost, won, freed]).story("omi")
    assert [(episode.what, episode.army, episode.holder, episode.cause) for episode in story] == [
        ("dealt", B, None, None),
        ("failed", A, B, lost),
        ("taken", A, B, won),
        ("freed", None, A, freed),
    ]


def test_the_story_of_a_province_that_both_sides_claimed_ends_with_the_winner():
    story = replay(DEAL, [result(0, ("ise", "ise"))]).story("ise")
    assert [(episode.what, episode.army) for episode in story] == [("failed", B), ("taken", A)]


def test_an_armys_koku_include_its_home():
    assert after(result(0)).koku(KISO) == {A: 9, B: 3}

"""What the organiser would otherwise have to keep a list of."""

from ..clients import ok
from ..club import Club


def needs_of(organiser, campaign_id, code):
    return [need["message"] for need in ok(organiser.get(f"campaigns/{campaign_id}/"))["needs"] if need["code"] == code]


def test_a_player_who_owes_their_dead(db):
    club = Club(reveal="never")
    rival, playing = club.join("Maple"), club.join("Crane")
    club.post("organisers", {"username": playing.user.username})
    result = f"battles/{club.start(rival, playing)}/result/"
    ok(playing.post(result, {"winner": 1}))
    [message] = needs_of(playing, club.id, "casualties")
    assert "the player of Maple has yet to enter the dead" in message
    ok(rival.post(result, {"winner": 1}))
    assert needs_of(playing, club.id, "casualties") == []


def test_a_newcomer_in_no_team_until_it_has_fought(club):
    member, late = club.join("Maple"), club.join("Crane")
    ok(club.post("teams", {"name": "East", "armies": [member.id]}))
    assert needs_of(club.organiser, club.id, "team") == ["Crane is in no team."]
    club.fight(member, late)
    assert needs_of(club.organiser, club.id, "team") == []


def test_last_seasons_players_who_have_not_answered(club):
    silent, declining = club.join(), club.join()
    following = ok(club.post("next", {"name": "Kiso 2"}))["id"]
    declining.delete(f"accounts/me/invitations/{following}/")
    assert needs_of(club.organiser, following, "invited") == [f"Invited, and yet to answer: {silent.user.username}."]

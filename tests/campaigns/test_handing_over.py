from ..clients import Api, ok
from ..factories import UserFactory


def test_a_kept_army_passes_to_an_organiser_who_does_not_play_with_new_links(club):
    kept = ok(club.post("kept", {"player": "Guest", "clan": "uchida"}))
    share = ok(club.organiser.post(f"armies/{kept['army']}/share/"))["share"]
    rival, neutral = club.join(), Api(UserFactory())
    club.post("organisers", {"username": rival.user.username})
    club.post("organisers", {"username": neutral.user.username, "hand_over": True})
    assert [who.get(f"armies/{kept['army']}/").status_code for who in (neutral, rival)] == [200, 404]
    assert club.organiser.get(f"shared/{share}/").status_code == 404
    assert club.organiser.get(f"invitations/{kept['claim']}/").status_code == 404

from armybuilder.rules.refusals import Refused
from armybuilder.web.errors import Failure
from campaigns.board import read_board
from campaigns.war.papers import picture_of_map

from ..models import Channel
from .message import Undelivered


def map_file(channel: Channel) -> tuple[str, bytes, str]:
    """The map as it is now, as a file of a form."""
    assert channel.circle_id
    try:
        board = read_board(channel.circle_id, None)
        board.war.require_map()
        return "map.png", picture_of_map(board), "image/png"
    except (Refused, Failure):
        # The text went in a message of its own.
        raise Undelivered("rejected") from None

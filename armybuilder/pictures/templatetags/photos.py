from uuid import UUID

from django import template

from ..api import PhotoShape, serialize_photo
from ..services import listed

register = template.Library()


@register.simple_tag
def photos_of_army(army_id: UUID) -> list[PhotoShape]:
    """For the army's page, whose view is in an app below this one."""
    return list(map(serialize_photo, listed(army=army_id)))

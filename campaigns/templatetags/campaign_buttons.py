"""Steps, needs and rounds are the API's values too, so they get their buttons as a page draws them."""

from django import template

from ..views import buttons

register = template.Library()
register.filter(buttons.step_buttons)
register.filter(buttons.need_buttons)
register.filter(buttons.round_card_buttons)
register.filter(buttons.round_buttons)

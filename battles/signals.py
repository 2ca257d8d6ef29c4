from django.dispatch import Signal

# A campaign's battle has its first result, or is called off. It is sent under the circle's lock, with `circle_id`.
battle_ended = Signal()

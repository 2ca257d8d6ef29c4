"""The names of the colours and crests."""

from django.utils.translation import pgettext_lazy

COLOUR_NAMES = {
    "red": pgettext_lazy("colour", "Red"),
    "blue": pgettext_lazy("colour", "Blue"),
    "ochre": pgettext_lazy("colour", "Ochre"),
    "green": pgettext_lazy("colour", "Green"),
    "purple": pgettext_lazy("colour", "Purple"),
    "teal": pgettext_lazy("colour", "Teal"),
    "pink": pgettext_lazy("colour", "Pink"),
    "black": pgettext_lazy("colour", "Black"),
    "orange": pgettext_lazy("colour", "Orange"),
    "olive": pgettext_lazy("colour", "Olive"),
    "brown": pgettext_lazy("colour", "Brown"),
    "grey": pgettext_lazy("colour", "Grey"),
}
CREST_NAMES = {
    "mountains": pgettext_lazy("crest", "Mountains"),
    "waves": pgettext_lazy("crest", "Waves"),
    "horseshoe": pgettext_lazy("crest", "Horseshoe"),
    "pines": pgettext_lazy("crest", "Pines"),
    "stars": pgettext_lazy("crest", "Three stars"),
    "diamonds": pgettext_lazy("crest", "Diamonds"),
    "bars": pgettext_lazy("crest", "Two bars"),
    "fan": pgettext_lazy("crest", "Fan"),
    "moon": pgettext_lazy("crest", "Moon"),
    "arrows": pgettext_lazy("crest", "Arrows"),
    "scales": pgettext_lazy("crest", "Dragon scales"),
    "coin": pgettext_lazy("crest", "Coin"),
    "blossom": pgettext_lazy("crest", "Blossom"),
    "well": pgettext_lazy("crest", "Well"),
    "gate": pgettext_lazy("crest", "Gate"),
    "wheel": pgettext_lazy("crest", "Wheel"),
    "tortoise": pgettext_lazy("crest", "Tortoise shell"),
    "gourd": pgettext_lazy("crest", "Gourd"),
    "sun": pgettext_lazy("crest", "Sun"),
    "swords": pgettext_lazy("crest", "Swords"),
    "whirl": pgettext_lazy("crest", "Whirl"),
    "bamboo": pgettext_lazy("crest", "Bamboo leaves"),
    "geese": pgettext_lazy("crest", "Wild geese"),
    "lightning": pgettext_lazy("crest", "Lightning"),
}

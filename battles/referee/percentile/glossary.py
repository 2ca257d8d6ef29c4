"""What a newcomer is told of the terms of percentile combat."""

from ..text import Meaning, Text

GLOSSARY = {
    "playing": Meaning(
        Text("percentile term", "How it is played"),
        Text(
            "percentile term",
            "The fight runs in passes. In each, everyone first declares an action, and then the actions are rolled "
            "one by one. The figure on a button is the chance of your own roll. Whoever is Down or yields has lost, "
            "and then the wounded need care.",
        ),
        ("do_plain_pass", "do_resolve", "declared_now"),
    ),
    "dice": Meaning(
        Text("percentile term", "1d100"),
        Text(
            "percentile term",
            "A roll from 1 to 100, where low is good: it succeeds if it is at most the chance. A tenth of the chance "
            "or less is a critical success, and 99 or 100 a fumble.",
        ),
    ),
    "advantage": Meaning(
        Text("percentile term", "Advantage"),
        Text(
            "percentile term",
            "Whoever holds it attacks, and his opponent must defend. The defender wins it by parrying an attack that "
            "fails, and sometimes when both fail.",
        ),
        ("advantage_over", "do_draw_lots"),
    ),
    "defence": Meaning(
        Text("percentile term", "Parry and dodge"),
        Text(
            "percentile term",
            "A parry lessens the damage, and can win Advantage. A dodge avoids the damage altogether, but never wins "
            "Advantage. Only a critical defence helps against a critical attack.",
        ),
        ("defence", "do_parry", "do_dodge"),
    ),
    "special_attack": Meaning(
        Text("percentile term", "Special attack"),
        Text(
            "percentile term",
            "You halve your own chance in order to halve the defender’s. It pays against an enemy who defends very "
            "well.",
        ),
        ("do_special_attack",),
    ),
    "boxes": Meaning(
        Text("percentile term", "Boxes, crosses and strokes"),
        Text(
            "percentile term",
            "Each level of damage fills a box: with a cross if it bleeds, and with a stroke if it is only a bruise. "
            "The more boxes, the worse the fighter’s state: first pain, then Down, then a mortal wound and death.",
        ),
        ("health_now",),
    ),
    "pain": Meaning(
        Text("percentile term", "Pain"),
        Text(
            "percentile term",
            "A wounded fighter tests against it at the start of each pass. If he fails, all his chances in that pass "
            "are lower.",
        ),
        ("pain_now", "do_resist_pain"),
    ),
    "first_aid": Meaning(
        Text("percentile term", "Open wounds and first aid"),
        Text(
            "percentile term",
            "After the fight an open wound worsens every 10 minutes, and a mortally wounded fighter may die in any "
            "minute. First aid stabilises him, which stops both, and can then heal light wounds.",
        ),
        (
            "open_wound",
            "not_stable",
            "stabilised",
            "being_treated",
            "patient",
            "do_first_aid",
            "do_attendant_aid",
            "do_let_time_pass",
            "do_tend_everyone",
        ),
    ),
}

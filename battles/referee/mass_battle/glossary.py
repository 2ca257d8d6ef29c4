"""What a newcomer is told of the terms of mass battles. Those of roll-and-keep serve for the rest."""

from ..text import Meaning, Text

GLOSSARY = {
    "playing": Meaning(
        Text("mass battle term", "How it is played"),
        Text(
            "mass battle term",
            "Each turn, the players pick a position for each character. The referee then rolls the generals’ "
            "contest, which wears the armies down. Last, each character rolls his fate: wounds, glory, and perhaps a "
            "heroic deed. The army that runs out of Cohesion loses.",
        ),
    ),
    "positions": Meaning(
        Text("mass battle term", "Positions and their risks"),
        Text(
            "mass battle term",
            "Support is the safest, and the Front Line the deadliest and most glorious. The first choice is free; "
            "after it, a character shifts one step a turn. The figures are the wounds that he takes in this turn on "
            "average, and his chances of falling (Out or dead) and of being offered a heroic deed. They assume "
            "evenly matched armies and no Void spent.",
        ),
        ("support", "disengaged", "engaged", "front_line", "do_take_position", "do_stay", "do_follow", "goes_with"),
    ),
    "contest": Meaning(
        Text("mass battle term", "Generals’ contest"),
        Text(
            "mass battle term",
            "Both commanders roll. A lead of 6 makes one army Winning for the turn and the other Losing; otherwise "
            "they are Even. The characters of a Winning army have better fates.",
        ),
        ("do_contest", "winning", "even", "losing", "in_command", "commanded_by", "do_appoint", "do_void_command"),
    ),
    "plan": Meaning(
        Text("mass battle term", "Plan bonus"),
        Text(
            "mass battle term",
            "The referee’s reward for a good plan from that side’s players. It is added to their general’s roll.",
        ),
        ("plan_first", "plan_second"),
    ),
    "cohesion": Meaning(
        Text("mass battle term", "Cohesion"),
        Text(
            "mass battle term",
            "How much fight the army has left. It drops in every turn in which the army is not Winning, and at 0 the "
            "army breaks. Casualties grow with the turns fought and the Cohesion lost.",
        ),
        ("cohesion_now", "men_now", "is_broken"),
    ),
    "fate": Meaning(
        Text("mass battle term", "Fate"),
        Text(
            "mass battle term",
            "What befalls a character this turn. He first tests his Battle skill, with the chance shown on the "
            "button; passing helps. One more die then settles his wounds and glory, and whether a heroic deed is "
            "offered.",
        ),
        ("do_fate", "do_fate_paused", "do_all_fates", "do_reroll", "do_let_stand"),
    ),
    "deed": Meaning(
        Text("mass battle term", "Heroic deed"),
        Text(
            "mass battle term",
            "Accept, and a die picks the deed: a hard test or a duel. Success brings glory and helps your general "
            "next turn; failure brings wounds. A refusal costs your general 1, and a character may refuse only "
            "twice.",
        ),
        (
            "do_accept",
            "do_refuse",
            "do_attempt",
            "do_duel_out",
            "do_open_duel",
            "do_assist",
            "opportunity",
            "deeds_now",
            "refusals_now",
        ),
    ),
    "glory": Meaning(
        Text("mass battle term", "Glory and status"),
        Text(
            "mass battle term",
            "Glory is the fame that a character wins in this battle. Status is rank, which the referee awards and a "
            "superior must confirm. Neither changes an army’s points.",
        ),
        ("count_now", "do_award_glory", "do_award_status", "do_confirm_status", "do_confirm_status_by"),
    ),
}

"""What a newcomer is told of the terms of roll-and-keep."""

from ..text import Meaning, Text

GLOSSARY = {
    "playing": Meaning(
        Text("roll-and-keep term", "How it is played"),
        Text(
            "roll-and-keep term",
            "The fighters act in turn. On yours, tap an action: the figure on its button is its chance of success. "
            "If in doubt, leave the choices above as they are and attack. Whoever is Out, dead or yields has lost.",
        ),
    ),
    "dice": Meaning(
        Text("roll-and-keep term", "6k3 and the like"),
        Text(
            "roll-and-keep term",
            "6k3 means: roll six ten-sided dice, keep the best three and add them up. The kept dice are boxed. A "
            "kept 10 is rolled again and added, unless the fighter lacks the skill. The roll succeeds if the total "
            "reaches its target.",
        ),
    ),
    "stance": Meaning(
        Text("roll-and-keep term", "Stance"),
        Text(
            "roll-and-keep term",
            "Attack is the ordinary stance. Full Attack gives you 2 free raises, but until your next turn every "
            "enemy gets 3 against you.",
        ),
        ("stance", "in_full_attack"),
    ),
    "raises": Meaning(
        Text("roll-and-keep term", "Raises"),
        Text(
            "roll-and-keep term",
            "A raise is a bet made before the roll: the target goes up by 5, and a hit does more damage or makes the "
            "manoeuvre stronger. You may make as many as your Void or your skill, whichever is higher. A free raise "
            "leaves the target as it is. The raises that a manoeuvre needs are added for you.",
        ),
        ("raises", "banked"),
    ),
    "void": Meaning(
        Text("roll-and-keep term", "Void"),
        Text(
            "roll-and-keep term",
            "A few points of inner strength, which do not come back during the fight. One point improves a roll "
            "(+1k1 is one more die, rolled and kept), or takes 10 wounds off a blow just taken. The last point is "
            "often worth keeping for that.",
        ),
        (
            "void_spent",
            "void_now",
            "do_absorb",
            "do_bear",
            "do_void_armour",
            "do_void_calm",
            "do_void_gift",
            "do_void_extra_action",
            "do_void_last_effort",
            "do_void_spell",
            "do_void_initiative",
        ),
    ),
    "moving": Meaning(
        Text("roll-and-keep term", "Moving"),
        Text(
            "roll-and-keep term",
            "Half a move comes free with an attack. A whole move costs 1 raise, except in Full Attack. A triple move "
            "takes the turn. There is no map, so the referee says who can reach whom.",
        ),
        ("moves", "move_now", "do_run"),
    ),
    "wounds": Meaning(
        Text("roll-and-keep term", "Wounds"),
        Text(
            "roll-and-keep term",
            "Damage adds up as wounds. A Hurt or Maimed fighter rolls worse. At the figure after the stroke he is "
            "Out, and somewhat beyond it he is dead.",
        ),
        ("wounds_now",),
    ),
    "armour_tn": Meaning(
        Text("roll-and-keep term", "Armour TN"),
        Text(
            "roll-and-keep term",
            "The target number (TN) that an attack must reach to hit this fighter. Reflexes and armour raise it.",
        ),
        ("armour_tn",),
    ),
    "initiative": Meaning(
        Text("roll-and-keep term", "Initiative"),
        Text(
            "roll-and-keep term",
            "Rolled once, it sets the order of turns for the whole fight, highest first. A fighter taken by surprise "
            "loses 20 from it.",
        ),
        ("initiative_now", "do_initiative", "do_swap_initiative", "do_ambush", "do_deceive", "surprised"),
    ),
    "defence": Meaning(
        Text("roll-and-keep term", "Defence stance"),
        Text(
            "roll-and-keep term",
            "Instead of attacking, you roll Defence. If the total beats your Armour TN, the enemy must reach that "
            "total to hit you.",
        ),
        ("do_defend", "do_prepare_defence", "in_defence"),
    ),
    "extra_attack": Meaning(
        Text("roll-and-keep term", "Extra attack"),
        Text("roll-and-keep term", "Two blows in one turn, for 4 raises. Both must hit, or neither does."),
        ("do_extra_attack",),
    ),
    "disarm": Meaning(
        Text("roll-and-keep term", "Disarming"),
        Text(
            "roll-and-keep term",
            "For 3 raises and a contest of strength, the enemy drops his weapon. It does no damage. He fights "
            "bare-handed until he spends a turn picking it up.",
        ),
        ("do_disarm", "disarmed", "do_pick_up"),
    ),
    "knockdown": Meaning(
        Text("roll-and-keep term", "Knockdown"),
        Text(
            "roll-and-keep term",
            "For 3 raises, the blow does its damage and may also fell the enemy. A prone fighter is easier to hit, "
            "and needs 2 raises to rise and attack in one turn.",
        ),
        ("do_knockdown", "prone", "do_stand_up"),
    ),
    "grapple": Meaning(
        Text("roll-and-keep term", "Grapple"),
        Text(
            "roll-and-keep term",
            "It ignores armour and does no damage. Whoever loses the wrestling that follows is held, even if he "
            "began it, and can then only struggle or yield.",
        ),
        ("do_grapple", "do_struggle", "do_release", "held"),
    ),
    "feint": Meaning(
        Text("roll-and-keep term", "Feint"),
        Text(
            "roll-and-keep term",
            "For 1 raise, a blow that does no damage but gives your next attack a free raise. Each further raise "
            "gives two more.",
        ),
        ("do_feint",),
    ),
    "guard": Meaning(
        Text("roll-and-keep term", "Guard"),
        Text(
            "roll-and-keep term",
            "An attack that also shields an ally from that enemy until your next turn: +5 to the ally’s Armour TN "
            "for each raise.",
        ),
        ("do_guard",),
    ),
    "aiming": Meaning(
        Text("roll-and-keep term", "Aiming"),
        Text(
            "roll-and-keep term",
            "A turn spent aiming gives your next attack a free raise for damage. A blow at the torso, a limb or the "
            "head costs 1, 2 or 3 raises, and the referee says what it achieves.",
        ),
        ("do_aim", "do_called_torso", "do_called_limb", "do_called_head"),
    ),
}

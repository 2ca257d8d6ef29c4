"""What a newcomer is told of the terms of Fuzion."""

from ..text import Meaning, Text

GLOSSARY = {
    "playing": Meaning(
        Text("Fuzion term", "How it is played"),
        Text(
            "Fuzion term",
            "Time runs in phases of three seconds, four to a round. The referee starts each phase, and every fighter "
            "then takes one action. The figure on a button is its chance of success. A side loses when none of its "
            "fighters can go on.",
        ),
        ("do_next_phase",),
    ),
    "dice": Meaning(
        Text("Fuzion term", "3d6 and the like"),
        Text(
            "Fuzion term",
            "3d6 means three six-sided dice, added up. A test adds a characteristic and a skill, and succeeds if the "
            "total reaches its target. Damage is so many dice, less the armour.",
        ),
    ),
    "hits": Meaning(
        Text("Fuzion term", "Hits and Stun"),
        Text(
            "Fuzion term",
            "Hits are life: at half or less a fighter weakens, and at 0 he is dying. Stun is what keeps him "
            "conscious: at 0 he falls senseless. Blades take both, and fists mostly Stun.",
        ),
        ("hits_now", "unconscious", "impaired_now"),
    ),
    "stunned": Meaning(
        Text("Fuzion term", "Stunned"),
        Text(
            "Fuzion term",
            "One blow took more than half of his Stun. He loses his next phase, and is much easier to hit until it "
            "ends.",
        ),
        ("stunned",),
    ),
    "dying": Meaning(
        Text("Fuzion term", "Dying"),
        Text(
            "Fuzion term",
            "With no Hits left, a fighter loses one more each round until he dies or somebody stabilises him. After "
            "the fight, each try takes a round.",
        ),
        ("dying", "stabilised", "offer_stabilise", "do_bleed"),
    ),
    "defence": Meaning(
        Text("Fuzion term", "Defence and Endurance"),
        Text(
            "Fuzion term",
            "An attack must reach a fighter’s Defence to hit him. Effort uses up Endurance, and once that is gone it "
            "costs Stun. Using less strength saves it. Recovering restores some, but leaves him open.",
        ),
        ("defence_now", "effort", "do_recover"),
    ),
    "guarding": Meaning(
        Text("Fuzion term", "Block and Dodge"),
        Text(
            "Fuzion term",
            "A block is a roll to stop one blow. A dodge adds 3 to your Defence for the phase. Either can be "
            "declared out of turn, before the enemy rolls, at the cost of your coming action.",
        ),
        ("do_block", "do_dodge", "do_roll_with_blow", "offer_abort"),
    ),
    "mighty_blow": Meaning(
        Text("Fuzion term", "Mighty blow"),
        Text("Fuzion term", "One more die of damage, for −1 to hit and −1 to your own Defence until you next act."),
        ("do_mighty_blow",),
    ),
    "location": Meaning(
        Text("Fuzion term", "Hit location"),
        Text(
            "Fuzion term",
            "Where the blow lands. What gets through the armour is multiplied by that place’s figure, so the head "
            "suffers more than a hand. Choosing the place makes the attack harder; otherwise dice decide.",
        ),
        ("location", "injury_now"),
    ),
    "distance": Meaning(
        Text("Fuzion term", "Distance"),
        Text(
            "Fuzion term",
            "Metres to the nearest enemy. An attack includes the walk into reach. From further off, run closer or "
            "shoot.",
        ),
        ("distance_now", "do_run", "do_sprint", "do_retreat"),
    ),
    "ki": Meaning(
        Text("Fuzion term", "Ki and karma"),
        Text(
            "Fuzion term",
            "Ki is inner force, spent on feats beyond a fighter’s usual powers; most need him to focus first. Karma "
            "is fortune, good or bad, which turns a roll. Spend either before the roll that it is to change.",
        ),
        ("ki_now", "boost_now", "offer_ki", "do_focus", "karma_now", "offer_good_karma", "do_bad_karma"),
    ),
}

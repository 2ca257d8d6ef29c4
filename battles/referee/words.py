"""The texts that every system shares, by key."""

from .text import Text

WORDS = {
    "name": Text("referee", "{who}"),
    "roll": Text("referee", "{what}"),
    "roll_of": Text("referee", "{who}: {what}"),
    "referee": Text("referee", "Referee"),
    "nobody": Text("referee", "Nobody"),
    "impossible_die": Text("referee", "A die of {sides} sides cannot show {face}."),
    "dice_left_over": Text("referee", "More dice were given than this needs. Left over: {count}."),
    "nothing_to_modify": Text("referee", "This step has no test to modify or overrule."),
    "no_such_fighter": Text("referee", "There is no such fighter."),
    "needs_two_sides": Text("referee", "Each side needs a fighter."),
    "over": Text("referee", "It is over."),
    "not_now": Text("referee", "That cannot be done now."),
    "out_of_turn": Text("referee", "It is not the turn of {who}."),
    "not_an_enemy": Text("referee", "{other} is no enemy who is still fighting."),
    "adjusted": Text("referee", "The referee sets {what} of {who} to {value}."),
    "declared_winner": Text("referee", "The referee ends it: victory for {side}."),
    "declared_draw": Text("referee", "The referee ends it as a draw."),
    "ended_winner": Text("referee", "Victory for {side}."),
    "ended_draw": Text("referee", "A draw."),
    "do_give_up_confirm": Text("referee", "He gives up, and fights no more. Only the referee can take this back."),
}

"""The numbers of the rules, other than the house tables and those of a duel. Some are repeated in words.py."""

# M1
MOST_STEPS_A_TURN = 1

# M3
WINNING_LEAD = 6

# M4
MOST_FOR_PLAN = 5

# M8
FATE_DICE_ROLLED = 1
FATE_DICE_KEPT = 1

# M10
MOST_REFUSALS = 2

# M12
DEED_DICE = 1

# M15
PENALTY_PER_REFUSAL = 1

# Not rules: the most that the referee can enter.
MOST_WOUND_DICE = 10
MOST_RATING = 10
MOST_GLORY = 999
MOST_STATUS = 99

# Not rules: the usual rulings, which get buttons. An action may name any other.
USUAL_PENALTIES = (1, 3, 5, 10)
USUAL_WOUND_DICE = (0, 1, 2, 3, 4)
USUAL_RATINGS = (2, 3, 4, 5)
USUAL_AWARD = 1

# Not rules: how many waiting characters get their buttons unpicked, and how long an officer's card is.
MOST_WAITING_SHOWN = 3
OFFICER_LINES_SHOWN = 3

# Not rules: the places, in a report, of those who are on neither roster.
OFFICER = -1
DEPUTIES = (-2, -3)

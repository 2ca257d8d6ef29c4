"""The numbers of the rules that every system shares."""

# C18
GENERALS_CHARACTERISTIC = 3

"""What the product accepts at all. These bound the input; the game's numbers are rule-set data."""

FILE_BYTES = 2 * 1024 * 1024
# A file travels in base64 or as escaped text, and the import page sends the previous list along with it.
REQUEST_BYTES = 3 * FILE_BYTES
NESTING = 20
WORKBOOK_BYTES = 20 * 1024 * 1024
# Reading takes time by the element, and the largest roster has a tenth of these.
WORKBOOK_ELEMENTS = 150_000
LINES = 5000
COLUMNS = 100
UNITS = 200
CHARACTERS = 100
BATTLES = 50
COUNT = 999
NAME = 80
NOTES = 2000
# Entries in any other list: a unit's upgrades, a character's traits, a rule set's troops.
LIST = 100
ARMIES_PER_ACCOUNT = 500
ARMIES_PER_CAMPAIGN = 256
REPORT = 20_000
ORDERS = 4000
SCENARIOS = 100
OBJECTIVES = 12
PICTURE_BYTES = 25 * 1024 * 1024
# An ordinary JPEG is decoded scaled down. Any other picture is in memory whole.
JPEG_PIXELS = 110_000_000
PICTURE_PIXELS = 25_000_000
PICTURES_PER_CAMPAIGN = 2000
# Of one battle, or one army.
PHOTOS = 40
# Of one account's practice armies and friendly battles.
PHOTOS_OUTSIDE_CAMPAIGNS = 200
CAPTION = 300
PROPOSED_TIMES = 3
REQUESTS_TO_JOIN = 100
TEAMS = 16
CHANNELS = 5
# Unspent, of one army.
GIFTS = 20
# Of one account or one battle, and the steps of one encounter.
ENCOUNTERS = 200
STEPS = 2000
# Together these keep every sum of points within the digits that a JSON number holds exactly.
POINTS = 100_000
DECIMAL_PLACES = 6
# Of 10,000 names a campaign uses a few hundred, so the first draw nearly always stands.
NAME_DRAWS = 50

# Filling a budget. Enough troops, units and sizes to meet any sum, and few enough to be quick in the largest army.
FILL_TROOPS = 12
FILL_IMPROVED_UNITS = 24
FILL_SIZES = 20
# Field works are only for the change.
FILL_PIECES = 8
# Sums are counted in whole steps. Prices too fine for so many are rounded up, so nothing is ever overspent.
FILL_STEPS = 20_000

"""The stated limits. Commands and the loader share them, so whatever is saved will open."""

SAVE_BYTES = 2 * 1024 * 1024
NESTING = 16
CHARACTERS = 1000
NAME = 200
LABEL = 60  # the name of an effect, condition, counter, timer, checkpoint or Core Vital
ABILITY_NAME = 16
NOTE = 2000
PHRASE = 200  # what a condition brings each turn, or what a spend bought
COMMAND = 250_000  # room to name every character
MENTIONS = 20 * CHARACTERS  # in one command, where a group counts as all its members
SHORTENED = 200  # names in one command that are not given in full: each takes a search
ABILITIES = 12
STATS = 20  # facts about one character
STAT = 200  # letters in one
ATTACKS = 20
TRACKED = 50  # conditions or counters on one character, or timers in one campaign
ENCOUNTERS = 200
TROOPS = 50  # kinds of creature in one encounter
ENCOUNTER_SIZE = 200  # creatures in one
AMOUNT = 9999
TALLY = 999_999  # anything that adds up over play: days, rounds, Wounds, Rank, a counter
DURATION = 1000 * 24 * 60
DICE = 100
DICE_IN_A_COMMAND = DICE * CHARACTERS
SIDES = 1000

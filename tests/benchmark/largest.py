"""Saves of any number of characters, each as laden as the limits allow, with comments and in tight TOML."""

from emberwatch.model import limits

TRACKED = range(limits.TRACKED - 1)  # leaves room for a command to add one
SHEETS = 'abilities = { CON = "d12", PRE = "d8", STR = "d10" }  # healthy\nvitals = [1, 2, 2, 2, 2]\n'
HURT = "injuries = { STR = 1 }\nhp = 3  # ouch\nstamina = 1\nwounds = 1\nused = 1\n"
RESTS = "safe", "unsafe", "respite"
STORE = "[supplies]\n" + "".join(f's{n} = {{ left = {n * 9999}, daily = "each" }}\n' for n in TRACKED)


def everyone(size):
    return range(1, size + 1)


def name(number):
    return f"Hero{number}"


def long_name(number):
    """All are alike, which is the hardest case for a suggestion."""
    return (f"N{number:04}" + "ab" * limits.NAME)[: limits.NAME - 1]


def crowd(size):
    return _save(_table(name(number), HURT) for number in everyone(size))


def long_names(size):
    return _save(_table(long_name(number), HURT) for number in everyone(size))


def laden(size):
    """Everyone has conditions that time runs down, and counters that a rest refills."""

    def table(number):
        conditions = _inline(f'c{n}={{time="{100 + (number + n) % 100}h"}}' for n in TRACKED)
        counters = _inline(f'k{n}={{left=1,max=9,refill="long"}}' if n < 20 else f"k{n}={n}" for n in TRACKED)
        return _table(name(number), f"{HURT}conditions = {conditions}\ncounters = {counters}\n")

    return _save(map(table, everyone(size)))


def infirmary(size):
    """No two are alike, and each has twelve injured Abilities, so that days take longest to repeat."""
    abilities = [*(f"A{n}" for n in range(1, limits.ABILITIES)), "CON"]
    dice = _inline(f'{each}="d12"' for each in abilities)

    def table(number):
        injuries = _inline(f"{each}={2 - (number >> n & 1)}" for n, each in enumerate(abilities))
        conditions = _inline(f'c{n}={{time="{number + n}h"}}' for n in TRACKED)
        counters = _inline(f'k{n}={{left=1,max=9,refill="long"}}' if n < 15 else f"k{n}={n}" for n in TRACKED)
        return (
            f'\n# About them\n[[character]]\nname="{name(number)}"\nabilities={dice}\ninjuries={injuries}\n'
            f'hp={number % 16}\nsince_long_rest="{number}m"\nmax_vit=10\nwounds={number % 11}\n'
            f"conditions={conditions}\ncounters={counters}\n"
        )

    return _save(map(table, everyone(size)))


def expedition(size):
    """Half are away, each part of the way to a rest. The others eat from a full store and their own packs."""

    def table(number):
        packs = _inline(f"k{n}={{left={(number + n) % 999},daily=1}}" for n in range(3))
        away = f'away = {{ rest = "{RESTS[number % 3]}", elapsed = "{number}m" }}\n' if number % 2 else ""
        return _table(name(number), f"{HURT}{away}counters = {packs}\n")

    return _save(map(table, everyone(size)), f"{STORE}[setup]\nrest_healing = 1\n")


def scattered(size):
    """All are away, no two alike, with twelve injured Abilities each, so that days take longest to repeat."""
    abilities = [*(f"A{n}" for n in range(1, limits.ABILITIES)), "CON"]
    dice = _inline(f'{each}="d12"' for each in abilities)

    def table(number):
        injuries = _inline(f"{each}={2 - (number >> n & 1)}" for n, each in enumerate(abilities))
        return (
            f'\n[[character]]\nname="{name(number)}"\nabilities={dice}\ninjuries={injuries}\n'
            f'max_vit=10\nwounds={number % 11}\naway={{rest="{RESTS[number % 3]}",elapsed="{number}m"}}\n'
        )

    return _save(map(table, everyone(size)), f"{STORE}[setup]\nrest_healing = 1\n")


def hungry(size):
    """The store is full, everyone has as many daily counters as they may, and all of it runs short."""

    def table(number):
        counters = _inline(f"k{n}={{left={(number + n) % 999},daily=1}}" for n in TRACKED)
        return _table(name(number), f"{HURT}counters = {counters}\n")

    return _save(map(table, everyone(size)), STORE)


def busy(size):
    """The crowd, with a full agenda of events that come every minute, hour, day or month of two days."""
    months = ",".join(f'"{"M" * (n // 26 + 1)}{chr(97 + n % 26)}:2"' for n in range(limits.MONTHS))
    events = "".join(
        f'e{n} = {{ day = 2, every = "{("1m", "1h", "1d", "month")[n % 4]}" }}\n'
        for n in range(limits.EVENTS)
    )
    around = f"[setup]\nrest_healing = 1\nmonths = [{months}]\n[agenda]\n{events}"
    return _save((_table(name(number), HURT) for number in everyone(size)), around)


def battlefield(size):
    """A fight in which only the first still stands, and everyone's turn counts someone's conditions."""

    def table(number):
        turns = (name((number + n) % size + 1) for n in TRACKED)
        conditions = _inline(f'c{n}={{rounds=2,turn="{turn}"}}' for n, turn in enumerate(turns))
        fallen = 'side = "foe"\nhp = 0\n' if number > 1 else ""
        return _table(name(number), f"{fallen}conditions = {conditions}\n")

    return _save(map(table, everyone(size)), "[fight]\nround = 1\n")


def party(size=None):
    return _save(_table(name(number), "") for number in range(1, 7))


def empty(size=None):
    return _save([])


def _table(name, more):
    return f'\n# About them\n[[character]]\nname = "{name}"\n{SHEETS}{more}'


def _inline(pairs):
    return "{" + ",".join(pairs) + "}"


def _save(tables, more=""):
    text = f'format = 1\nname = "At the limits"\ntime = "20:00"\n{more}{"".join(tables)}'
    assert len(text) <= limits.SAVE_BYTES
    return text

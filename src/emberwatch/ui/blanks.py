"""Filling the {blanks} of a key's command, asking only where the answer matters."""

import re
from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field

from emberwatch.commands.declare import Key
from emberwatch.commands.dice import CHECKS
from emberwatch.commands.syntax import quote
from emberwatch.reports import sheets
from emberwatch.rules import clock, conditions, fight, notation, roster
from emberwatch.rules.character import Character
from emberwatch.rules.health_sheet import LOWEST, STEP, Ability
from emberwatch.rules.refusal import Refusal
from emberwatch.rules.text import listed
from emberwatch.rules.value import find, names
from emberwatch.ui.desk import Desk, spoken, whom
from emberwatch.ui.modes.mode import Flow
from emberwatch.ui.modes.questions import Choice, Confirm, Picker, Prompt

NEW = "Another…"


@dataclass
class Asking:
    desk: Desk
    key: Key
    who: list[Character]
    amount: str | None = None  # typed before the key
    filled: dict[str, str] = field(default_factory=dict)

    @property
    def title(self) -> str:
        return f"{self.key.help} → {spoken(self.who)}"


Blank = Callable[[Asking], str | Flow[str]]
BLANKS: dict[str, Blank] = {}


def blank(fill: Blank) -> Blank:
    BLANKS[fill.__name__.rstrip("_")] = fill
    return fill


def perform(desk: Desk, key: Key, who_: list[Character], amount_: str | None = None) -> Flow[None]:
    """Asks what the key's command needs to know, and runs it."""
    asking = Asking(desk, key, who_, amount_)
    for name in re.findall(r"{(\w+)}", key.line):
        answer = BLANKS[name](asking)
        asking.filled[name] = (yield from answer) if isinstance(answer, Generator) else answer
    desk.do(key.line.format_map(asking.filled))
    if "who" in asking.filled:
        desk.marks = set()
    if used := asking.filled.get("n") or asking.filled.get("amount"):
        desk.last_amount = key, used


def pick(title: str, choices: Iterable[Choice], hint: str = "") -> Flow[str]:
    """With only one choice there is nothing to ask."""
    offered = list(choices)
    if not offered:
        raise Refusal(f"{title}: there is nothing to choose from that suits them all.")
    return offered[0].value if len(offered) == 1 else (yield Picker(title, offered, hint))


def _shared(lists: Iterable[list[str]]) -> list[str]:
    first, *others = lists
    return [name for name in first if all(name in other for other in others)]


def _packed(text: str) -> str:
    """A number, dice or a duration, typed with or without spaces."""
    return quote("".join(text.split()))


@blank
def who(asking: Asking) -> str:
    return whom(asking.who)


@blank
def n(asking: Asking) -> str:
    return asking.amount or "1"


@blank
def amount(asking: Asking) -> Flow[str]:
    return asking.amount or _packed((yield Prompt(asking.title, hint="A number, or dice such as 2d6+1.")))


@blank
def count(asking: Asking) -> Flow[str]:
    return asking.amount or _packed((yield Prompt("How many", "1")))


@blank
def hide(asking: Asking) -> str:
    return "reveal" if all(each.hidden for each in asking.who) else "hide"


@blank
def join(asking: Asking) -> str:
    order = fight.current(asking.desk.campaign).order
    return "leave" if all(each.name in order for each in asking.who) else "join"


@blank
def ability(asking: Asking) -> Flow[str]:
    return choose_ability(asking)


def choose_ability(asking: Asking, among: tuple[str, ...] = ()) -> Flow[str]:
    def killed(name: str) -> list[Character]:
        return [each for each in asking.who if (sheet := each.health_sheet()).would_kill(sheet.ability(name))]

    def choice(it: Ability) -> Choice:
        if dying := killed(it.name):
            return Choice(it.name, detail=f"KILLS {spoken(dying)}", ink="danger bold")
        step = f"d{it.die} → d{it.die - STEP}" + ", a Wound" * (it.die - STEP == LOWEST)
        return Choice(it.name, detail=step if len(asking.who) == 1 else "")

    shared = _shared(names(each.health_sheet().abilities) for each in asking.who)
    offered = (asking.who[0].health_sheet().ability(name) for name in shared if name in (among or shared))
    name = yield from pick(asking.title, map(choice, offered))
    if dying := killed(name):
        yield Confirm(f"An Injury to {name} kills {spoken(dying)}. Go on?")
    return quote(name)


@blank
def injury(asking: Asking) -> Flow[str]:
    sheet = asking.who[0].health_sheet()
    if len(asking.who) > 1 or sheet.wound:
        return ""
    choices = (Choice(it.name, detail=f"d{it.die} → d{it.die + STEP}") for it in sheet.injured)
    return quote((yield from pick(asking.title, choices, "The worst comes first.")))


@blank
def approval(asking: Asking) -> Flow[str]:
    if not (lacking := [each for each in asking.who if not each.health_sheet().had_respite]):
        return ""
    title = f"No Respite since the last Rank: {spoken(lacking)}"
    return (yield Picker(title, [Choice("approved", "Approve other downtime instead")]))


@blank
def effect(asking: Asking) -> Flow[str]:
    return quote((yield Prompt(asking.title, hint="Name the effect. One already held takes more dice.")))


@blank
def held(asking: Asking) -> Flow[str]:
    shared = _shared(names(each.vitality_sheet().effects[::-1]) for each in asking.who)
    return quote((yield from pick(asking.title, map(Choice, shared))))


@blank
def dice_lost(asking: Asking) -> Flow[str]:
    choices = [Choice("take=md", "Magic Dice first"), Choice("take=ad", "Action Dice first")]
    take = yield Picker(asking.title, choices, "Ready dice always go before Used or committed ones.")
    effects = _shared(names(each.vitality_sheet().effects[::-1]) for each in asking.who)
    if len(effects) < 2:
        return take
    return f"{take} from={quote((yield Picker('Committed dice come first from', map(Choice, effects))))}"


@blank
def healing(asking: Asking) -> Flow[str]:
    ways = {"to=used": "Dice return Used", "over": "May pass the maximum", "to=used over": "Both"}
    return (yield Picker(asking.title, (Choice(*way) for way in ways.items())))


@blank
def pool(asking: Asking) -> Flow[str]:
    now = asking.who[0].vitality_sheet().pool
    likely = asking.desk.campaign.setup.pool if now is None else now
    label = f"Critical Recovery Pool of {spoken(asking.who)}"
    return asking.amount or _packed(
        (yield Prompt(label, "" if likely is None else str(likely), "At 0 they are Dying."))
    )


@blank
def gasp(asking: Asking) -> Flow[str]:
    deadly = (Choice(roll.lower(), roll, "DIES", "danger bold") for roll in ("Hit", "Miss"))
    return (
        yield Picker(f"Last Gasp of {spoken(asking.who)}", [Choice("crit", "Critical Hit", "VIT 0"), *deadly])
    )


@blank
def time(asking: Asking) -> Flow[str]:
    typed = yield Prompt("Pass time", "phase", "10m, 3h, 2d, or phase for the start of the next one.")
    if typed.lower() == "phase" or typed.startswith("-"):
        return quote(typed)
    minutes = notation.duration(typed.removeprefix("+"))
    nights = ""
    if minutes >= clock.DAY and asking.desk.campaign.party:
        nights = yield Picker(
            f"{clock.span(minutes)} pass. How does the party spend its nights?",
            [
                Choice("nightly=unsafe", "Camping", "an Unsafe Long Rest each night"),
                Choice("nightly=safe", "Safe beds", "a Safe Long Rest each night"),
                Choice("", "No sleep", "fatigue builds up"),
            ],
        )
    return f"+{clock.span(minutes)} {nights}"


@blank
def days(asking: Asking) -> Flow[str]:
    typed = asking.amount or (yield Prompt("Days of downtime", "7", "The party takes a Respite each day."))
    return _packed(typed + "d" * typed.isdigit())


@blank
def after(asking: Asking) -> Flow[str]:
    campaign = asking.desk.campaign
    battle = fight.current(campaign)
    able = [Choice(name) for name in battle.waiting if not campaign.named[name].is_out]
    return f"after={quote((yield from pick(f'{battle.turn} delays until after', able)))}" if able else ""


@blank
def dice(asking: Asking) -> Flow[str]:
    return (yield Prompt("Roll", "d20", "d20, 3d6+2, 4d6kh3"))


@blank
def check(asking: Asking) -> Flow[str]:
    return (yield Prompt(asking.title, CHECKS[0], "Abilities, joined with +."))


@blank
def condition(asking: Asking) -> Flow[str]:
    return quote((yield Prompt(asking.title, hint="Its name, such as Stunned.")))


@blank
def lasting(asking: Asking) -> Flow[str]:
    battle = asking.desk.campaign.fight
    hint = "Rounds (2r), time (10m), a rest (short, long, safe, respite), or nothing: until cleared."
    typed = "".join((yield Prompt("Lasts", "1r" if battle else "", hint, optional=True)).lower().split())
    if not typed[:1].isdigit():
        return f"until={quote(typed.replace('rest', '') or 'short')}" if typed else ""
    if battle and re.fullmatch(r".*\d(r|rounds?)?", typed):
        order = dict.fromkeys(
            [battle.turn, *(name for name in names(asking.who) if name in battle.order), *battle.order]
        )
        edges = (
            Choice(f"turn={quote(name)} ends={edge}", f"{name}'s turn {edge}s")
            for name in order
            for edge in ("start", "end")
        )
        return f"for={quote(typed + 'r' * typed[-1].isdigit())} {(yield Picker('It ends as', edges))}"
    return f"for={quote(typed)}"


@blank
def borne(asking: Asking) -> Flow[str]:
    borne_ = {it.name: it for each in asking.who for it in each.conditions}.values()
    choices = (Choice(it.name, detail="ended" if it.ended else conditions.lasting(it)) for it in borne_)
    return quote((yield from pick(asking.title, choices)))


@blank
def counter(asking: Asking) -> Flow[str]:
    kept = asking.who[0].counters
    if asking.amount and len(kept) == 1:
        return f"{quote(kept[0].name)} -{asking.amount}"
    name = yield from pick(asking.title, [*(Choice(it.name, detail=str(it)) for it in kept), Choice(NEW)])
    if find(kept, name):
        hint = "-1 spends, +5 adds, 12 sets, off drops it."
        change = f"-{asking.amount}" if asking.amount else (yield Prompt(name, "-1", hint))
        return f"{quote(name)} {_packed(change)}"
    name = yield Prompt(f"New counter for {spoken(asking.who)}", hint="Its name, such as arrows.")
    left, _, most = (yield Prompt(name, hint="How many: 12, or 12/20 with a maximum.")).partition("/")
    if not most:
        return f"{quote(name)} {_packed(left)}"
    refills = {
        "never": "Never",
        "short": "Short Rest",
        "long": "Long Rest",
        "safe": "Safe Long Rest",
        "respite": "Respite",
    }
    refill = yield Picker(
        f"{name} refills on", (Choice(*it) for it in refills.items()), "A better rest does too."
    )
    return f"{quote(name)} {_packed(left)} max={_packed(most)} refill={refill}"


@blank
def timer(asking: Asking) -> Flow[str]:
    running = (Choice(it.name, detail=clock.span(it.minutes)) for it in asking.desk.campaign.timers)
    name = yield from pick("Timers", [*running, Choice(NEW)])
    return quote((yield Prompt("New timer", "torch")) if name == NEW else name)


@blank
def timer_length(asking: Asking) -> Flow[str]:
    return _packed((yield Prompt("Runs for", "1h", "A length of time, or off to stop it.")))


@blank
def checkpoint(asking: Asking) -> Flow[str]:
    return quote(
        (yield Prompt("Checkpoint", clock.moment(asking.desk.campaign.clock), "Such as: before the ambush"))
    )


@blank
def template(asking: Asking) -> Flow[str]:
    templates = [roster.for_table(each, asking.desk.campaign) for each in asking.desk.store.templates()]
    if not templates:
        raise Refusal(
            f"The bestiary is empty. {asking.desk.stage.keymap.label('keep')} keeps a character in it."
        )
    return quote((yield Picker("Bestiary", (Choice(it.name, detail=roster.outline(it)) for it in templates))))


@blank
def save(asking: Asking) -> Flow[str]:
    asking.filled["path"] = yield Prompt(
        "Import from the save", hint="The path of another campaign's TOML file."
    )
    return quote(asking.filled["path"])


@blank
def imported(asking: Asking) -> Flow[str]:
    other = asking.desk.store.campaign_at(asking.filled["path"])
    everyone = [Choice("party", "The whole party", listed(names(other.party), "and"))]
    each = (Choice(it.name, detail=", ".join(sheets.alarms(it))) for it in other.characters)
    return quote((yield Picker(f"Import from {other.name}", [*everyone, *each])))

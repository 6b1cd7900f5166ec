"""Commands for the party's supplies, and for those who are away."""

from emberwatch.commands.language import quantities, targets
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import SECRET, choice, label
from emberwatch.commands.language.spec import Option, Param
from emberwatch.commands.language.targets import ANYONE, LIVING, one
from emberwatch.commands.language.topic import Topic
from emberwatch.model import clock, limits, used, why
from emberwatch.model.character import EACH, Counter, DailyAmount
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import RESTS_ELSEWHERE, RestKind
from emberwatch.model.text import fold
from emberwatch.model.value import Shift, find, names
from emberwatch.rules.inventory import giving, supplies
from emberwatch.rules.inventory.giving import Holder
from emberwatch.rules.outcomes.changes import about
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import absences

topic = Topic("Supplies and absences")
NO_REST = "none"


def _held(context: Context, who: Characters) -> list[str]:
    holders = who or context.campaign.party
    return [*names(context.campaign.supplies), *(name for each in holders for name in names(each.counters))]


def _holders(context: Context, text: str) -> tuple[Holder, ...]:
    return (None,) if fold(text.strip()) == "party" else ANYONE.read(context, text)


def _only_holder(context: Context, text: str) -> tuple[Holder]:
    return (None if fold(text.strip()) == "party" else one(ANYONE.read(context, text)),)


def _daily(context: Context, text: str) -> DailyAmount:
    return EACH if text.lower() == EACH else quantities.daily(context, text)


def _stock(context: Context, text: str) -> int | Shift | str:
    return "off" if text.lower() == "off" else quantities.value_or_shift(context, text, 0, limits.TALLY)


HELD = label("NAME", _held)
GIVERS = Param("FROM", _holders, ANYONE.suggest, fits=ANYONE.fits, targets=True, dead=True)
RECEIVER = Param("TO", lambda context, text: _only_holder(context, text)[0], ANYONE.suggest, fits=ANYONE.fits)


@topic.command(
    "supply rations 20 daily=each",
    label("NAME", lambda context, who: names(context.campaign.supplies)),
    quantities.numeric("N|-N|+N|off", _stock, "off").or_else(),
    options=[
        Option(
            "daily",
            quantities.numeric("N|each", _daily, EACH),
            "Used at each midnight. `each` is one for every living member who is present, and 0 is none.",
        ),
        SECRET,
    ],
)
def supply(
    context: Context,
    name: str,
    stock: int | Shift | str | None,
    daily: DailyAmount | None = None,
    secret: bool | None = None,
) -> Outcome:
    """Starts or sets one of the party's shared supplies (`20`), takes from it (`-1`), adds to it (`+5`) or
    drops it (`off`)."""
    if isinstance(stock, str):
        return supplies.discard(context.outcome, name)
    if isinstance(stock, int):
        kept = (find(context.campaign.supplies, name) or Counter(name, 0)).but(left=stock)
    elif stock is None and daily is None and secret is None:
        raise Refusal(f"Say how many {name} there are, as in 20, or how many more or fewer, as in -1.")
    else:
        kept = supplies.counted(supplies.called(context.campaign, name), stock.by if stock else 0)
    told: list[Reason] = []
    if daily is not None:
        kept = kept.but(daily=daily)
        told.append(why.DailyEach() if daily == EACH else why.Daily(daily))
    return supplies.with_supply(context.outcome, kept if secret is None else kept.but(secret=secret), *told)


@topic.command(
    "give Mara party arrows 3",
    GIVERS,
    RECEIVER,
    HELD.or_else(),
    quantities.numeric(
        "N", lambda context, text: quantities.amount(context, text, 1, limits.TALLY)
    ).or_else(),
)
def give(
    context: Context, givers: tuple[Holder, ...], receiver: Holder, name: str | None, amount: int | None
) -> Outcome:
    """Moves some or all of a counter. Either end may be `party`, the shared store, and the givers may be
    dead. With no NAME they give all that they have, except what a rest refills. Where some foes have fallen,
    the others give only if they are named."""
    spared = [each for each in giving.still_standing(givers) if each.name not in context.singled_out]
    outcome = giving.give(context.outcome, [it for it in givers if it not in spared], receiver, name, amount)
    carriers = (each for each in spared if each != receiver and giving.belongings(context.campaign, each))
    return outcome.log(*(about(each, why.PassedOver("not fallen")) for each in carriers))


@topic.command(
    "light torches 1h",
    HELD,
    quantities.DURATION.or_else(clock.span(clock.HOUR)),
    options=[
        Option(
            "from",
            Param("WHO", _only_holder, ANYONE.suggest, fits=ANYONE.fits),
            "Whose it is. Otherwise the store's, or anyone's.",
        )
    ],
)
def light(context: Context, name: str, minutes: int, from_: tuple[Holder] | None = None) -> Outcome:
    """Spends one and starts its timer, of an hour unless told, as one step."""
    context.used.append(used.Light(name, context.typed["minutes"]))
    holder = from_[0] if from_ else giving.holder_of(context.campaign, name)
    return giving.light(context.outcome, name, minutes, holder)


@topic.command(
    "away Tam rest=safe",
    LIVING,
    options=[
        Option(
            "rest",
            choice("a kind of rest", [*RESTS_ELSEWHERE, NO_REST], [RestKind.SAFE, NO_REST]),
            "The rest that they take as the clock passes. Without it, party members rest each night.",
        )
    ],
)
def away(context: Context, who: Characters, rest: str | None = None) -> Outcome:
    """Sets them aside: out of `party`, `all`, fights, rests, daily supplies and reminders. They do not
    tire."""
    kind = RestKind(rest) if rest and rest != NO_REST else None
    return absences.send_away(context.outcome, who, kind, usual=rest is None)


@topic.command("back party", targets.EVEN_IF_AWAY)
def back(context: Context, who: Characters) -> Outcome:
    """Brings back those who are away. Here `party` and `all` do reach them."""
    return absences.bring_back(context.outcome, who)

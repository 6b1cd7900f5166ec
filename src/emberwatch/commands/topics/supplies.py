"""Commands for the party's supplies, for giving and using items, and for those who are away."""

from dataclasses import replace

from emberwatch.commands.language import quantities, targets
from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import DESCRIPTION, SECRET, choice, label
from emberwatch.commands.language.spec import Option, Param
from emberwatch.commands.language.targets import ANYONE, LIVING, OWNERS, one
from emberwatch.commands.language.topic import Topic
from emberwatch.commands.topics.attacks import ROLLED
from emberwatch.model import clock, limits, used, why
from emberwatch.model.character import EACH, Counter, DailyAmount
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_kinds import RESTS_ELSEWHERE, RestKind
from emberwatch.model.text import fold
from emberwatch.model.value import Shift, find, names
from emberwatch.rules.inventory import counters, giving, sharing, supplies, using
from emberwatch.rules.inventory.giving import Holder
from emberwatch.rules.outcomes.changes import about
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.rests import absences

topic = Topic("Supplies and absences")
NO_REST = "none"


def _held(context: Context, who: Characters) -> list[str]:
    holders = who or context.campaign.party
    return [*names(context.campaign.supplies), *(name for each in holders for name in names(each.counters))]


def _or_the_store(shown: str, who: Param[Characters]) -> Param[tuple[Holder, ...]]:
    """Returns a parameter in which `party` is the shared store."""

    def read(context: Context, text: str) -> tuple[Holder, ...]:
        return (None,) if fold(text.strip()) == "party" else who.read(context, text)

    return Param(shown, read, who.suggest, fits=who.fits, targets=True, dead=who.dead)


def _only_holder(context: Context, text: str) -> tuple[Holder]:
    return (None if fold(text.strip()) == "party" else one(ANYONE.read(context, text)),)


def _daily(context: Context, text: str) -> DailyAmount:
    return EACH if text.lower() == EACH else quantities.daily(context, text)


def _stock(context: Context, text: str) -> int | Shift | str:
    return "off" if text.lower() == "off" else quantities.value_or_shift(context, text, 0, limits.TALLY)


HELD = label("NAME", _held)
GIVERS, RECEIVERS = _or_the_store("FROM", ANYONE), _or_the_store("TO", OWNERS)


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
        *DESCRIPTION,
        SECRET,
    ],
)
def supply(
    context: Context,
    name: str,
    stock: int | Shift | str | None,
    daily: DailyAmount | None = None,
    note: str | None = None,
    use: str | None = None,
    secret: bool | None = None,
) -> Outcome:
    """Starts or sets one of the party's shared supplies (`20`), takes from it (`-1`), adds to it (`+5`) or
    drops it (`off`)."""
    if isinstance(stock, str):
        return supplies.discard(context.outcome, name)
    known = find(context.campaign.supplies, name)
    if isinstance(stock, int):
        kept = (known or Counter(name, 0)).but(left=stock)
    elif stock and stock.by > 0:
        kept = supplies.counted(known or Counter(name, 0), stock.by)
    elif (stock, daily, note, use, secret) == (None,) * 5:
        raise Refusal(f"Say how many {name} there are, as in 20, or how many more or fewer, as in -1.")
    else:
        kept = supplies.counted(supplies.called(context.campaign, name), stock.by if stock else 0)
    kept, news = counters.described(kept, note, use)
    told: list[Reason] = [news] if news else []
    if daily not in (None, kept.daily):
        kept = kept.but(daily=daily)
        told.append(why.DailyEach() if daily == EACH else why.Daily(daily))
    return supplies.with_supply(context.outcome, kept if secret is None else kept.but(secret=secret), *told)


@topic.command(
    "give Mara party arrows 3",
    GIVERS,
    RECEIVERS,
    HELD.or_else(),
    quantities.numeric(
        "N", lambda context, text: quantities.amount(context, text, 1, limits.TALLY)
    ).or_else(),
)
def give(
    context: Context,
    givers: tuple[Holder, ...],
    receivers: tuple[Holder, ...],
    name: str | None,
    amount: int | None,
) -> Outcome:
    """Moves some or all of a counter. Either end may be `party`, the shared store, and the givers may be
    dead. With no NAME they give all that they have, except what a rest refills. Where some foes have fallen,
    the others give only if they are named. Several receivers share it evenly, and what is left over stays."""
    spared = [each for each in giving.still_standing(givers) if each.name not in context.singled_out]
    givers = tuple(it for it in givers if it not in spared)
    if len(receivers) > 1:
        outcome = sharing.share(context.outcome, givers, list(filter(None, receivers)), name, amount)
    else:
        outcome = giving.give(context.outcome, givers, receivers[0], name, amount)
    carriers = (it for it in spared if it not in receivers and giving.belongings(context.campaign, it))
    return outcome.log(*(about(each, why.PassedOver("not fallen")) for each in carriers))


@topic.command(
    "use Mara potion on=Tam",
    _or_the_store("WHO", LIVING),
    replace(HELD, shown="ITEM"),
    options=[
        Option("on", LIVING, "Deals the one roll to each of these. Otherwise to whoever uses it."),
        Option("rolled", ROLLED, "What it came to, if it has been rolled already."),
    ],
)
def use(
    context: Context, who: tuple[Holder, ...], name: str, on: Characters = (), rolled: int | None = None
) -> Outcome:
    """Spends one of an item and deals what its `use` says, as one step. A party member who has none takes it
    from `party`, the shared store."""
    outcome = context.outcome
    for each in who:
        user = each and outcome.campaign.named[each.name]
        if not (targets := on or list(filter(None, [user]))):
            raise Refusal("Say on whom it is used, as in on=Mara.", "on")
        outcome = using.use(outcome, user, name, targets, context.throw, rolled)
    return outcome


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

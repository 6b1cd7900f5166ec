"""The command for the table's own habits."""

from typing import Any

from emberwatch.commands.language import quantities
from emberwatch.commands.language.context import Context
from emberwatch.commands.language.spec import Option, Param, Wording
from emberwatch.commands.language.topic import Topic
from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.model.rest_rules import LABELS
from emberwatch.model.text import quoted
from emberwatch.notation import amounts
from emberwatch.notation.setup_fields import BY_THE_BOOK, FIELDS, UNSET, SetupField
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.time import calendar_change

topic = Topic("Setup")


def _option(field: SetupField[Any]) -> Option:
    def read(context: Context, text: str) -> object:
        if field.least is None or text.strip().lower() in (*UNSET, *BY_THE_BOOK):
            return field.read(text)
        if amounts.read(text).dice:
            raise Refusal(f"{quoted(text)} would be rolled once and kept. Give a number.")
        return quantities.value(context, text, field.least, field.most)

    if field.least is None:
        is_a_list = field.read_list is not None and not field.choices
        param = Param(field.shape, read, lambda context, who: field.choices, spaced=is_a_list or field.spaced)
    else:
        param = quantities.numeric(field.shape, read)
    return Option(field.word, param, field.hint, game=field.game)


OPTIONS = {option.keyword: option for option in map(_option, FIELDS.values())}


def _told(keyword: str, campaign: Campaign) -> str:
    """Names a field that was set and, for a house rule, its new value."""
    name = keyword.replace("_", " ").strip()
    return f"{name} {campaign.setup.rest_rules.text(keyword)}" if keyword in LABELS else name


@topic.command(
    "setup abilities=CON,PRE,STR,DEX pool=3",
    options=list(OPTIONS.values()),
    for_health=Wording(example="setup abilities=CON,PRE,STR,DEX"),
    for_vitality=Wording(example="setup pool=3 rest_healing=2"),
)
def setup(context: Context, **given: object) -> Outcome:
    """Sets the table's own habits."""
    if not given:
        raise Refusal("Say what to set up, as in: setup name=Emberfall")
    campaign = context.campaign
    for keyword, value in given.items():
        campaign = FIELDS[OPTIONS[keyword].word].set(campaign, value)
    changed = ", ".join(_told(keyword, campaign) for keyword in given)
    outcome = context.outcome.say(why.SetUp(changed)).but(campaign=campaign)
    if differences := campaign.setup.rest_rules.differences(given):
        outcome = outcome.say(why.HouseRules(differences))
    return calendar_change.follow(context.campaign, outcome, given.keys())

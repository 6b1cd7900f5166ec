"""Mistakes that mypy must catch. Nothing runs this: mypy fails on any `ignore` that is not needed."""

from emberwatch.commands.language.context import Characters, Context
from emberwatch.commands.language.params import ABILITY
from emberwatch.commands.language.quantities import AMOUNT
from emberwatch.commands.language.targets import LIVING
from emberwatch.commands.language.topic import Topic
from emberwatch.commands.topics import health as commands
from emberwatch.model.health_sheet import Health
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.sheets import health


def misspelt_field(sheet: Health, outcome: Outcome) -> None:
    sheet.but(hpp=1)  # type: ignore[call-arg]
    outcome.set(clok=1)  # type: ignore[call-arg]


def field_of_the_wrong_type(sheet: Health, outcome: Outcome) -> None:
    sheet.but(hp="x")  # type: ignore[arg-type]
    outcome.set(clock="noon")  # type: ignore[arg-type]


def rule_without_its_argument(context: Context, who: Characters) -> None:
    context.each(who, health.damage)  # type: ignore[call-arg]
    context.each_able(who, "no such Ability", health.injure)  # type: ignore[call-arg]


def rule_with_the_wrong_argument(context: Context, who: Characters) -> None:
    context.each(who, health.damage, "7")  # type: ignore[arg-type]


def command_that_does_not_match_its_handler(topic: Topic) -> None:
    def damage(context: Context, who: Characters, amount: int) -> Outcome:
        return context.outcome

    topic.command("right", LIVING, AMOUNT)(damage)
    topic.command("swapped", AMOUNT, LIVING)(damage)  # type: ignore[arg-type]
    topic.command("wrong kind", LIVING, ABILITY)(damage)  # type: ignore[arg-type]
    topic.command("may be None", LIVING, AMOUNT.or_else())(damage)  # type: ignore[arg-type]
    topic.command("one too many", LIVING, AMOUNT, ABILITY)(damage)  # type: ignore[arg-type]


def call_that_does_not_match_its_command(who: Characters) -> None:
    commands.damage(who, "2d6")
    commands.damaje(who, "2d6")  # type: ignore[attr-defined]
    commands.damage(who, who)  # type: ignore[arg-type]
    commands.damage(7, who)  # type: ignore[arg-type]

"""Writing in the journal."""

from collections import Counter
from collections.abc import Iterator, Sequence

from emberwatch.model import limits, why
from emberwatch.model.campaign import Campaign
from emberwatch.model.events import Event
from emberwatch.model.journal import JournalLine
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import Refusal
from emberwatch.model.text import fold
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.secrets.hidden_names import hidden_in


def write(outcome: Outcome, text: str, told: bool) -> Outcome:
    """Adds a line to the journal. If a told line names someone hidden, the referee is only warned."""
    campaign = outcome.campaign
    line = JournalLine(campaign.clock, text, told)
    journal = (*campaign.journal, line)
    check_size(journal)
    outcome = outcome.set(journal=journal).say(_written(line))
    if told and hidden_in(campaign).used_in(text):
        return outcome.say(why.ToldOfHidden())
    return outcome


def search(campaign: Campaign, words: str) -> list[JournalLine]:
    """Returns the lines whose text or date holds these words."""
    wanted, moment = fold(words), campaign.calendar.moment
    return [it for it in campaign.journal if not wanted or wanted in fold(f"{moment(it.clock)} {it.text}")]


def check_size(journal: Sequence[JournalLine]) -> None:
    """Refuses a journal past its limits, which leave most of the save for play."""
    size = len("".join([line.text for line in journal]).encode())
    if len(journal) > limits.JOURNAL_LINES or size > limits.JOURNAL_BYTES:
        raise Refusal(
            f"The journal's limit is {limits.JOURNAL_LINES:,} lines and {limits.JOURNAL_BYTES // 1024} KB"
            " of text. Move its older lines from the save to another file."
        )


def compare(before: Sequence[JournalLine], after: Sequence[JournalLine]) -> Iterator[Event]:
    if before is not after and before != after:
        old, new = Counter(before), Counter(after)
        if gone := (old - new).total():
            yield Event((why.JournalCut(gone),))
        yield from (Event((_written(line),)) for line in (new - old).elements())


def _written(line: JournalLine) -> Reason:
    return (why.Told if line.told else why.JournalWritten)(line.text)

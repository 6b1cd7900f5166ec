"""Marking conditions, counters and effects as secret.

A label is marked when it is typed, if it names someone hidden, and when someone whom it names is hidden.
One with no mark, as a hand edit leaves it, is secret whenever it names someone hidden. The real name behind
an alias counts as that of someone hidden, and an item's description as part of its label.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest
from operator import is_
from typing import NamedTuple, TypeVar

from emberwatch.model import why
from emberwatch.model.campaign import Campaign
from emberwatch.model.character import Character, Condition, Counter
from emberwatch.model.reason import Reason
from emberwatch.model.refusal import unknown
from emberwatch.model.secrecy import Secrecy
from emberwatch.model.text import fold
from emberwatch.model.value import find, names
from emberwatch.model.vitality_sheet import Effect
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.rules.outcomes.result import Result
from emberwatch.rules.secrets.hidden_names import HiddenNames, Words, hidden_in, words_of

Label = Condition | Counter | Effect
L = TypeVar("L", Condition, Counter, Effect)


def labels_of(bearer: Character) -> tuple[Label, ...]:
    return (*bearer.conditions, *bearer.counters, *(bearer.vitality.effects if bearer.vitality else ()))


def is_secret(label: Label, hidden: HiddenNames) -> bool:
    return bool(_mark_of(label, hidden))


def any_marked(*bearers: Character | None) -> bool:
    return any(label.secret is not None for each in bearers if each for label in labels_of(each))


def marked(campaign: Campaign) -> Campaign:
    """Returns the campaign with a mark on every secret label, even those written by hand, for the referee."""
    hidden = hidden_in(campaign)
    if not hidden.words:
        return campaign
    mark = partial(_mark_of, hidden=hidden)
    supplies = tuple(it.but(secret=mark(it)) for it in campaign.supplies)
    everyone = (_with_marks(each, mark) for each in campaign.characters)
    return campaign.with_characters(everyone).but(supplies=supplies)


def overrule(outcome: Outcome, who: Iterable[Character], name: str, secret: bool | None) -> Outcome:
    """Marks whatever they bear under that name as secret or not, if the referee said which."""
    if secret is None:
        return outcome

    def mark(label: Label) -> Secrecy:
        return secret if fold(label.name) == fold(name) else label.secret

    return outcome.update(Result(_with_marks(outcome.campaign.named[each.name], mark)) for each in who)


def bearers_of(name: str, who: Iterable[Character]) -> list[Character]:
    borne = {each: labels_of(each) for each in who}
    if bearers := [each for each, labels in borne.items() if find(labels, name)]:
        return bearers
    known = dict.fromkeys(name for labels in borne.values() for name in names(labels))
    raise unknown(name, "a condition, counter or effect of theirs", known)


def update_marks(before: Campaign, outcome: Outcome) -> Outcome:
    """Brings the marks up to date after a command, and tells the referee of any that matter."""
    after, changed = outcome.campaign, changed_characters(before, outcome)
    parts = [(it.characters, it.supplies, it.encounters) for it in (before, after)]
    if all(map(is_, *parts)):
        return outcome
    step = _Marking(
        hidden_in(before),
        hidden_in(after),
        hid=words_of(name for old, new in changed if old for name in _names_hidden(old, new)),
        revealed=words_of(new.known_as for old, new in changed if old and _is_revealed(old, new)),
    )
    if step.revealed or step.before.words != step.after.words:  # anyone's label may name them
        earlier = {new.name: old for old, new in changed}
        changed = [(earlier.get(new.name, new), new) for new in after.characters]
    outcome = outcome.update(step.remarked(old, new) for old, new in changed if labels_of(new))
    return step.with_supplies_remarked(before, outcome) if after.supplies else outcome


def changed_characters(before: Campaign, outcome: Outcome) -> list[tuple[Character | None, Character]]:
    """Returns everyone whom a step may have changed, as they were and as they are."""
    if outcome.campaign.characters is before.characters:
        return []
    side_by_side = zip_longest(before.characters, outcome.campaign.characters)
    differing = [new for old, new in side_by_side if old is not new and new]
    return [(before.by_id.get(new.id), new) for new in differing]


def counterparts(old: Character | None, new: Character) -> Iterator[tuple[Label | None, Label]]:
    """Returns each label that a character bears now, after the same one as they bore it before."""
    borne = {_key(label): label for label in labels_of(old)} if old else {}
    return ((borne.get(_key(label)), label) for label in labels_of(new))


class _Marking(NamedTuple):
    """Who is hidden before and after a command, and the names of those whom it hid or revealed."""

    before: HiddenNames
    after: HiddenNames
    hid: Words
    revealed: Words

    def remarked(self, old: Character | None, new: Character) -> Result:
        if not (self.before.words or self.after.words or any_marked(old, new)):
            return Result(new)
        marks, news = {}, list[Reason]()
        for earlier, label in counterparts(old, new):
            marks[_key(label)] = mark = self._mark(earlier, label)
            if bool(mark) != bool(earlier and is_secret(earlier, self.before)):
                news.append((why.Secret if mark else why.NotSecret)(label.name))
        in_sight = not new.hidden and not (old and old.hidden)
        return Result(_with_marks(new, lambda label: marks[_key(label)]), tuple(news) if in_sight else ())

    def with_supplies_remarked(self, before: Campaign, outcome: Outcome) -> Outcome:
        stored, supplies = {_key(it): it for it in before.supplies}, []
        for supply in outcome.campaign.supplies:
            earlier = stored.get(_key(supply))
            supplies.append(supply.but(secret=(mark := self._mark(earlier, supply))))
            if bool(mark) != bool(earlier and is_secret(earlier, self.before)):
                outcome = outcome.say((why.Secret if mark else why.NotSecret)(supply.name))
        return outcome.set(supplies=tuple(supplies))

    def _mark(self, earlier: Label | None, label: Label) -> Secrecy:
        # A label that is renewed, or that runs out, keeps the mark that it had.
        mark = _mark_of(earlier, self.before) if earlier and label.secret is None else label.secret
        used = self.after.used_in(_text(label))
        was_shown = earlier and not mark and label.secret == earlier.secret
        if earlier and was_shown and (newly_named := used - self.after.used_in(_text(earlier))):
            return tuple(sorted(newly_named))  # by a new description
        if isinstance(mark, bool):
            return mark
        if earlier and not mark and used and used.isdisjoint(self.hid):
            return False  # were "wolf pelts" to vanish as a hidden Wolf is added, that would give it away
        return tuple(sorted(used | (set(mark or ()) - self.revealed))) or None


def _names_hidden(old: Character, new: Character) -> tuple[str, ...]:
    if new.hidden and not old.hidden:
        return old.known_as, new.known_as
    return (old.name, new.name) if new.alias and not old.alias else ()


def _is_revealed(old: Character, new: Character) -> bool:
    return not new.hidden and (old.hidden or old.alias != new.alias)


def _mark_of(label: Label, hidden: HiddenNames) -> Secrecy:
    if label.secret is not None:
        return label.secret
    return tuple(sorted(hidden.used_in(_text(label)))) or None


def _text(label: Label) -> str:
    """Returns all that the players would read of it."""
    return f"{label.name} {label.description}" if isinstance(label, Counter) else label.name


def _key(label: Label) -> tuple[type, str]:
    return type(label), fold(label.name)


def _with_marks(bearer: Character, mark: Callable[[Label], Secrecy]) -> Character:
    if all(mark(label) == label.secret for label in labels_of(bearer)):
        return bearer

    def each(labels: tuple[L, ...]) -> tuple[L, ...]:
        return tuple(label.but(secret=mark(label)) for label in labels)

    return bearer.but(
        conditions=each(bearer.conditions),
        counters=each(bearer.counters),
        vitality=bearer.vitality and bearer.vitality.but(effects=each(bearer.vitality.effects)),
    )

"""The numbers of resting that a table may change. Those of the book are the defaults."""

from collections.abc import Collection
from math import ceil

from emberwatch.model import clock
from emberwatch.model.health_sheet import Cap, Health
from emberwatch.model.rest_kinds import HEALING_REST, RESPITE, SHORT_REST, SHORTEST_REST, RestKind
from emberwatch.model.value import Value


class Gain(Value, frozen=True):
    """What a rest gives of HP or Stamina: a flat amount, or with `out_of` a share of the maximum."""

    amount: int
    out_of: int | None = None

    def of(self, maximum: int) -> int:
        return ceil(maximum * self.amount / self.out_of) if self.out_of else self.amount

    def __str__(self) -> str:
        if self.out_of is None:
            return str(self.amount)
        return "all" if self == ALL else f"{self.amount}/{self.out_of}"


ALL = Gain(1, 1)
LABELS = {
    "short_hp": "Short Rest HP",
    "short_stamina": "Short Stamina",
    "short_rests": "Short Rests",
    "long_hp": "Long Rest HP",
    "long_rest": "Long Rest",
    "unsafe_stamina": "Unsafe Stamina",
    "safe_stamina": "Safe Stamina",
}
RULES_OF = {
    RestKind.SHORT: ("short_hp", "short_stamina", "short_rests"),
    RestKind.UNSAFE: ("long_hp", "long_rest", "unsafe_stamina"),
    RestKind.SAFE: ("long_hp", "long_rest", "safe_stamina"),
    RestKind.RESPITE: (),
}


class RestRules(Value, frozen=True):
    short_hp: Gain = Gain(1, 2)
    long_hp: Gain = ALL
    short_stamina: Gain = Gain(1)
    unsafe_stamina: Gain = Gain(1, 3)
    safe_stamina: Gain = Gain(2, 3)
    long_rest: int = 6 * clock.HOUR
    short_rests: int = 3  # between Long Rests

    @property
    def healing_night(self) -> int:
        """Returns the length of a Long Rest that also heals Vitality Wounds (V10)."""
        return max(self.long_rest, HEALING_REST)

    def needs(self, kind: RestKind) -> int:
        """Returns the fewest minutes that count as this kind of rest."""
        return SHORTEST_REST if kind is RestKind.SHORT else self.usual(kind)

    def usual(self, kind: RestKind) -> int:
        """Returns the minutes that it lasts, unless the referee says otherwise."""
        if kind.is_long:
            return self.long_rest
        return SHORT_REST if kind is RestKind.SHORT else RESPITE

    def gives(self, kind: RestKind, sheet: Health) -> Cap:
        """Returns the most that this kind of rest gives back to that sheet."""
        match kind:
            case RestKind.SHORT:
                hp, stamina = self.short_hp, self.short_stamina
            case RestKind.UNSAFE:
                hp, stamina = self.long_hp, self.unsafe_stamina
            case RestKind.SAFE:
                hp, stamina = self.long_hp, self.safe_stamina
            case RestKind.RESPITE:
                hp, stamina = ALL, ALL
        return Cap(hp.of(sheet.max_hp), stamina.of(sheet.max_stamina))

    def text(self, rule: str) -> str:
        """Returns the value of one rule, as it is typed."""
        return clock.span(self.long_rest) if rule == "long_rest" else str(getattr(self, rule))

    def changed(self, among: Collection[str] = LABELS) -> list[str]:
        """Returns the rules that differ from the book's."""
        return [it for it in LABELS if it in among and getattr(self, it) != getattr(BOOK, it)]

    def differences(self, among: Collection[str] = LABELS) -> str:
        """Words the rules that differ, if any do: `Short Rest HP 1/3 (book 1/2)`."""
        return ", ".join(f"{LABELS[it]} {self.text(it)} (book {BOOK.text(it)})" for it in self.changed(among))


BOOK = RestRules()

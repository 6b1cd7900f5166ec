"""Reasons about the bestiary and prepared encounters. The players hear none of them."""

from emberwatch.model.dice import NumberOrDice
from emberwatch.model.reason import Reason


class Preparation(Reason, frozen=True):
    """Work on the bestiary or an encounter, which changes nothing in play."""

    is_preparation = True


class Kept(Preparation, frozen=True):
    template: str
    words = "kept in the bestiary as {template}"


class Forgotten(Preparation, frozen=True):
    template: str
    words = "{template} is out of the bestiary"


class TemplateListed(Preparation, frozen=True):
    template: str
    outline: str
    words = "{template}: {outline}"


class TemplateEdited(Preparation, frozen=True):
    summary: str
    words = "In the bestiary: {summary}"
    step_name = "{summary} in the bestiary"


class Imported(Preparation, frozen=True):
    rows: int
    words = "{rows:#row} imported"
    step_name = "importing {rows:#row}"


class EncounterListed(Preparation, frozen=True):
    encounter: str
    outline: str
    words = "{encounter}: {outline}"


class NoEncounters(Preparation, frozen=True):
    words = "No encounter is prepared"


class EncounterStarted(Preparation, frozen=True):
    encounter: str
    words = "{encounter} is a new encounter"


class EncounterNoted(Preparation, frozen=True):
    encounter: str
    words = "{encounter} has a new note"


class EncounterRenamed(Preparation, frozen=True):
    old_name: str
    name: str
    words = "{old_name} is now called {name}"


class EncounterChanged(Preparation, frozen=True):
    encounter: str
    outline: str
    words = "{encounter} is prepared: {outline}"


class Prepared(Preparation, frozen=True):
    encounter: str
    creatures: str
    words = "Prepared for {encounter}: {creatures}"


class LeftIn(Prepared, frozen=True):
    words = "{encounter} now holds only {creatures}"


class Mustered(Preparation, frozen=True):
    encounter: str
    creature: str
    before: NumberOrDice
    after: NumberOrDice
    words = "{encounter}: {creature} ×{before} → ×{after}"


class Revised(Preparation, frozen=True):
    encounter: str
    summary: str
    words = "Revised {encounter}: {summary}"
    step_name = "{summary} in {encounter}"


class Deployed(Reason, frozen=True):
    encounter: str
    words = "{encounter} is deployed"
    step_name = "deploying {encounter}"


class HpRolled(Reason, frozen=True):
    creature: str
    dice: str
    totals: str
    words = "{creature}: HP {dice} came to {totals}"


class Discarded(Preparation, frozen=True):
    encounter: str
    words = "{encounter} is discarded"

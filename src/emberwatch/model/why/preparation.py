"""Reasons about the bestiary and prepared encounters. The players hear none of them."""

from emberwatch.model.reason import Reason


class Kept(Reason, frozen=True):
    template: str
    words = "kept in the bestiary as {template}"


class Forgotten(Reason, frozen=True):
    template: str
    words = "{template} is out of the bestiary"


class TemplateListed(Reason, frozen=True):
    template: str
    outline: str
    words = "{template}: {outline}"


class TemplateEdited(Reason, frozen=True):
    summary: str
    words = "In the bestiary: {summary}"
    step_name = "{summary} in the bestiary"


class EncounterListed(Reason, frozen=True):
    encounter: str
    outline: str
    words = "{encounter}: {outline}"


class NoEncounters(Reason, frozen=True):
    words = "No encounter is prepared"


class EncounterStarted(Reason, frozen=True):
    encounter: str
    words = "{encounter} is a new encounter"


class EncounterNoted(Reason, frozen=True):
    encounter: str
    words = "{encounter} has a new note"


class EncounterRenamed(Reason, frozen=True):
    old_name: str
    name: str
    words = "{old_name} is now called {name}"


class EncounterChanged(Reason, frozen=True):
    encounter: str
    outline: str
    words = "{encounter} is prepared: {outline}"


class Prepared(Reason, frozen=True):
    encounter: str
    creatures: str
    words = "Prepared for {encounter}: {creatures}"


class LeftIn(Prepared, frozen=True):
    words = "{encounter} now holds only {creatures}"


class Mustered(Reason, frozen=True):
    encounter: str
    creature: str
    before: int
    after: int
    words = "{encounter}: {creature} ×{before} → ×{after}"


class Revised(Reason, frozen=True):
    encounter: str
    summary: str
    words = "Revised {encounter}: {summary}"
    step_name = "{summary} in {encounter}"


class Deployed(Reason, frozen=True):
    encounter: str
    words = "{encounter} is deployed"
    step_name = "deploying {encounter}"


class Discarded(Reason, frozen=True):
    encounter: str
    words = "{encounter} is discarded"

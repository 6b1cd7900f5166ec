"""Playing command lines, on a campaign in memory or through the real store."""

import json
from random import Random

import pytest

from emberwatch.commands import action
from emberwatch.commands.language.context import Context
from emberwatch.dispatch import Store
from emberwatch.dispatch.dice import RecordingRoller
from emberwatch.model.campaign import Campaign
from emberwatch.model.refusal import Refusal
from emberwatch.notation.notes.notebook import Notebook
from emberwatch.reports import show, words
from emberwatch.rules.identity import identified
from emberwatch.rules.outcomes.outcome import Outcome
from emberwatch.storage import save_files
from emberwatch.storage.bestiary import SAMPLES
from emberwatch.storage.save.document import Document

MARA = "add Mara CON=d12 PRE=d8 STR=d10 vitals=1,2,2,2,2"  # 24 HP, 12 Stamina, 5 dice
TAM = "add Tam CON=d8 PRE=d10 max_vit=6"  # 16 HP, 8 Stamina, 6 dice
CREATURES = save_files.load(SAMPLES).campaign.characters


def lines(*scripts):
    """A script is commands with `; ` between them."""
    return [line for script in scripts for line in script.split("; ") if line]


def holds(found, expected):
    """Whether it has at least these keys."""
    if isinstance(expected, dict):
        return all(holds(found[key], value) for key, value in expected.items())
    return found == expected


class Loaded:
    """Dice that fall as told."""

    def fall(self, *faces):
        self.faces = list(faces)
        return self

    def roll(self, sides):
        assert 1 <= self.faces[0] <= sides
        return self.faces.pop(0)


class Table:
    """A campaign in memory, with the sample bestiary and no history."""

    def __init__(self, *scripts, campaign=None):
        self.campaign = identified(campaign or Campaign("Test"), None, step=1)
        self.step = 1
        self.chance = RecordingRoller(seed=0)
        self.events = ()
        self.do(*scripts)

    def do(self, *scripts):
        for line in lines(*scripts):
            self.run(line)
        return self

    def run(self, line):
        self.step += 1
        request = action.run(action.parse(line), self.context())
        self.events = getattr(request, "events", ())
        if isinstance(request, Outcome):
            self.campaign = request.campaign
        return request

    def rolling(self, *faces):
        self.chance = Loaded().fall(*faces)
        return self

    def refusal(self, line):
        with pytest.raises(Refusal) as refused:
            self.run(line)
        return str(refused.value)

    def __getitem__(self, name):
        return self.campaign.named[name]

    @property
    def names(self):
        return list(self.campaign.named)

    @property
    def said(self):
        """What the last command logged."""
        return "\n".join(map(words.sentence, self.events))

    @property
    def shown(self):
        return json.loads(json.dumps(show.as_data(self.campaign)))

    def reads(self, expected, who="Mara"):
        """Asserts readings such as `hp=15 CON=d10 time=06:30`, of one character and the campaign."""
        data = self.shown
        character = next(each for each in data["characters"] if each["name"] == who)
        health = character["health"] or {}
        found = data | character | health | (character["vitality"] or {})
        found |= {name: f"d{it['die']}" for name, it in health.get("abilities", {}).items()}
        found["wound"] = health.get("wounded")
        wanted = dict(pair.split("=") for pair in expected.split())
        got = {key: str(found[key]) for key in wanted}
        assert got == wanted, f"{got}, not {wanted}"
        return self

    # The world, as commands see it.

    def context(self):
        return Context(self.campaign, self, self.chance, self.step)

    def templates(self):
        return CREATURES

    def samples(self):
        return ()

    def notes(self):
        return Notebook()

    def checkpoints(self):
        return {}

    def campaign_at(self, path):
        raise Refusal("There is no such save.")


class SavedTable(Table):
    """The same, through the real store and a save on disk."""

    def __init__(self, path, *scripts):
        if not path.exists():
            save_files.begin(path, Document.of(Campaign("Test")))
        self.store = Store(path, chance=Random(0))
        self.events = ()
        self.do(*scripts)

    @property
    def campaign(self):
        return self.store.campaign

    def run(self, line):
        self.events = self.store.dispatch(action.parse(line))
        assert self.store.trouble is None

    def context(self):
        return self.store.context()

    def edit(self, old, new):
        """Changes the save as a text editor would."""
        text = self.store.path.read_text(encoding="utf-8")
        assert old in text
        self.store.path.write_text(text.replace(old, new), encoding="utf-8")
        self.store.dispatch()
        assert self.store.trouble is None
        return self

    def reopened(self):
        self.store.close()
        self.store = Store(self.store.path)
        return self

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.store.close()

import tomllib

import pytest

from emberwatch.model.character import Counter
from emberwatch.storage.document import Document
from emberwatch.storage.format import versions
from tests.storage.helpers import EVERY_KEY

ANN = '[[character]]\nname = "Ann"\nmax_vit = 3\n'


def test_every_key_of_release_1_is_format_1():
    assert versions.needed_by(tomllib.loads(EVERY_KEY.read_text(encoding="utf-8"))) == 1


@pytest.mark.parametrize(
    "text",
    [
        "moons = 2",
        "[setup]\nmoons = 2",
        "[[encounter]]\nname = 'Ambush'",
        ANN + "mood = 'grim'",
        ANN + "conditions.Prone.mood = 'grim'",
        ANN + "effects = { Ward = { dice = 1 } }",
    ],
)
def test_any_other_key_is_format_2(text):
    assert versions.needed_by(tomllib.loads(text)) == 2


def with_counters(document, *counters):
    ann, *others = document.campaign.characters
    return document.edited(document.campaign.but(characters=(ann.but(counters=counters), *others)))


@pytest.fixture
def counters_are_new(monkeypatch):
    monkeypatch.delitem(versions.FORMAT_1["character"], "counters")


@pytest.mark.parametrize("top", ["format = 1  # mine\n", "Format = '1'\n", "", "# The Fen\nname = 'Fen'\n"])
def test_a_save_says_format_2_only_while_it_uses_a_new_key(counters_are_new, top):
    richer = with_counters(Document.parse((top + ANN).encode()), Counter("coin", 3))
    assert "format = 2" in richer.text.lower()
    assert richer.text.count("#") == top.count("#")
    for document in richer, Document.parse(richer.data):
        assert "format = 1" in with_counters(document).text.lower()


def test_a_new_key_under_format_1_opens_and_is_put_right_by_the_next_write(counters_are_new):
    document = Document.parse(f"format = 1\n{ANN}counters.coin = 3\n".encode())
    assert document.edited(document.campaign.but(name="Fen")).text.startswith("format = 2\n")

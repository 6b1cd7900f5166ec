"""Characters' ids in a save, and the names that follow them."""

import pytest

from emberwatch.model.character import Absence
from emberwatch.storage.save.document import Document
from tests.playing import MARA, TAM, SavedTable

ANN = '[[character]]\nname = "Ann"\nid = "a"\nmax_vit = 3\n'
BOB = '[[character]]\nname = "Bob"\nid = "b"\nmax_vit = 3\nconditions.Held = { rounds = 2, turn = "Ann" }\n'
FIGHT = """format = 3
[fight]
order = ["Ann", "Bob"]
out = []
turn = "Ann"
initiative = { Ann = 12 }
[requests]
1 = { who = "Ann", action = "spend", amount = 1 }
[calls]
Ann = { check = "CON" }
[ids]
Ann = "a"
Bob = "b"
"""


def parsed(text):
    return Document.parse(text.encode())


def ids(document):
    return [each.id for each in document.campaign.characters]


def test_ids_are_read_as_written_and_the_next_edit_writes_the_right_ones():
    document = parsed(ANN + ANN.replace("Ann", "Copy") + '[[character]]\nname = "New"\nmax_vit = 1\n')
    assert ids(document) == ["a", "a", ""]
    told_apart = tuple(
        each.but(id=id_) for each, id_ in zip(document.campaign.characters, "acn", strict=True)
    )
    known = document.with_ids(document.campaign.but(characters=told_apart))
    assert (known.data, ids(known)) == (document.data, ["a", "c", "n"])
    assert ids(parsed(known.edited(known.campaign.but(name="Fen")).text)) == ["a", "c", "n"]


def test_a_table_follows_its_id_through_a_swap_of_names():
    document = parsed(ANN.replace("3", "3  # hers") + ANN.replace("Ann", "Bob").replace('"a"', '"b"'))
    ann, bob = document.campaign.characters
    swapped = document.edited(document.campaign.but(characters=(ann.but(name="Bob"), bob.but(name="Ann"))))
    assert 'name = "Bob"\nid = "a"\nmax_vit = 3  # hers' in swapped.text


def test_an_id_pasted_into_an_encounter_or_the_bestiary_is_ignored(tmp_path, home):
    document = parsed('[[encounter]]\nname = "Den"\n' + ANN.replace("character", "encounter.creature"))
    assert document.campaign.encounters[0].creatures[0].id == ""
    (home / "bestiary.toml").write_text(ANN)
    with SavedTable(tmp_path / "save.toml", MARA, "keep Mara") as table:
        assert [each.id for each in table.store.templates()] == ["", ""]
    assert (home / "bestiary.toml").read_text().startswith("format = 3\n")


def test_a_rename_by_hand_is_followed_everywhere_and_then_written_out():
    document = parsed(FIGHT + ANN.replace("Ann", "Eve") + BOB)
    campaign = document.campaign
    assert (campaign.fight.order, campaign.fight.turn) == (("Eve", "Bob"), "Eve")
    assert (campaign.fight.scores, document.notices) == ({"Eve": 12}, [])
    assert [campaign.requests[0].who, campaign.calls[0].name] == ["Eve", "Eve"]
    assert campaign.named["Bob"].conditions[0].turn == "Eve"
    later = document.edited(campaign.but(name="Fen"))
    assert "Ann" not in later.text and parsed(later.text).campaign == later.campaign


@pytest.mark.parametrize(
    ("tables", "order"),
    [
        pytest.param(ANN.replace("Ann", "Eve").replace('id = "a"\n', ""), ("Bob", "Eve"), id="a stranger"),
        pytest.param(
            ANN.replace("Ann", "Eve") + ANN.replace("Ann", "Ida"), ("Bob", "Eve", "Ida"), id="two copies"
        ),
    ],
)
def test_nobody_takes_a_place_on_a_guess(tables, order):
    document = parsed(FIGHT + tables + BOB)
    assert (document.campaign.fight.order, document.campaign.requests) == (order, ())
    assert "Ann" in document.notices[0]


def test_taking_the_name_of_someone_deleted_gives_one_place_and_one_call():
    campaign = parsed(
        FIGHT.replace("[ids]", 'Bob = { check = "PRE" }\n[ids]') + ANN.replace("Ann", "Bob")
    ).campaign
    assert (campaign.fight.order, [it.name for it in campaign.calls]) == (("Bob",), ["Bob"])


def test_the_table_of_ids_is_there_only_while_something_names_a_character(tmp_path):
    with SavedTable(save := tmp_path / "save.toml", MARA, TAM) as table:
        assert "[ids]" not in save.read_text()
        table.do("call Tam initiative")
        assert f'[ids]\nTam = "{table["Tam"].id}"\n\n' in save.read_text()
        table.do("call Tam off; remove Tam")
        assert "[ids]" not in save.read_text()


@pytest.mark.parametrize("format_", [1, 2, 3])
@pytest.mark.parametrize("away", ["true", "{}", '{ elapsed = "3h" }'])
def test_away_with_no_rest_named_takes_none(format_, away):
    assert parsed(f"format = {format_}\n{ANN}away = {away}\n").campaign.named["Ann"].away == Absence(None, 0)

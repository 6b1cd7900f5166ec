import pytest

from emberwatch.model.note import Place
from emberwatch.model.refusal import Refusal
from emberwatch.notation.notes import headings
from emberwatch.notation.notes.notebook import Notebook

FILES = {
    "barrow.md": "# The Barrow\n## 1 - Stair\n### Treasure\n## 7. The Well\nA rotten rope.\n### Treasure\n"
    "## 12. Crypt\n## Room 3b: Larder\n## Twin\n## Twin\n## Door #2",
    "people/Ilse.md": "A witch, who lost her rope down the well.\n# Treasure\n",
    "people/Öskar.md": "# Öskar the Tall\n",
}
NOTES = Notebook(headings.split(*it) for it in FILES.items())


@pytest.mark.parametrize(
    ("name", "where"),
    [
        ("7. the well", "barrow.md, line 4"),
        ("7", "barrow.md, line 4"),
        ("1", "barrow.md, line 2"),
        ("3B", "barrow.md, line 8"),
        ("The Well", "barrow.md, line 4"),
        ("cry", "barrow.md, line 7"),
        ("barrow", "barrow.md, line 1"),
        ("Ilse.md", "people/Ilse.md, line 1"),
        ("o\u0308skar", "people/Öskar.md, line 1"),
        ("Ilse#Treasure", "people/Ilse.md, line 2"),
        ("barrow#7#Treasure", "barrow.md, line 6"),
        ("Door #2", "barrow.md, line 11"),
    ],
)
def test_names(name, where):
    assert NOTES.find(name).where == where


def test_every_note_has_a_name_that_finds_it():
    assert [NOTES.find(NOTES.name_of(it)) for it in NOTES.notes] == NOTES.notes


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("Treasure", "barrow#1 - Stair#Treasure, barrow#7. The Well#Treasure or Ilse#Treasure"),
        ("Twin", "barrow.md:9 or barrow.md:10"),
        ("12. Crpyt", "Did you mean 12. Crypt"),
        ("2", "is not in the notes"),
        ("#", "is not in the notes"),
    ],
)
def test_a_name_that_means_several_or_none_is_refused(name, sentence):
    with pytest.raises(Refusal, match=sentence):
        NOTES.find(name)


@pytest.mark.parametrize(
    ("target", "where"),
    [
        ("Ilse", "people/Ilse.md, line 1"),
        ("people/Ilse.md#treasure", "people/Ilse.md, line 2"),
        ("#Treasure", "barrow.md, line 6"),
        ("#12-crypt", "barrow.md, line 7"),
        ("12. Crypt", "barrow.md, line 7"),
        ("Öskar the Tall", "people/Öskar.md, line 1"),
        ("Ilse#^block", "people/Ilse.md, line 1"),
        ("Ils", None),
        ("Ilse#12. Crypt", None),
        ("../barrow.md", None),
        ("", None),
    ],
)
def test_links_from_the_well(target, where):
    found = NOTES.linked(target, NOTES.find("7"))
    assert (found and found.where) == where


def test_a_link_may_climb_a_folder_and_needs_no_note_to_stand_in():
    assert NOTES.linked("../barrow.md#12. Crypt", NOTES.find("Ilse")).line == 7
    assert NOTES.linked("12. Crypt").line == 7
    assert NOTES.linked("Treasure") is None


def test_a_search_puts_headings_before_text():
    assert [it.heading for it in NOTES.search("WELL")] == ["7. The Well", "Ilse"]
    assert [it.heading for it in NOTES.search("rope witch")] == ["Ilse"]


def test_a_place_is_found_after_its_file_is_renamed():
    assert NOTES.at(Place("7. The Well", "old.md")).line == 4
    assert NOTES.at(Place("Treasure", "barrow.md", "7. The Well")).line == 6
    assert NOTES.at(Place("Treasure", "old.md")) is None

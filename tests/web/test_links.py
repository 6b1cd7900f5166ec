import os
import re
import stat
from contextlib import closing, suppress

import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.web.links import Links, NoSuchLink
from tests.playing import MARA, TAM, SavedTable

DEAD = "does not work"


@pytest.fixture
def table(tmp_path):
    with SavedTable(tmp_path / "save.toml", MARA, TAM) as table:
        yield table


def holder(links, token):
    with suppress(NoSuchLink):
        return links.name_for(token)
    return DEAD


def token_of(table, name):
    with closing(Links(table.store)) as links:
        return links.token_of(name)


def holder_after_restart(table, token):
    with closing(Links(table.reopened().store)) as links:
        return holder(links, token)


FATES = {
    "damage Mara 3": "Mara",
    "set Mara dead=yes": "Mara",
    "set Mara alias=Stranger": "Mara",
    "rename Mara Maren": "Maren",
    "rename Mara Maren; undo": "Mara",
    "rename Mara Maren; rename Tam Mara": "Maren",
    f"rename Mara Maren; {MARA}": "Maren",
    "rename Mara Maren; rewind 3": "Mara",
    "rename Mara Maren; damage Tam 1; revert 4": "Mara",
    "remove Mara": DEAD,
    "remove Mara; undo": "Mara",
    "remove Mara; undo; redo": DEAD,
    "remove Mara; rewind 3": "Mara",
    f"remove Mara; {MARA}": DEAD,
    f"remove Mara; {MARA}; rewind 3": "Mara",
    f"remove Mara; {MARA}; rewind 3; undo": DEAD,
    "remove Mara; rename Tam Mara": DEAD,
    f"undo; undo; {MARA}": DEAD,
    "undo; undo; redo": "Mara",
    "prepare Ambush Mara; deploy Ambush": DEAD,
    "add Mara CON=d8 side=party to=Mirror; revise Mirror remove Mara": "Mara",
    "hide Mara": DEAD,
    "hide Mara; rename Mara Maren; reveal Maren": "Maren",
    "set Mara side=foe": DEAD,
}


@pytest.mark.parametrize(("script", "expected"), FATES.items())
def test_a_link_follows_its_character_while_it_is_served(table, script, expected):
    with closing(Links(table.store)) as links:
        token = links.token_of("Mara")
        for line in script.split("; "):
            table.do(line)
            links.catch_up()
        assert holder(links, token) == expected
        links.save()
    assert holder_after_restart(table, token) == expected


@pytest.mark.parametrize(("script", "expected"), FATES.items())
def test_and_while_it_is_not(table, script, expected):
    token = token_of(table, "Mara")
    assert holder_after_restart(table.do(script), token) == expected


def test_a_namesake_gets_a_link_of_their_own_which_does_not_pass_back(table):
    first = token_of(table, "Mara")
    second = token_of(table.do("remove Mara", MARA), "Mara")
    table.do("rewind 3")
    assert [holder_after_restart(table, it) for it in (first, second)] == ["Mara", DEAD]


def test_links_follow_edits_to_the_save(table):
    with closing(Links(table.store)) as links:
        mara = links.token_of("Mara")
        table.edit('"Mara"', '"Maren"')
        assert holder(links, mara) == "Maren"
        links.revoke("Maren")
        maren = links.token_of("Maren")
    assert [holder_after_restart(table, it) for it in (mara, maren)] == [DEAD, "Maren"]
    assert holder_after_restart(table.do("damage Tam 1"), maren) == "Maren"


def test_a_new_campaign_in_the_same_file_has_none_of_the_old_links(table):
    tokens, path = [token_of(table, name) for name in (None, "Mara")], table.store.path
    for file in path.parent.glob("save.toml*"):
        file.unlink()
    with SavedTable(path, MARA, TAM) as new:
        assert [holder_after_restart(new, it) for it in tokens] == [DEAD, DEAD]


def test_links_go_along_when_the_game_is_saved_elsewhere(table, tmp_path):
    with closing(Links(table.store)) as links:
        token = links.token_of("Mara")
        table.store.save_as(tmp_path / "elsewhere.toml")
        assert holder(links, token) == "Mara"
    assert holder_after_restart(table, token) == "Mara"
    with SavedTable(tmp_path / "save.toml") as left_behind:
        assert holder_after_restart(left_behind, token) == DEAD


def test_revoking_one_link_ends_its_poll_and_leaves_the_others(served):
    mara, tam, table = map(served.url, ("Mara", "Tam", None))
    poll = served.waiting_poll(mara)
    served.call(served.sharing.revoke, "Mara")
    assert poll.result().status_code == 404
    served.stop()
    served.start()
    assert [served.status(it) for it in (mara, served.url("Mara"), tam, table)] == [404, 200, 200, 200]


@pytest.mark.parametrize(("everything", "maras"), [(False, 200), (True, 404)])
def test_revoking_the_table_or_everything_changes_the_code_too(served, everything, maras):
    mara, table, code = served.url("Mara"), served.url(), served.call(lambda: served.sharing.links.code)
    served.call(served.sharing.revoke_all if everything else lambda: served.sharing.revoke(None))
    assert [served.status(it) for it in (table, served.url(), mara)] == [404, 200, maras]
    assert served.client.post(served.root, data={"code": code}).status_code == 403


def test_links_are_long_and_are_kept_only_in_the_users_own_file(table, home):
    with closing(Links(table.store)) as links:
        secrets = [*map(links.token_of, (None, "Mara", "Tam")), links.code]
        table.do("damage Mara 1")
    assert len({it for it in secrets if re.fullmatch("[A-Za-z0-9]{22}", it)}) == 3
    files = [it for folder in (home, table.store.path.parent) for it in folder.rglob("*") if it.is_file()]
    [file] = [it for it in files if any(secret.encode() in it.read_bytes() for secret in secrets)]
    assert file.parent == home / "links"
    if os.name == "posix":
        assert [stat.S_IMODE(it.stat().st_mode) for it in (file, file.parent)] == [0o600, 0o700]


@pytest.mark.parametrize("damage", [b"", b"{}", b"\xff", b'{"table": "\xff"}'])
def test_a_damaged_file_of_links_is_replaced_with_new_ones(table, home, damage):
    old = token_of(table, "Mara")
    next(home.glob("links/*.json")).write_bytes(damage)
    new = token_of(table, "Mara")
    assert [holder_after_restart(table, it) for it in (old, new)] == [DEAD, "Mara"]


def test_only_one_emberwatch_shares_a_campaign(table):
    with closing(Links(table.store)), pytest.raises(Refusal, match="already sharing"):
        Links(table.store)

import mimetypes
from importlib import reload
from unittest.mock import patch

import httpx
import pytest

from emberwatch.model.refusal import Refusal
from emberwatch.web import limits, pages, routes


def test_a_poll_waits_for_a_change_and_gives_the_new_view(served):
    url = served.url("Mara")
    first = served.client.get(f"{url}/view")
    assert first.text in served.client.get(url).text
    poll = served.waiting_poll(url)
    served.do("rename Tam Tamsin")
    assert "Tamsin" in poll.result().text
    assert poll.result().headers["x-version"] != first.headers["x-version"]


def test_a_poll_that_hears_nothing_is_told_so(served, monkeypatch):
    monkeypatch.setattr(limits, "POLL_SECONDS", 0.01)
    view = f"{served.url()}/view"
    answer = served.client.get(view, params={"seen": served.client.get(view).headers["x-version"]})
    assert (answer.status_code, answer.content) == (204, b"")


def test_secret_steps_wake_no_poll(served):
    polls = [served.waiting_poll(served.url(name)) for name in (None, "Mara")]
    for secret in "add Vesper max_hp=9 side=foe hidden=yes", "note Mara lies", "roll 2d6", "undo":
        served.do(secret)
        assert served.status(served.url()) == 200  # so the polls have had their turn on the loop
    served.do("rename Tam Tamsin")
    assert all("Tamsin" in poll.result().text for poll in polls)


def test_a_phone_that_outlived_a_restart_catches_up_on_its_old_link(served):
    url = served.url("Mara")
    seen = served.client.get(f"{url}/view").headers["x-version"]
    poll = served.waiting_poll(url)
    served.stop()
    with pytest.raises(httpx.TransportError):
        poll.result()
    served.do("rename Tam Tamsin")
    served.start()
    assert "Tamsin" in served.client.get(f"{url}/view", params={"seen": seen}).text


def test_a_change_is_rendered_once_for_all_and_not_while_the_command_runs(served):
    polls = [served.waiting_poll(served.url()) for _ in range(5)]
    with patch.object(pages.Views, "table", autospec=True, side_effect=pages.Views.table) as render:
        assert served.call(lambda: served.table.do("rename Tam Tamsin") and render.call_count) == 0
        assert all("Tamsin" in poll.result().text for poll in polls)
    assert render.call_count == 1


def test_a_bug_in_a_page_is_logged_once_and_play_goes_on(served, home, capfd):
    url = served.url()
    poll = served.waiting_poll(url)
    with patch.object(pages.Views, "table", side_effect=KeyError("Vesper")):
        served.do("damage Mara 3")
        answers = [poll.result(), served.client.get(url), served.client.get(url)]
    assert {(it.status_code, it.text) for it in answers} == {(503, "The game cannot be shown just now.")}
    assert served.status(url) == 200
    log = (home / "crash.log").read_text(encoding="utf-8")
    assert log.count("KeyError: 'Vesper'") == len(served.sharing.problems) == 1
    assert url.rpartition("/")[2] not in log
    assert capfd.readouterr() == ("", "")


def test_a_refusal_meant_for_the_referee_is_not_passed_on(served):
    with patch.object(pages.Views, "table", side_effect=Refusal("Vesper is in two places.")):
        assert "Vesper" not in served.client.get(served.url()).text


@pytest.mark.parametrize(("file", "kind"), [("pages.css", "text/css"), ("live.js", "text/javascript")])
def test_a_file_has_its_type_whatever_the_system_says(served, file, kind):
    mimetypes.add_type("text/plain", file[file.index(".") :])
    reload(routes)
    assert served.client.get(f"{served.root}/static/{file}").headers["content-type"].startswith(kind)

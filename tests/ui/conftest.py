import pytest

from emberwatch.ui.app import RefereeApp
from tests.ui.driving import Screen, Terminal, example


@pytest.fixture(autouse=True)
def no_bugs(home, request, monkeypatch):
    """The screen survives a bug by logging it, so a test must not pass over one."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    yield
    if "bug" not in request.node.name:
        assert not (home / "crash.log").exists(), (home / "crash.log").read_text()


@pytest.fixture(autouse=True)
def system_clipboard(monkeypatch):
    """All that has been copied. No test touches the real clipboard."""
    copied = [""]
    monkeypatch.setattr("pyperclip.copy", copied.append)
    monkeypatch.setattr("pyperclip.paste", lambda: copied[-1])
    return copied


@pytest.fixture
def save(tmp_path):
    return example(tmp_path)


@pytest.fixture
def launch():
    """Starts an app headless; a path, or None, starts the referee's."""
    screens = []

    def start(what, size=(80, 24)):
        app = what if hasattr(what, "run_test") else RefereeApp(what and str(what))
        screens.append(Screen(app, size))
        return screens[-1]

    yield start
    for screen in reversed(screens):
        screen.close()


@pytest.fixture
def screen(launch, save):
    return launch(save)


@pytest.fixture
def terminal():
    started = []

    def start(*arguments, **options):
        started.append(Terminal(*arguments, **options))
        return started[-1]

    yield start
    for each in started:
        each.child.close(force=True)

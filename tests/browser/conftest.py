from importlib.util import find_spec

import pytest

from tests.browser.tables import serve

collect_ignore_glob = [] if find_spec("playwright") else ["test_*.py"]


@pytest.fixture(scope="session")
def browser():
    from tests.browser import chromium

    with chromium.launched() as browser:
        yield browser


@pytest.fixture
def devices(browser):
    from tests.browser import chromium

    yield (devices := chromium.Devices(browser))
    devices.close()
    assert devices.errors == []


@pytest.fixture
def served(tmp_path):
    with serve(tmp_path, "pair") as served:
        yield served

import gc

import pytest
from hypothesis import HealthCheck, settings

# Seeded, so that a run is repeatable, and with no deadline, so that no test is timed.
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches the real user's settings, bestiary or campaigns."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("EMBERWATCH_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """So that a test that presses the share key, even at random, listens on loopback alone."""
    monkeypatch.setattr("ifaddr.get_adapters", list)


def pytest_collection_finish():
    gc.freeze()  # or each full collection looks through every module and test

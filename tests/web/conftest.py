import pytest

from tests.playing import MARA, TAM
from tests.web.serving import Served


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path / "save.toml", MARA, TAM) as served:
        yield served

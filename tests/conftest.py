import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import Dealer

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
gc.set_threshold(20_000)  # A run keeps so many objects that frequent collections slow it.


@pytest.fixture(autouse=True)
def db(tmp_path, monkeypatch):
    """The ledger that every command of this test uses. It does not exist until something is written."""
    path = tmp_path / "ledger.db"
    monkeypatch.setenv("REFEREE_DB", str(path))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return path


@pytest.fixture
def dealer(db):
    with Dealer(db) as dealer:
        yield dealer


@pytest.fixture
def four(dealer):
    """Ann, Bob, Cy and Dee with 100 each. Dee has the button."""
    dealer("seat Ann Bob Cy Dee; buyin all 100")
    return dealer

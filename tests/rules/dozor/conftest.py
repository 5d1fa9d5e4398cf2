import pytest

from tests.rules.dozor.duel import Duel


@pytest.fixture
def duel(table):
    return Duel(table)

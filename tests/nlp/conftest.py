import pytest

from models.scene import Person, Scene


@pytest.fixture
def scene() -> Scene:
    others = (Person(name="Марго", gender="f"), Person(name="Виктор", gender="m"))
    return Scene(actor=Person(name="Антон", gender="m"), others=others)

import pytest

from models.note import Refusal
from rules import library
from tests.rules.bench import Bench


def dials():
    for rulebook in library.names():
        sheet = library.wording(rulebook).sheet_example
        bench = Bench(rulebook, sheet, "Враг")
        who = bench.board.fighters[0].name
        for dial in bench.book.dials(bench.board, who):
            yield pytest.param(bench, who, dial, id=f"{rulebook} {dial.key}")


@pytest.mark.parametrize(("bench", "who", "dial"), list(dials()))
def test_every_button_sets_its_figure_and_nonsense_is_refused(bench, who, dial):
    for option in dial.options if dial.key != "items" else ():  # an item's button is a toggle
        board = dial.set(option.value)
        stored = bench.book.board_type.model_validate_json(board.model_dump_json())
        assert {d.key: d.value for d in bench.book.dials(stored, who)}[dial.key] == option.label
    with pytest.raises(Refusal):
        dial.set("99999999")

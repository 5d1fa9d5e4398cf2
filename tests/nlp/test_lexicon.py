import shutil
from pathlib import Path

import pytest

from models.action import Kind
from nlp.lexicon import FOLDER, LexiconError, lexicon, load


def with_frames(folder: Path, lines: str) -> Path:
    shutil.copytree(FOLDER, folder, dirs_exist_ok=True)
    (folder / "frames" / "ours.txt").write_text(lines, encoding="utf-8")
    return folder


def test_every_kind_but_a_call_has_frames() -> None:
    kinds = {frame.kind for frames in lexicon().frames.values() for frame in frames}
    assert kinds == {*Kind, "none"} - {"call"}


def test_a_new_file_of_frames_needs_no_code(tmp_path: Path) -> None:
    folder = with_frames(tmp_path, "[strike]\nЖмякнуть + по|в @zone - себя = blunt  # slang")
    (frame,) = load(folder).frames["жмякнуть"]
    assert (frame.kind, frame.marks) == ("strike", {"blunt"})
    assert [(slot.prepositions, slot.words) for slot in frame.needs] == [({"по", "в"}, {"@zone"})]
    assert [slot.words for slot in frame.forbids] == [{"себя"}]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("[strik]\nбить", "ours.txt:2: unknown kind"),
        ("[strike]\nбить + @zon", "ours.txt:2: unknown class @zon"),
        ("[strike]\nбить = sharp", "ours.txt:2: unknown mark «sharp»"),
        ("[strike]\n\nбить + нож:твор", "ours.txt:3: cannot read «нож:твор»"),
    ],
)
def test_a_mistake_is_named_with_its_line(lines: str, message: str, tmp_path: Path) -> None:
    with pytest.raises(LexiconError, match=message):
        load(with_frames(tmp_path, lines))

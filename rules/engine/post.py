"""A post, which may have come as several messages."""

import re
from collections.abc import Mapping, Sequence

from models.base import Frozen
from rules.kit.phrases import fold

MAX_LENGTH = 32_768
_FULL_MESSAGE = 4096
_SHORTEST_CUT = 2048  # Telegram Desktop cuts a long text at a break anywhere past this
_PIECES_APART = 15  # seconds
_AFTER_ART = 120  # the rest of a caption is sent by hand
_SPEAKER = re.compile(r"^[ \t]*([^:\n]{1,40}):[ \t]*", re.MULTILINE)


class Part(Frozen):
    message_id: int
    text: str
    masked: str | None = None  # the text with struck-out and quoted words blanked, if it has any
    sent_at: float = 0
    is_caption: bool = False  # it holds 1,024 characters, so a post with art goes on as text

    def cut(self, start: int, end: int | None) -> "Part":
        return self.but(text=self.text[start:end], masked=self.masked and self.masked[start:end])

    @property
    def units(self) -> int:
        return len(self.text.encode("utf-16-le", "replace")) // 2

    @property
    def may_be_cut(self) -> bool:
        return self.units >= _SHORTEST_CUT

    @property
    def may_go_on(self) -> bool:
        return self.may_be_cut or self.is_caption

    def continues(self, earlier: "Part") -> bool:
        within = _AFTER_ART if earlier.is_caption else _PIECES_APART
        return earlier.may_go_on and 0 <= self.sent_at - earlier.sent_at <= within


class Post(Frozen):
    parts: tuple[Part, ...] = ()
    truncated: bool = False  # more came than is kept, so it must never be priced

    @property
    def text(self) -> str:
        return self._joined([part.text for part in self.parts])

    @property
    def masked(self) -> str:
        return self._joined([part.masked or part.text for part in self.parts])

    @property
    def too_long(self) -> bool:
        return self.truncated or sum(len(part.text) for part in self.parts) > MAX_LENGTH

    def has(self, message_id: int) -> bool:
        return any(part.message_id == message_id for part in self.parts)

    def continued_by(self, part: Part) -> bool:
        return bool(self.parts) and part.continues(self.parts[-1])

    def extended(self, *parts: Part) -> "Post":
        return self.but(truncated=True) if self.too_long else self.but(parts=(*self.parts, *parts))

    def edited(self, message_id: int, pieces: Sequence[Part]) -> "Post":
        kept = (part for part in self.parts if part.message_id != message_id)
        return self.but(parts=tuple(sorted((*kept, *pieces), key=lambda part: part.message_id)))

    def retired(self) -> "Post":
        """With negative message ids, in the same order."""
        return self.but(parts=tuple(p.but(message_id=p.message_id - 2**31) for p in self.parts))

    def _joined(self, texts: list[str]) -> str:
        joints = ["", *map(_joint, self.parts, self.parts[1:])]
        return "".join(joint + text for joint, text in zip(joints, texts, strict=False))


def _joint(before: Part, after: Part) -> str:
    if not after.continues(before) or not after.text[:1].islower():
        return "\n"
    cut_inside_a_word = before.units >= _FULL_MESSAGE and before.text[-1].isalpha()
    return "" if cut_inside_a_word else " "


def by_character(part: Part, names: Sequence[str]) -> list[tuple[str | None, Part]]:
    """Split a message at lines that start with «Имя:», or with a name as their subject.

    Text before any such line has no name.
    """
    known = {fold(name): name for name in names}
    marks: list[tuple[str | None, int, int]] = [(None, 0, 0)]  # whose, where it begins, its text
    for line in re.finditer(r"^.+", part.text, re.MULTILINE):
        label = _SPEAKER.match(part.text, line.start())
        if label and fold(label[1]) in known:
            marks.append((known[fold(label[1])], line.start(), label.end()))
        elif len(names) > 1 and (name := _subject(line[0], known)) not in (None, marks[-1][0]):
            marks.append((name, line.start(), line.start()))
    ends = [*(begins for _, begins, _ in marks[1:]), None]
    pieces = (
        (name, part.cut(start, end)) for (name, _, start), end in zip(marks, ends, strict=True)
    )
    return [(name, piece) for name, piece in pieces if piece.text.strip()]


def _subject(line: str, known: Mapping[str, str]) -> str | None:
    """A name in its own form in the line's first clause: «Тут Некромант бьёт», not «Некроманта».

    A name that never changes its form, such as «Марго», must be the first word.
    """
    clause = re.split(r"[,.!?:;—–«\"]", fold(line[:120]).lstrip("* "))[0]
    found = (
        (match.start(), -len(name), name)
        for name in known
        if (match := re.search(rf"(?<!\w){re.escape(name)}(?!\w)", clause))
        and (match.start() == 0 or name[-1] not in "оеиуюэы")
    )
    return known.get(min(found, default=(0, 0, ""))[2])

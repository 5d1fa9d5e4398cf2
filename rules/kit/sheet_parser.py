"""Character sheets as people type and paste them, for every rulebook."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto

from models.base import Frozen
from rules.kit.names import visible
from rules.kit.phrases import fold
from rules.kit.ruleset import SheetField
from rules.kit.sheet_labels import Labels
from rules.kit.sheet_layout import HASHTAG, Piece, pieces
from rules.kit.sheets import COMMON, NICKNAMES, Sheet, gender_of
from rules.kit.typed import split_outside_brackets
from rules.kit.words import say

MAX_SHEET = 8192
_NAME = COMMON[0]
_LOOSE_NAME_LABELS = ("ник", "анкета")  # often the player's, or only a heading
_SHORT_VALUE = 3  # words
_HEADED = re.compile(r"[А-ЯЁA-Z]\w+(?: \w+){0,2}:")  # ends the prose under the label before it


class TypedSheet(Frozen):
    sheet: Sheet
    unknown: tuple[str, ...]  # the pieces that fit no field


class _Claim(IntEnum):
    """Of two values for one field, the stronger claim wins."""

    LOOSE = auto()
    FOUND = auto()
    NO_COLON = auto()
    ALIAS = auto()
    LABEL = auto()


@dataclass(frozen=True)
class _Value:
    field: SheetField
    text: str
    claim: _Claim
    typed: str

    @property
    def strength(self) -> tuple[int, ...]:
        fits = bool(re.search(self.field.pattern, fold(self.text)))
        return self.claim > _Claim.FOUND, fits, fold(self.text) in self.field.choices, self.claim


def parse_sheet(text: str, form: Sequence[SheetField]) -> TypedSheet:
    if len(text) > MAX_SHEET:
        raise say.refusal("long_sheet", "sheet", n=MAX_SHEET)
    if not any(map(str.isalnum, visible(text))):
        return TypedSheet(sheet=Sheet().with_value("name", text), unknown=())
    parsed = _Parser((*COMMON, NICKNAMES, *form), text).parsed()
    return parsed.but(sheet=_with_name_as_typed(parsed.sheet, text))


def _with_name_as_typed(sheet: Sheet, text: str) -> Sheet:
    """In a sheet of one line, what is glued to the name is part of it: «🐺Волк», «_Тень_»."""
    typed = visible(text.partition(";")[0]).strip(" .!")
    is_name = sheet.name in typed and len(typed.split()) == len(sheet.name.split())
    return (
        sheet.with_value("name", typed)
        if is_name and not re.search(r"[\n:=|,(]|^#", typed) and "\n" not in text
        else sheet
    )


def _is_short_field(text: str) -> bool:
    """«Рост: 180» is over with its line, and a biography is not."""
    return 0 < len(text.partition(":")[2].split()) <= _SHORT_VALUE


class _Parser:
    def __init__(self, form: Sequence[SheetField], text: str) -> None:
        self._form = {field.key: field for field in form}
        self._labels = Labels(form)
        self._pieces = deque(pieces(text, self._labels.fields))
        self._values: list[_Value] = []
        self._unknown: list[str] = []
        self._in_prose = False

    def parsed(self) -> TypedSheet:
        while self._pieces:
            piece = self._pieces.popleft()
            if piece.mark == HASHTAG:
                self._take_hashtag(piece.text)
            elif piece.text:
                self._in_prose &= not _HEADED.match(piece.text)
                was_prose = self._in_prose
                self._take_items(self._statement(piece))
                self._in_prose &= was_prose or not _is_short_field(piece.text)
        self._settle_name()
        sheet = Sheet()
        for field in self._form.values():
            if values := [value for value in self._values if value.field is field]:
                sheet = sheet.with_value(field.key, self._chosen(field, values))
        return TypedSheet(sheet=sheet, unknown=tuple(self._unknown))

    def _chosen(self, field: SheetField, values: Sequence[_Value]) -> str:
        if field.many:
            return ", ".join(value.text for value in values)
        best = max(values, key=lambda value: value.strength)
        self._unknown += [each.typed for each in values if fold(each.text) not in fold(best.text)]
        return best.text

    def _statement(self, piece: Piece) -> str:
        """A piece, joined with the lines under it that hold its value."""
        if self._labels.is_anothers(piece.text):
            return f"{piece.text}:"
        heading = self._labels.named(piece.text, cutoff=1)
        if heading in _LOOSE_NAME_LABELS:
            return piece.text if heading == "ник" else ""
        found = self._labels.before_colon(piece.text + ":" * bool(heading))
        if not found:
            is_over_fields = piece.text.endswith(":") and self._is_labelled(self._next().text)
            return "" if is_over_fields else piece.text
        label, value = found
        field = self._labels.fields[label]
        if not value and not field.many and not self._has_label(self._next().text):
            value = self._pieces.popleft().text if self._pieces else ""
        listed = self._listed(field, piece, value) if field.many else ()
        return f"{label}: {', '.join(filter(None, (value.rstrip(','), *listed)))}"

    def _next(self) -> Piece:
        while self._pieces and not self._pieces[0].text:
            self._pieces.popleft()
        return self._pieces[0] if self._pieces else Piece("")

    def _is_labelled(self, text: str) -> bool:
        return bool(self._labels.before_colon(text) or self._labels.without_colon(text))

    def _has_label(self, text: str) -> bool:
        """Ours or not."""
        is_heading = self._labels.named(text, cutoff=1) or self._labels.is_anothers(text)
        return bool(is_heading) or ":" in text.partition("(")[0] or self._is_figure(text)

    def _is_figure(self, text: str) -> bool:
        label, value = self._labels.without_colon(text) or ("", "")
        return value.isdigit() and not self._labels.fields[label].many

    def _listed(self, field: SheetField, heading: Piece, value: str) -> Iterator[str]:
        """The lines of a list. Bullets unlike the heading's keep it going, whatever they say."""
        first = self._pieces[0] if value and self._pieces else self._next()
        is_bulleted = first.mark not in ("", heading.mark, HASHTAG)
        while (is_bulleted or not value or value.endswith(",")) and self._pieces:
            line = self._pieces[0]
            is_alike = line.mark == first.mark or not (
                line.mark[:1].isalnum() or line.mark.isascii()
            )
            if not (line.text and is_alike and self._is_listed(field, line.text, is_bulleted)):
                return
            yield self._pieces.popleft().text.rstrip(",")
            value = value and line.text

    def _is_listed(self, field: SheetField, text: str, is_bulleted: bool) -> bool:
        is_heading = self._labels.is_anothers(text.partition(":")[0])
        if is_heading or self._labels.before_colon(text) or self._is_figure(text):
            return False
        if is_bulleted or self._labels.thing(text) is field:
            return True
        return not (self._has_label(text) or self._is_labelled(text) or self._said_whole(text))

    def _said_whole(self, text: str) -> dict[str, str]:
        found, left = self._labels.recognised(text)
        return {} if left else found

    def _take_items(self, statement: str) -> None:
        """Inside a list only a label with a colon or a number starts a field: «броня» is gear."""
        items = deque(split_outside_brackets(re.sub(r"(?<=\d),(?=\d(?:\)|$| оч))", ".", statement)))
        is_alone, open_list, key = len(items) == 1, None, ""
        while items:
            item = items.popleft()
            is_strict = (open_list or self._in_prose) and not self._is_figure(item)
            with_colon = self._labels.before_colon(item)
            found = with_colon or (None if is_strict else self._labels.without_colon(item))
            if found and (with_colon or found[0] != "ник"):
                field = self._labels.fields[found[0]]
                key, open_list, self._in_prose = field.key, field if field.many else None, False
                items.extendleft(reversed(self._take_labelled(*found, item, bool(with_colon))))
            elif open_list:
                self._values.append(_Value(open_list, item, _Claim.LABEL, item))
            elif key in self._said_whole(item):  # «Раса: Иная, ведьма»
                self._take_labelled(fold(self._form[key].label), item, item, has_colon=False)
            elif self._in_prose:
                self._take_prose(item, self._said_whole(item) if is_alone else {})
            else:
                items.extendleft(reversed(self._take_unlabelled(item)))

    def _take_labelled(self, label: str, value: str, item: str, has_colon: bool) -> list[str]:
        """Returns what is left to read."""
        field = self._labels.fields[label]
        claim = _Claim.LABEL if label == fold(field.label) else _Claim.ALIAS
        claim = (
            _Claim.LOOSE if label in _LOOSE_NAME_LABELS else claim if has_colon else _Claim.NO_COLON
        )
        if field is _NAME and value:
            return self._take_name(value, claim)
        others = self._said_whole(value)
        if len(others) > 1 and field.key in others:  # «Раса: оборотень 3 уровня»
            value = others.pop(field.key)
            self._take_found(others, item)
        if field.key == "gender" and not gender_of(value):
            self._unknown += [item] if value else []
        elif value:
            self._values.append(_Value(field, value, claim, item))
        return []

    def _take_unlabelled(self, item: str) -> list[str]:
        """Returns what is left to read."""
        colon, whole = ":" in item.partition("(")[0], self._said_whole(item)
        is_first = all(each.claim == _Claim.LOOSE for each in self._values) and not self._unknown
        is_described = whole and (self._values or (" " in item and not item.istitle()))
        if is_first and not (colon or is_described or self._is_named_later()):
            return self._take_name(item, _Claim.FOUND)
        if field := self._labels.thing(item):
            self._values.append(_Value(field, item, _Claim.FOUND, item))
            return []
        found, left = self._labels.recognised(item)
        self._take_found(found, item)
        self._unknown += [left] if left else []
        self._in_prose = not found and (colon or len(item.split()) > _SHORT_VALUE)
        return []

    def _is_named_later(self) -> bool:
        labelled = (self._labels.before_colon(f"{piece.text}:") for piece in self._pieces)
        labels = (found[0] for found in labelled if found and found[0] not in _LOOSE_NAME_LABELS)
        return any(self._labels.fields[label] is _NAME for label in labels)

    def _take_name(self, text: str, claim: _Claim) -> list[str]:
        """«Антон маг» is a name and a field, while «Анна де Бейль» and «Белый Маг» are names."""
        name, *rest = re.split(r" ?\(| [-—–] |(?<=\w{3})\. ", text, maxsplit=1)
        rest = [item.strip(" )") for each in rest for item in re.split(r",|\. ", each)]
        words = name.split()
        for size in range(1, len(words)):
            tail = " ".join(words[size:])
            is_field = self._labels.recognised(tail)[0] or self._is_labelled(tail)
            if words[size - 1][0].isupper() and is_field and not tail.split()[0].istitle():
                name, rest = " ".join(words[:size]), [tail, *rest]
                break
        self._values.append(_Value(_NAME, name, claim, text))
        return list(filter(None, rest))

    def _take_found(self, found: dict[str, str], item: str) -> None:
        self._values += [_Value(self._form[k], v, _Claim.FOUND, item) for k, v in found.items()]

    def _take_prose(self, item: str, found: dict[str, str]) -> None:
        self._take_found(found, item)
        if not found:
            self._unknown[-1] += f", {item}"

    def _take_hashtag(self, tag: str) -> None:
        self._take_found(found := self._said_whole(tag), tag)
        if (
            not found
            and tag.istitle()
            and not self._labels.named(tag)
            and not self._is_named_later()
        ):
            self._values.append(_Value(_NAME, tag, _Claim.LOOSE, tag))

    def _settle_name(self) -> None:
        """With none yet, a few stray words are the name: «уровень 4; Антон»."""
        strays: Iterable[str] = (u for u in self._unknown if re.fullmatch(r"\S+( \S+){0,2}", u))
        name = next((each for each in strays if each[0].isupper() and ":" not in each), None)
        if name and not any(value.field is _NAME for value in self._values):
            self._unknown.remove(name)
            self._values.append(_Value(_NAME, name, _Claim.FOUND, name))

"""A reply to a card that corrects it in words: «- прыжок», «+ щит», «щит, удар в голову»."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from models.action import Action, Kind
from rules.engine import drafts
from rules.engine.card import Card
from rules.engine.corrections import Correction, overlay
from rules.engine.phrases import WORDING, fold, say
from rules.engine.pricing import label
from rules.engine.session import Session
from rules.engine.state import User
from rules.engine.typed import closest

_LONGEST = 300  # characters
_SIGNS = {"-": "-", "−": "-", "–": "-", "—": "-", "минус": "-", "убрать": "-", "убери": "-"}
_SIGNS |= {"+": "+", "плюс": "+", "добавить": "+", "добавь": "+", "~": "~"}
_ITEMS = re.compile(r"[,;\n]| и |(?=\+)|(?<=\s)(?=[-−–—])")
_SIGN = re.compile(r"([-−–—+~]|(?:минус|плюс|убрать|убери|добавить|добавь)\b)?\s*(.*)", re.DOTALL)
_TIMES = re.compile(r"[x×х*] ?(\d{1,2})\b|\b(\d{1,2}) ?(?:раза?|[x×х])(?= |$)")
_PACES = re.compile(r"(?:на )?(\d{1,2}) (?:шаг(?:а|ов)?|м|метр(?:а|ов)?)\b")
_VERB_ENDINGS = ("ю", "л", "сь", "ся", "ет", "ит")
_FILLERS = re.compile(r"\b(?:еще|пожалуйста|плиз|там|тут|здесь|это)\b,?")
# Other ways to put a correction, each as signs. «~» changes an action where it stands.
_SAYINGS = (
    (r"(.+?),? а не (?:в|по) \w+", r"~\1"),
    (r"(.+?) ?(?:->|→|=>) ?(.+)", r"-\1, +\2"),
    (r"не (.+?),? а (.+)", r"-\1, +\2"),
    (r"(.+?),? (?:вместо|а не) (.+)", r"-\2, +\1"),
    (r"(.+) (?:не было|лишний|лишняя|лишнее)", r"-\1"),
)
_NUMBER_WORDS = {"один": "1", "два": "2", "две": "2", "три": "3", "четыре": "4", "пять": "5"}
_NUMBER_WORDS |= {"шесть": "6", "дважды": "x2", "трижды": "x3"}


@dataclass(frozen=True)
class Item:
    sign: str  # empty in a plain list
    typed: str
    action: Action | None  # None if it was not understood


def take_reply(session: Session, user: User, text: str) -> bool:
    """False if the reply is no correction, and so may be a post."""
    fight = session.fight
    if not fight.draft or len(text) > _LONGEST:
        return False
    card, plays = session.card(fight.draft), bool(fight.characters(user))
    items = _items(session, card, text)
    unknown = [item for item in items if not item.action]
    names_a_deed = not _names(session, card).keys().isdisjoint(re.findall(r"\w+", fold(text)))
    if not items or (
        unknown and not _is_meant_as_one(items, plays) and (plays or not names_a_deed)
    ):
        return False
    drafts.authorise_change(session, user, card.draft)
    if unknown:
        raise say.refusal("worded_unknown", text=unknown[0].typed[:40])
    made = _replacing(card, items) if not items[0].sign else _adjusting(card, items)
    if not made:
        raise say.refusal("worded_same")
    drafts.correct(session, user, card, *(each.but(worded=True) for each in made))
    return True


def _is_meant_as_one(items: Sequence[Item], plays: bool) -> bool:
    """A fighter's dash opens speech, and their list of nouns may be a post."""
    is_terse = all(len(item.typed.split()) <= 3 for item in items)
    return is_terse and (items[0].sign == "+" or (not plays and bool(items[0].sign)))


def _items(session: Session, card: Card, text: str) -> list[Item]:
    names, items, sign = _names(session, card), [], ""
    targets = {
        fold(form): each.name
        for each in session.board.fighters
        for form in (each.name, *each.cases.values())
    }
    plain = _FILLERS.sub("", _folded_lines(text)).strip(" ,")
    said = next(
        (m.expand(signs) for saying, signs in _SAYINGS if (m := re.fullmatch(saying, plain))), ""
    )
    for piece in filter(None, map(str.strip, _ITEMS.split(said or plain))):
        found = _SIGN.fullmatch(piece)
        typed = found[2].strip() if found else piece
        sign = _SIGNS.get(found[1], sign) if found else sign  # «- прыжок, удар» removes both
        is_inflected = bool(said) or bool(found and (found[1] or "").isalpha())
        items.append(Item(sign, typed, _action(typed, names, targets, is_inflected)))
    return items if not said or all(item.action for item in items) else []


def _folded_lines(text: str) -> str:
    return "\n".join(map(fold, text.splitlines())).strip(" .")


def _names(session: Session, card: Card) -> dict[str, Action]:
    """The rulebook's own names outrank short ones, and «щит» is the spell wherever there is one."""
    kinds = session.book.kinds
    names = {
        word: Action(kind=kind)
        for kind, words in WORDING["short_names"].items()
        for word in words
        if kind in kinds
    }
    names |= {fold(name): Action(kind=kind) for kind, name in kinds.items()}
    for spell in reversed(session.scene(card.draft.actor).spells):
        cast = Action(kind=Kind.CAST, spell=spell.name, name=spell.name.lower())
        names |= dict.fromkeys(map(fold, (spell.name, *spell.spellings)), cast)
    for action in (*card.reading.actions, *(miss.action for miss in card.reading.misses)):
        if action.kind == Kind.CAST and action.name:
            names.setdefault(
                fold(action.name), Action(kind=Kind.CAST, name=action.name, spell=action.spell)
            )
    return names


def _action(
    typed: str, names: Mapping[str, Action], targets: Mapping[str, str], is_inflected: bool
) -> Action | None:
    if typed in names:
        return names[typed]
    text = " ".join(_NUMBER_WORDS.get(word, word) for word in typed.split())
    details: dict[str, Any] = {}
    if paces := _PACES.search(text):
        details["steps"], text = int(paces[1]), _PACES.sub("", text).strip() or "шаг"
    if times := _TIMES.search(text):
        details["count"], text = int(times[1] or times[2]), _TIMES.sub("", text)
    elif counted := re.fullmatch(r"(\d{1,2}) (.+)", text):
        details["count"], text = int(counted[1]), counted[2]
    zones = {word: zone for zone, words in WORDING["zone_words"].items() for word in words}
    for field, known in (("zone", zones), ("target", targets), ("zone", zones)):
        for word in sorted(known, key=len, reverse=True):
            if tail := re.search(rf" (?:(?:в|по|на) )?{re.escape(word)}$", text.strip()):
                details[field], text = known[word], text.strip()[: tail.start()]
    name = _name(text.strip(), names, is_inflected=is_inflected or details.get("count", 1) > 1)
    return names[name].but(**details) if name and 0 not in details.values() else None


def _name(text: str, names: Mapping[str, Action], *, is_inflected: bool) -> str | None:
    """«2 удара» and «убери фразу» change the ending, and «ударю» is prose."""
    if text in names:
        return text
    if text.endswith(_VERB_ENDINGS) or (text.endswith(("у", "ла")) and not is_inflected):
        return None
    return closest(text, names, 0.7 if is_inflected else 0.86)


def _fits(wanted: Action, action: Action) -> bool:
    named = wanted.spell or wanted.name
    same_spell = not named or fold(named) in (fold(action.spell or ""), fold(action.name or ""))
    return wanted.kind == action.kind and same_spell


def _stated(wanted: Action) -> dict[str, Any]:
    return wanted.model_dump(include={"count", "steps", "zone", "target"}, exclude_defaults=True)


def _adjusting(card: Card, items: Sequence[Item]) -> list[Correction]:
    made: list[Correction] = []
    for item in items:
        reading = overlay(card.draft.reading, (*card.draft.corrections, *made))
        now = Card(card.draft, reading, card.assessment)
        wanted = item.action or Action(kind="")
        if item.sign == "~":
            anchor = _meant(now, wanted.but(zone=None)).anchor
            made.append(Correction(op="change", anchor=anchor, changes=_stated(wanted)))
        else:
            made += [_removal(now, wanted)] if item.sign == "-" else _addition(now, wanted, "")
    return made


def _meant(card: Card, wanted: Action) -> Action:
    """Of several, the one that is doubtful, else the last."""
    fitting = [
        a for a in card.reading.actions if _fits(wanted, a) and wanted.zone in (None, a.zone)
    ]
    if not fitting:
        raise say.refusal("worded_absent", text=label(wanted))
    return max(reversed(fitting), key=lambda each: each.doubtful)


def _removal(card: Card, wanted: Action) -> Correction:
    """«- удар» makes «удар ×3» two."""
    action = _meant(card, wanted)
    if action.count > wanted.count:
        fewer = {"count": action.count - wanted.count}
        return Correction(op="change", anchor=action.anchor, changes=fewer)
    return Correction(op="remove", anchor=action.anchor)


def _addition(card: Card, wanted: Action, before: str) -> Iterator[Correction]:
    """What the post or the rules already suggest keeps its details and its place."""
    missed = (miss.action for miss in sorted(card.reading.misses, key=lambda miss: -miss.chance))
    if miss := next((action for action in missed if _fits(wanted, action)), None):
        yield Correction(op="count", anchor=miss.anchor)
        if stated := _stated(wanted):
            yield Correction(op="change", anchor=miss.anchor, changes=stated)
    elif offer := next((o for o in card.assessment.offers if _fits(wanted, o.action)), None):
        yield Correction(
            op="add", action=offer.action.but(**_stated(wanted)), anchor=offer.before or before
        )
    else:
        yield Correction(op="add", action=wanted, anchor=before)


def _replacing(card: Card, items: Sequence[Item]) -> list[Correction]:
    """An action that the list names stays, with what the post says of it."""
    left = [action for action in card.reading.actions if action.kind != Kind.CALL]
    pairs: list[tuple[Action, Action | None]] = []
    for wanted in (item.action for item in items if item.action and item.sign != "-"):
        kept = min((a for a in left if _fits(wanted, a)), key=lambda a: a.doubtful, default=None)
        left = [action for action in left if action is not kept]
        pairs.append((wanted, kept))
    made = [Correction(op="remove", anchor=action.anchor) for action in left]
    for place, (wanted, kept) in enumerate(pairs):
        if kept is None:
            reading = overlay(card.draft.reading, (*card.draft.corrections, *made))
            before = next((later.anchor for _, later in pairs[place:] if later), "")
            made += _addition(Card(card.draft, reading, card.assessment), wanted, before)
        elif kept != kept.but(**(stated := _stated(wanted) | {"count": wanted.count})):
            made.append(Correction(op="change", anchor=kept.anchor, changes=stated))
    return made

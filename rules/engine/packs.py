"""A master's creatures of one side move together: one post, one card, one recorded turn."""

from collections.abc import Iterator, Mapping, Sequence

from models.action import ATTACKS, Action, Kind
from models.assessment import AnyAssessment, Assessment, Offer, Question
from models.board import AnyBoard
from models.flow import Cause
from models.note import Note
from models.reading import Reading
from models.scene import Scene
from rules.engine.state import Draft
from rules.engine.words import say
from rules.kit.monsters import headed, signed, theirs
from rules.kit.phrases import listed
from rules.kit.rulebook import AnyRulebook
from rules.kit.words import KINDS


def pack_of(board: AnyBoard, name: str) -> list[str]:
    """The creatures that this one moves with, the fallen too. Empty for anyone who moves alone."""
    side = board.fighter(name).side
    pack = [f.name for f in board.fighters if f.npc and f.side == side]
    return pack if name in pack and len(pack) > 1 else []


def moving(board: AnyBoard) -> list[str]:
    """The creatures whose turn it is, if more than one of them stands."""
    pack = pack_of(board, board.turn) if board.turn else []
    standing = [name for name in pack if board.fighter(name).standing]
    return standing if len(standing) > 1 else []


def title(board: AnyBoard, name: str) -> str:
    return board.fighter(name).side if pack_of(board, name) else name


def whose(board: AnyBoard, name: str) -> str:
    """For «пост Антона», «пост монстров»."""
    return say("whose_pack" if pack_of(board, name) else "whose", who=board.fighter(name))


def with_pack(book: AnyRulebook, board: AnyBoard, scene: Scene) -> Scene:
    pack = pack_of(board, scene.actor.name)
    fallen = tuple(name for name in pack if not board.fighter(name).standing)
    return scene.but(pack=tuple(book.scene(board, name) for name in pack), fallen=fallen)


def with_doers(reading: Reading, first: str) -> Reading:
    """An action that a correction added is that of whoever acts before it."""
    actions, doer = list[Action](), next((a.by for a in reading.actions if a.by), first)
    for action in reading.actions:
        actions.append(action.but(by=(doer := action.by or doer)))
    return reading.but(actions=tuple(actions))


def assess_pack(
    book: AnyRulebook, board: AnyBoard, draft: Draft, reading: Reading, dice: Mapping[str, int]
) -> tuple[AnyAssessment, str]:
    """Play each creature's turn while it stays with the pack. Also returns the last to move."""
    waiting, who = pack_of(board, draft.actor), draft.actor
    whole: AnyAssessment = Assessment(after=board)
    moved, is_skipped = [], False
    while True:
        waiting.remove(who)
        moved += [] if is_skipped else [who]
        own = Reading() if is_skipped else _share(reading, who)
        whole = _added(whole, _assessed(book, draft, whole.after, who, own, dice), who)
        step = book.advance(
            whole.after, Cause(kind="turn", who=who, key="skip" if is_skipped else draft.kind)
        )
        if step.board.turn not in waiting or not step.board.turn:
            return _remarked(whole, reading, moved), who
        whole = whole.but(after=step.board, outcomes=(*whole.outcomes, *step.notes))
        who, is_skipped = step.board.turn, step.skip


def _share(reading: Reading, who: str) -> Reading:
    return reading.pack.get(who, Reading()).but(
        text=reading.text,
        actions=tuple(action for action in reading.actions if action.by == who),
        misses=tuple(miss for miss in reading.misses if miss.action.by == who),
    )


def _assessed(
    book: AnyRulebook,
    draft: Draft,
    board: AnyBoard,
    who: str,
    own: Reading,
    dice: Mapping[str, int],
) -> AnyAssessment:
    """One answer serves all who name no target, and one press throws for all."""
    is_unaimed = not any(action.target for action in own.actions)
    shared = {key: v for key, v in draft.answers.items() if key == "target" and is_unaimed}
    part = book.assess(board, who, own, shared | theirs(who, draft.answers), theirs(who, dice))

    def asked(question: Question) -> Question:
        if question.key == "target" and is_unaimed:
            return question.but(prompt=say("pack_target"))
        return question.but(key=signed(who, question.key), prompt=f"{who}. {question.prompt}")

    throws = (
        t.but(key=signed(who, t.key), by_author=t.by_author and not draft.locked)
        for t in part.throws
    )
    return part.but(questions=tuple(map(asked, part.questions)), throws=tuple(throws))


def _added(whole: AnyAssessment, part: AnyAssessment, who: str) -> AnyAssessment:
    offers = (o.but(label=f"{o.label} ({who})", action=o.action.but(by=who)) for o in part.offers)
    return Assessment(
        lines=(*whole.lines, *(line.but(label=f"{who}: {line.label}") for line in part.lines)),
        budget=whole.budget + part.budget,
        warnings=(*whole.warnings, *(headed(who, warning) for warning in part.warnings)),
        questions=(*whole.questions, *part.questions),
        offers=(*whole.offers, *offers),
        throws=(*whole.throws, *part.throws),
        notes=_with_line(whole.notes, part.notes, who),
        outcomes=(*whole.outcomes, *_with_line((), part.outcomes, who)),
        after=part.after,
    )


def _with_line(lines: Sequence[Note], notes: Sequence[Note], who: str) -> tuple[Note, ...]:
    """A creature's notes as one line, which it shares with those who have the same."""
    text = " ".join(note.text if note.text.endswith(".") else f"{note.text}." for note in notes)
    if not text:
        return tuple(lines)
    ending = f". {text}"
    if not any(line.text.endswith(ending) for line in lines):
        return (*lines, headed(who, Note(text=text)))
    shared = f", {who}{ending}"
    return tuple(
        each.but(text=each.text.removesuffix(ending) + shared)
        if each.text.endswith(ending)
        else each
        for each in lines
    )


def _remarked(whole: AnyAssessment, reading: Reading, moved: Sequence[str]) -> AnyAssessment:
    doers = dict.fromkeys(action.by for action in reading.actions if action.by)
    idle, unable = (
        [name for name in moved if name not in doers],
        [n for n in doers if n not in moved],
    )
    armed = {action.by for action in reading.actions if action.kind in ATTACKS}
    peaceful = [name for name in moved if name not in armed]
    notes = [say.note("pack_idle", names=listed(idle))] if idle and doers else []
    if others := [name for name in peaceful if name not in idle]:
        notes.append(say.note("pack_peaceful", names=listed(others), n=len(others)))
    warnings = [say.warning("unable", "pack_unable", names=listed(unable))] if unable else []
    if words := ", ".join(f"«{word}»" for word in reading.strangers[:5]):
        warnings.append(say.warning("doer", "pack_strangers", words=words))
    return whole.but(
        notes=(*notes, *whole.notes),
        warnings=(*warnings, *whole.warnings),
        offers=(*whole.offers, *_blows(reading, peaceful if reading.text else ())),
    )


def _blows(reading: Reading, peaceful: Sequence[str]) -> Iterator[Offer]:
    """Creatures mostly attack, so one whose attack was not found is a tap away from it."""
    hinted = {m.action.by for m in reading.misses if m.is_open and m.action.kind in ATTACKS}
    for name in (each for each in peaceful if each not in hinted):
        label = f"+ {KINDS[Kind.STRIKE]} ({name})"
        yield Offer(label=label, action=Action(kind=Kind.STRIKE, by=name))

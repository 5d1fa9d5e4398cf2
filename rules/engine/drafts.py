"""What the buttons of a card do."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from models.action import MAX_ACTIONS, Action
from models.assessment import Question
from rules.dice import Request, canonical
from rules.engine import flow, resending
from rules.engine.card import Card
from rules.engine.changes import changes
from rules.engine.corrections import Correction
from rules.engine.events import Rolled
from rules.engine.journal import Confirmation, Entry
from rules.engine.roles import Right, may, require
from rules.engine.session import Session
from rules.engine.state import Draft, User
from rules.engine.words import say


def open_card(session: Session, revision: int) -> Card:
    """The card that a button was pressed on, unless the draft has changed or gone since."""
    draft = session.fight.draft
    if not draft:
        raise say.refusal("card_closed")
    if draft.revision != revision:
        raise say.refusal("card_changed")
    return session.card(draft)


def authorise(session: Session, user: User, draft: Draft, right: Right) -> None:
    if session.fight.dispute:
        require(session.fight, user, Right.RULE)
    require(session.fight, user, right, draft.actor)


def require_running(session: Session) -> None:
    if session.fight.pause:
        raise say.refusal("paused")
    if session.fight.dispute:
        raise say.refusal("disputed")


def confirm(session: Session, user: User, card: Card, *, forfeit: bool = False) -> None:
    fight = session.fight
    authorise(session, user, card.draft, Right.CONFIRM)
    if fight.pause:
        raise say.refusal("paused")
    if not (card.assessment.forfeit if forfeit else card.ready):
        raise say.refusal("not_ready")
    if card.digest != card.draft.shown:  # the program was upgraded under an open card
        session.show(card.draft)
        session.announce(say.note("card_recounted"))
        return
    settle_dispute(session, user, "dispute_upheld")
    how: Confirmation = "referee" if may(fight, user, Right.RULE) else "opponent"
    if card.draft.actor in fight.characters(user):
        how = "self"
    flow.record_turn(session, card, user.name, how, forfeit=forfeit)


def settle_dispute(session: Session, user: User, phrase: str) -> None:
    if session.fight.dispute:
        changed = _disputed_changes(session) if phrase != "dispute_overturned" else ""
        note = say.note("dispute_amended" if changed else phrase, by=user.name, changes=changed)
        session.append(Entry(kind="ruling", by=user.name, notes=(note,)), session.board)
        flow.end_dispute(session, note.text)


def _disputed_changes(session: Session) -> str:
    dispute, draft = session.fight.dispute, session.fight.draft
    if not dispute or not draft:
        return ""
    card, kinds = session.card(draft), session.book.kinds
    made = [
        str(each) for each in changes(draft.reading, draft.corrections, kinds, dispute.corrections)
    ]
    made += card.answered(besides=dispute.answers)
    if made and (total := card.assessment.total) != dispute.total:
        return f"{'; '.join(made)}. {say('dispute_total', was=dispute.total, now=total)}"
    return "; ".join(made)


def is_decisive(session: Session, card: Card) -> bool:
    """Recording it would put somebody out, which always takes a person's press."""
    after = flow.outcome(session, card).board
    pairs = zip(session.board.fighters, after.fighters, strict=True)
    return any(old.status != new.status and not new.standing for old, new in pairs)


def give_back(session: Session, user: User, card: Card) -> None:
    draft = card.draft
    authorise(session, user, draft, Right.CORRECT)
    settle_dispute(session, user, "dispute_overturned")
    note = say.note("returned", by=user.name, who=session.board.fighter(draft.actor))
    resending.keep(session.fight, draft.actor, draft.serial, draft.post, draft)
    flow.drop_draft(session, note.text)
    board = session.board
    if draft.actor not in session.fight.characters(user):  # the wait was not the author's fault
        board = session.stamped(board).but(opened_at=session.time)
    session.append(Entry(kind="ruling", actor=draft.actor, by=user.name, notes=(note,)), board)


def allow(session: Session, user: User, card: Card) -> None:
    authorise(session, user, card.draft, Right.ALLOW)
    if card.draft.refusal:
        raise say.refusal("not_ready")
    session.show(card.draft.but(allowed_by=user.name))


def authorise_change(session: Session, user: User, draft: Draft) -> None:
    authorise(session, user, draft, Right.CORRECT)
    if draft.refusal:
        raise say.refusal("not_ready")
    if draft.locked and not may(session.fight, user, Right.CONFIRM, draft.actor):
        raise say.refusal("locked")


def correct(session: Session, user: User, card: Card, *corrections: Correction) -> None:
    authorise_change(session, user, card.draft)
    draft = _corrected(card.draft, user, *corrections)
    if sum(action.count for action in session.card(draft).reading.actions) > MAX_ACTIONS:
        raise say.refusal("too_many_actions", n=MAX_ACTIONS)
    session.show(draft)


def _corrected(draft: Draft, user: User, *corrections: Correction) -> Draft:
    signed = (correction.but(by=user.name) for correction in corrections)
    return draft.but(corrections=(*draft.corrections, *signed), allowed_by="")


def reply(session: Session, user: User, card: Card, question: Question, value: str) -> None:
    if question.judge_only:
        authorise(session, user, card.draft, Right.CONFIRM)
    elif question in card.unanswered:  # one that the throw itself raised is open after the lock
        authorise(session, user, card.draft, Right.CORRECT)
    else:
        authorise_change(session, user, card.draft)
    draft = card.draft.but(answers={**card.draft.answers, question.key: value})
    blocks = {w for w in session.card(draft).assessment.warnings if w.blocks}
    if not blocks <= set(card.assessment.warnings):
        draft = draft.but(allowed_by="")
    session.show(draft)


def trim(session: Session, user: User, card: Card) -> None:
    """Drop the actions from the point where the budget ran out."""
    authorise_change(session, user, card.draft)
    for cuts in _ever_deeper_cuts(card):
        if not session.card(_corrected(card.draft, user, *cuts)).warns("over_budget"):
            return correct(session, user, card, *(cut.but(trims=True) for cut in cuts))
    raise say.refusal("not_ready")


def _ever_deeper_cuts(card: Card) -> Iterator[list[Correction]]:
    actions, assessment = card.reading.actions, card.assessment
    spent = accumulate(line.cost for line in assessment.lines)
    beyond = (
        line for line, n in zip(assessment.lines, spent, strict=True) if n > assessment.budget
    )
    anchors = [action.anchor for action in actions]
    culprit = next((line.action.anchor for line in beyond), None)
    first = anchors.index(culprit) if culprit in anchors else len(actions) - 1
    for place in range(first, -1, -1):
        tail = [Correction(op="remove", anchor=anchor) for anchor in anchors[place + 1 :]]
        for shorter in _ever_shorter(actions[place]):
            yield [*tail, shorter]


def _ever_shorter(action: Action) -> Iterator[Correction]:
    for count in range(action.count - 1, 0, -1):
        yield Correction(op="change", anchor=action.anchor, changes={"count": count})
    for steps in range(min((action.steps or 1) - 1, MAX_ACTIONS), 0, -1):
        yield Correction(op="change", anchor=action.anchor, changes={"count": 1, "steps": steps})
    yield Correction(op="remove", anchor=action.anchor)


def throw(session: Session, user: User, card: Card, comment: str = "") -> None:
    require(session.fight, user, Right.THROW, card.draft.actor)
    require_running(session)
    if not card.throw:
        raise say.refusal("not_ready")
    request = Request(canonical(card.throw.expression).expression, comment or card.throw.comment)
    session.roll(request, user.name, (card.draft, card.throw.key))
    session.show(card.draft.but(locked=True))


def roll(session: Session, user: User, asked: Sequence[Request]) -> None:
    """/roll: the throw that the author's open draft is waiting for, or else plain dice."""
    draft = session.fight.draft
    (expression, comment), *more = asked
    card = session.card(draft) if draft and draft.actor in session.fight.characters(user) else None
    wanted = card.throw if card and not session.fight.frozen else None
    if card and wanted and not more and expression in ("", canonical(wanted.expression)[0]):
        throw(session, user, card, comment)
        bound = [roll for roll in session.rolls if roll.key.endswith(wanted.key)]
        session.events.append(Rolled((bound[0],)))
        return
    remark = ""
    if card and (card.assessment.throws or session.dice_of(card.draft)):
        remark = say("roll_unbound" if card.assessment.throws else "roll_spare")
    elif not draft and session.board.turn in session.fight.characters(user):
        remark = session.book.wording.early_roll
    session.events.append(Rolled(tuple(session.roll(each, user.name) for each in asked), remark))

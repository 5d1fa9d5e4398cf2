"""What the buttons of a card do."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from models.action import MAX_ACTIONS, Action
from models.assessment import Question
from rules.dice import Request, canonical
from rules.engine import agreement, flow, resending, silence
from rules.engine.card import Card
from rules.engine.changes import changes
from rules.engine.corrections import Correction
from rules.engine.events import Called, Rolled
from rules.engine.journal import Confirmation, Entry
from rules.engine.packs import whose
from rules.engine.roles import Right, confirmers, may, require
from rules.engine.session import Session
from rules.engine.state import Draft, Proposal, User, Version
from rules.engine.words import say

_MOST_RETURNS = 2  # by opponents on one turn, of posts that break no rule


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
    fight, draft = session.fight, card.draft
    stands_in = silence.stands_in(session, user)
    if not stands_in:
        if draft.approved and not fight.dispute and may(fight, user, Right.JUDGE, draft.actor):
            raise say.refusal("author_awaited")
        authorise(session, user, draft, Right.CONFIRM)
    if fight.pause:
        raise say.refusal("paused")
    if stands_in and draft.countered and not draft.approved and draft.own_version:
        return _restore(session, draft, draft.own_version)
    if not (card.assessment.forfeit if forfeit else card.ready):
        raise say.refusal("not_ready")
    if card.digest != card.draft.shown:  # the program was upgraded under an open card
        session.show(card.draft)
        session.announce(say.note("card_recounted"))
        return
    how = "silence" if stands_in else _confirmation(session, user, draft)
    if how == "opponent" and draft.countered and not draft.approved:
        return _ask_the_author(session, draft)
    settle_dispute(session, user, "dispute_upheld")
    flow.record_turn(session, card, user.name, how, forfeit=forfeit)


def _restore(session: Session, draft: Draft, version: Version) -> None:
    """An opponent who changed a post and fell silent has not had the last word."""
    restored = draft.but(corrections=version.corrections, answers=version.answers)
    session.show(restored.but(countered=False, own_version=None))
    session.announce(say.note("own_version_restored"))


def _confirmation(session: Session, user: User, draft: Draft) -> Confirmation:
    if not may(session.fight, user, Right.RULE):
        return "opponent"
    return "self" if draft.actor in session.fight.characters(user) else "referee"


def _ask_the_author(session: Session, draft: Draft) -> None:
    """An opponent who could both change a post and accept it would write it themselves."""
    session.show(session.changed(draft).but(approved=True))
    author = confirmers(session.fight, draft.actor)
    session.events.append(Called(tuple(author), say("countered")))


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
    fight, draft = session.fight, card.draft
    authorise(session, user, draft, Right.CORRECT)
    text = say("propose_return", by=user.name, who=session.board.fighter(draft.actor))
    proposal = Proposal(motion="return", by=user, draft=draft.id, text=text)
    is_opponent = draft.actor not in fight.characters(user) and not may(fight, user, Right.RULE)
    is_whim = is_opponent and not card.blocked
    is_spent = fight.wait.returns >= _MOST_RETURNS or bool(session.dice_of(draft))
    if _stands(session, draft, proposal, insists=is_whim and is_spent):
        return
    fight.wait = fight.wait.but(returns=fight.wait.returns + is_whim)
    settle_dispute(session, user, "dispute_overturned")
    hand_back(session, user.name, draft, anew=draft.actor not in fight.characters(user))


def _stands(session: Session, draft: Draft, proposal: Proposal, *, insists: bool = False) -> bool:
    """Once thrown, a deed yields only to a ruling or an agreement, which this then asks for."""
    if not (draft.locked or insists) or may(session.fight, proposal.by, Right.RULE):
        return False
    if session.fight.referee:
        raise say.refusal("locked")
    return not agreement.granted(session, proposal)


def hand_back(session: Session, by: str, draft: Draft, *, anew: bool) -> None:
    """`anew`: the wait was not the author's fault, so their time starts again."""
    note = say.note("returned", by=by, whose=whose(session.board, draft.actor))
    if not draft.countered:
        resending.keep(session.fight, draft.actor, draft.serial, draft.post, draft)
    flow.drop_draft(session, note.text)
    board = session.board
    if anew:
        board = session.stamped(board).but(opened_at=session.time)
        session.wait_anew()
    session.append(Entry(kind="ruling", actor=draft.actor, by=by, notes=(note,)), board)


def allow(session: Session, user: User, card: Card) -> None:
    authorise(session, user, card.draft, Right.ALLOW)
    if card.draft.refusal:
        raise say.refusal("not_ready")
    session.wait_anew()
    session.show(session.changed(card.draft).but(allowed_by=user.name))


def authorise_change(session: Session, user: User, draft: Draft) -> None:
    authorise(session, user, draft, Right.CORRECT)
    if draft.refusal:
        raise say.refusal("not_ready")


def correct(session: Session, user: User, card: Card, *corrections: Correction) -> None:
    draft = card.draft
    authorise_change(session, user, draft)
    signed = tuple(correction.but(by=user.name) for correction in corrections)
    corrected = _corrected(draft, *signed)
    if sum(action.count for action in session.card(corrected).reading.actions) > MAX_ACTIONS:
        raise say.refusal("too_many_actions", n=MAX_ACTIONS)
    made = changes(draft.reading, corrected.corrections, session.book.kinds, len(draft.corrections))
    proposal = _revision(user, draft, "; ".join(map(str, made))).but(corrections=signed)
    if not _stands(session, draft, proposal):
        is_own = draft.actor in session.fight.characters(user)
        known_die = draft.known_die or (is_own and bool(session.dice_of(draft)))
        revise(session, _touched(session, user, draft).but(known_die=known_die), signed, {})


def _revision(user: User, draft: Draft, change: str) -> Proposal:
    text = say("propose_revise", by=user.name, change=change or say("a_detail"))
    return Proposal(motion="revise", by=user, draft=draft.id, text=text)


def _corrected(draft: Draft, *corrections: Correction) -> Draft:
    return draft.but(corrections=(*draft.corrections, *corrections))


def _touched(session: Session, user: User, draft: Draft) -> Draft:
    """Whoever changes a post last is taken to agree with all of it."""
    fight = session.fight
    if draft.actor in fight.characters(user):
        return draft.but(countered=False, own_version=None)
    session.wait_anew()
    if may(fight, user, Right.RULE):
        return draft.but(countered=False, own_version=None)
    own = draft.own_version if draft.countered else None
    version = own or Version(corrections=draft.corrections, answers=draft.answers)
    return draft.but(countered=True, own_version=version)


def revise(
    session: Session, draft: Draft, corrections: Sequence[Correction], answers: Mapping[str, str]
) -> None:
    """The referee's leave covers neither other actions nor a new breach."""
    before = session.card(draft).assessment.warnings
    draft = _corrected(draft, *corrections).but(answers={**draft.answers, **answers})
    if corrections or any(
        w.blocks and w not in before for w in session.card(draft).assessment.warnings
    ):
        draft = draft.but(allowed_by="")
    # An opponent's own change buys them no more time to answer.
    keeps_waiting = draft.countered and not draft.approved
    session.show(draft if keeps_waiting else session.changed(draft))


def reply(session: Session, user: User, card: Card, question: Question, value: str) -> None:
    """An open question may be answered after the throw, which may itself have raised it."""
    draft, answers, is_open = card.draft, {question.key: value}, question in card.unanswered
    if is_open and silence.stands_in(session, user):  # the silence goes on
        session.show(draft.but(answers={**draft.answers, **answers}))
        return
    authorise(session, user, draft, Right.JUDGE if question.judge_only else Right.CORRECT)
    if is_open and question.judge_only:
        return revise(session, draft, (), answers)
    label = next(option.label for option in question.options if option.value == value)
    proposal = _revision(user, draft, f"{question.prompt} — {label}").but(answers=answers)
    if is_open or not _stands(session, draft, proposal):
        revise(session, _touched(session, user, draft), (), answers)


def trim(session: Session, user: User, card: Card) -> None:
    """Drop the actions from the point where the budget ran out."""
    authorise_change(session, user, card.draft)
    for cuts in _ever_deeper_cuts(card):
        if not session.card(_corrected(card.draft, *cuts)).warns("over_budget"):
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
    session.show(session.changed(card.draft).but(locked=True, countered=False))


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

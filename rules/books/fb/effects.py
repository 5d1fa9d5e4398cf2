"""Settling what an item or a spell will do: by the post, the sheet or a button (F6)."""

from collections.abc import Sequence

from models.action import Action, Kind
from models.note import Refusal
from rules.books.fb import declarations, written
from rules.books.fb.catalogue import Sort
from rules.books.fb.state import BLAST, BY_THE_DIE, COMMON, Declaration, Item
from rules.books.fb.turn import ForumTurn
from rules.books.fb.words import is_a, say


def helps(declared: Declaration) -> bool:
    return not declared.hurts and all(trait.boon for trait in declared.traits)


def chosen(turn: ForumTurn, action: Action, item: Item, sort: Sort) -> Declaration | None:
    """By the post, else by the sheet, else by a button. None while the card asks."""
    agreed = item.declared or (BLAST if sort == "blast" and item.tier > COMMON else None)
    if agreed and agreed.blast:
        return agreed
    drunk = action.kind == Kind.ITEM and is_a("drink", item.name)
    own_side = drunk or sort == "boon" or action.target in turn.board.friends(turn.actor)
    borne, fault = [modifier.name for modifier in turn.own.modifiers], None
    try:
        stated = written.read(turn.reading.text, action, item, borne, turn.rules)
    except Refusal as refusal:
        stated, fault = None, refusal.note
    said = [_as_boons(each) if own_side else each for each in (stated, agreed) if each]
    if agreed and not (stated or fault):
        return said[0]
    if fault and fault.code:
        turn.warnings.append(fault)
    choices = [*said, *_choices(turn, action, item, sort, own_side)]
    usual = None if fault or (sort == "effect" and not said) else choices[0]
    declared = _picked(turn, action, item, choices, usual, stated)
    if fault and not (declared or fault.code):
        turn.warn("sheet", "written_refused", why=fault.text)
    return declared


def _as_boons(declared: Declaration) -> Declaration:
    boons = tuple(trait.but(boon=True) for trait in declared.traits)
    return declared if declared.hurts else declared.but(traits=boons, binds=False)


def _choices(
    turn: ForumTurn, action: Action, item: Item, sort: Sort, own_side: bool
) -> list[Declaration]:
    """Only those that suit the way it is used, so that the card stays short."""
    every = declarations.choices(item.tier, turn.rules, binds=is_a("rope", item.name))
    boons = [each for each in every if helps(each)]
    banes = [each for each in every if each not in boons and not (each.blast and sort == "effect")]
    if own_side:
        return boons or [BY_THE_DIE]
    return banes if action.target or action.kind == Kind.THROW else [*banes, *boons[:1]]


def _picked(
    turn: ForumTurn,
    action: Action,
    item: Item,
    choices: Sequence[Declaration],
    usual: Declaration | None,
    stated: Declaration | None,
) -> Declaration | None:
    offered = {declarations.describe(each): each for each in choices}
    # An effect that is written in later outranks the button pressed before it.
    key = f"effect:{action.anchor}{declarations.describe(stated) if stated else ''}"
    prompt = say("which_effect", name=item.title)
    default = declarations.describe(usual) if usual else None
    chosen = turn.ask(key, prompt, offered.keys(), default=default, on_card=not stated)
    if chosen and not turn.is_thrown:
        turn.remark("declared_in_post" if stated else "declared_by_buttons", what=chosen)
    return offered.get(chosen or "")

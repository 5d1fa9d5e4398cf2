"""What a post's author puts away or picks up, beside the deeds that the reader finds."""

from collections.abc import Iterator

from models.action import Action
from models.board import F, T
from models.reading import Reading, Sighting
from rules.kit import watched
from rules.kit.ruleset import R
from rules.kit.turn import Turn
from rules.kit.words import say


def lettings_go(reading: Reading) -> Iterator[Sighting]:
    """«Роняю пистолет», «нож выпал»; not «бросаю нож в неё», which is a deed."""
    for each in watched.seen(reading, "weapon"):
        is_told = each.doer and not (each.preposition or each.instrumental)
        verbs = "letting_go" if each.doer == "author" else "slipping"
        if is_told and watched.goes_with(each, verbs) and not watched.described(reading, each):
            yield each


def in_order(reading: Reading) -> Iterator[Action | Sighting]:
    """The actions, with each letting go in its place among them."""
    left = list(lettings_go(reading))
    for action in reading.actions:
        while left and left[0].start < action.start:
            yield left.pop(0)
        yield action
    yield from left


def lets_go(turn: Turn[R, F, T], name: str) -> bool:
    """The card says so, and one button takes it back."""
    labels = say.labels("option_", "let_go", "kept")
    prompt = say("which_hand", name=name)
    if turn.ask(f"hand:{name}", prompt, labels, default="let_go", on_card=True) == "kept":
        return False
    turn.outcomes.append(say.note("let_go", name=name))
    return True


def improvised(turn: Turn[R, F, T], action: Action) -> str | None:
    """The thing of «бью стулом» or «обрушиваю на неё стул». Of a strange word, the card asks."""
    reading = turn.reading
    # The verb itself may look like a weapon: «бью» shares a lemma with «бита».
    is_armed = any(s.start != action.start for s in watched.said_of(reading, action, "weapon"))
    if is_armed or watched.said_of(reading, action, "unarmed"):
        return None
    known = [s for s in watched.said_near(reading, action, "improvised") if s.instrumental]
    has_weapon = action.weapon or action.means == "blade"  # «рассекаю шлем»
    objects = watched.said_of(reading, action, "improvised")
    known += (each for each in objects if not has_weapon or watched.goes_with(each, "wielding"))
    if known:
        return known[0].phrase
    for word in watched.said_of(reading, action, "tool")[:1]:
        labels = {"thing": say("option_thing", name=word.phrase), "manner": say("option_manner")}
        if turn.ask(f"tool:{action.anchor}", say("which_tool", text=word.quote), labels) == "thing":
            return word.phrase
    return None

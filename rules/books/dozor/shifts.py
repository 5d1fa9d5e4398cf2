"""Changing layer of the Twilight, and changing form. Each returns its price and its name."""

from models.action import Action
from rules.books.dozor import cues
from rules.books.dozor.ruleset import DEEPEST
from rules.books.dozor.state import Nature
from rules.books.dozor.turn import DozorTurn
from rules.books.dozor.words import say
from rules.kit.typed import mentions

_BEASTS = ("зверь", "звериный", "волк", "волчица", "медведь", "медведица", "тигр", "тигрица")


def change_layer(turn: DozorTurn, action: Action) -> tuple[float, str]:
    own, prices = turn.own, turn.rules.prices
    nearest = own.layer + (-1 if action.direction == "outward" else 1)
    layer = min(max(nearest if action.layer is None else action.layer, 0), DEEPEST)
    reach = turn.rules.twilight.reach[own.level - 1]
    if turn.has_sheet and layer > max(reach, own.layer):
        turn.warn("forbidden", "too_deep", level=own.level, reach=reach, layer=layer)
    if turn.has_sheet and layer == own.layer:
        turn.remark("same_layer" if layer else "not_in_twilight", layer=layer)
    turn.change(layer=layer)
    pairs, single = divmod(max(1, abs(layer - own.layer)), 2)
    price = pairs * min(prices.twilight_double, 2 * prices.twilight) + single * prices.twilight
    return price, say("line_layer" if layer else "line_surface", layer=layer)


def change_form(turn: DozorTurn, action: Action) -> tuple[float, str]:
    own, prices = turn.own, turn.rules.prices
    shape: Nature = own.nature
    if shape == "human":
        shape = (
            "vampire"
            if own.form == "vampire" or turn.reading.heard(cues.VAMPIRE_FORM.name)
            else "beast"
        )
    stays_beast = own.form == "beast" and mentions(action.quote, _BEASTS)
    back = action.direction == "outward" or (own.form != "human" and not stays_beast)
    form: Nature = "human" if back else shape
    if turn.has_sheet and own.nature == own.form == "human":
        turn.warn("forbidden", "cannot_change", race=own.race)
    elif form == "vampire" and mentions(action.quote, _BEASTS):
        turn.warn("forbidden", "no_beast")
    turn.change(form=form)
    price = prices.transform_vampire if shape == "vampire" else prices.transform
    return price, say(f"line_{form}")

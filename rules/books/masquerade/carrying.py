"""What lasts between the fights of a campaign: hits, blood and what is left in each clip."""

from rules.books.masquerade.state import Own, Weapon
from rules.books.masquerade.words import say
from rules.kit.baggage import Supplies, Wear
from rules.kit.phrases import fold

_BLOOD = say("carried_blood")


def _clip(gun: Weapon) -> str:
    return say("carried_clip", name=fold(gun.name))


def supplies(own: Own) -> Supplies:
    clips = {_clip(gun): gun.ammo for gun in own.weapons if gun.clip}
    return Supplies(own.max_hits, {_BLOOD: own.blood, **clips})


def worn(own: Own, wear: Wear) -> Own:
    weapons = (w.but(ammo=min(w.clip, int(wear.pools.get(_clip(w), w.ammo)))) for w in own.weapons)
    return own.but(
        hits=max(0, own.max_hits - int(wear.damage)),
        blood=int(wear.pools.get(_BLOOD, own.blood)),
        weapons=tuple(weapons),
    )


def armed(own: Own, weapon: Weapon) -> Own:
    """A weapon goes by its name, so a gift takes the place of its namesake."""
    others = (each for each in own.weapons if fold(each.name) != fold(weapon.name))
    return own.but(weapons=(*others, weapon))

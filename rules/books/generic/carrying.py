"""What lasts between the fights of a campaign: the pools. Uses are counted by the fight."""

from rules.books.generic.state import Own
from rules.kit.baggage import Supplies, Wear


def supplies(own: Own) -> Supplies:
    return Supplies(own.health, own.pools)


def worn(own: Own, wear: Wear) -> Own:
    """A pool that is carried in does not start anew by its formula."""
    left = {name: min(n, own.sizes[name]) for name, n in wear.pools.items() if name in own.sizes}
    derived = tuple(figure for figure in own.derived if figure not in {f"start:{n}" for n in left})
    return own.but(pools=own.pools | left, derived=derived)

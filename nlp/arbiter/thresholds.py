"""Every cut-off on a probability. They are set on `training/corpus/spare/`."""

NOTICED = 0.01  # below it, a word is plainly no action
NEAR_MISS = 0.1  # a word that is not counted is listed, one tap away
TAKEN = 0.45  # a word is counted
DOUBTFUL = 0.85  # below it, a counted action is marked
SWAP = 0.06  # another kind for a counted action is offered
SURE = 0.85  # below it, for all of a post's decisions together, the post is marked for review
TERSE = 0.65  # the belief in a verbless deed that the tagger has missed
PLAIN = 0.12  # above it, the rules' action in a plain sentence stands as certain

RULED_ZONE = 12.0  # the tagger's chance for the zone that the rules found counts this many times
NEARBY_ZONE = 2.0  # and for another that a word nearby names; for no zone, once
COUNTED = 0.5  # a count that the rules did not find
MEANS = 0.5  # blunt or blade, where no weapon is named
ARMED = 0.75  # a blow is made with the weapon at hand, or with none
WOUND = 0.4  # for all of a sentence
ANOTHER_WOUND = 0.5  # for a clause beside its likeliest
GODMOD = 0.45

RIVAL = 0.002  # a reading this much less likely than the best is not tried against a tally
LISTED = 6.0  # a reading is this much likelier for each deed on which it agrees with a tally's list

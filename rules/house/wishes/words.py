from rules.kit.phrases import Phrases

say = Phrases(__package__)

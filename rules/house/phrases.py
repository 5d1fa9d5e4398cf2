from rules.engine.phrases import Phrases, bundled

WORDING = bundled("rules.house", "wording.toml")
say = Phrases(WORDING["phrases"])

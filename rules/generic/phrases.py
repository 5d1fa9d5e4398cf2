from rules.engine.phrases import Phrases, bundled

say = Phrases(bundled("rules.generic", "wording.toml")["phrases"])

from rules.engine.phrases import Phrases, bundled

say = Phrases(bundled("rules.masquerade", "wording.toml")["phrases"])

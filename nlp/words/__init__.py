"""Single words: their spelling, grammar and inflection."""

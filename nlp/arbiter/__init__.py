"""Turns the tagger's probabilities into actions, and says how sure they are."""

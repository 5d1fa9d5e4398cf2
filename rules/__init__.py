"""Prices and resolves turns. Pure: no clock, network or randomness of its own."""

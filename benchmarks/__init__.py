"""Measurements of the real process. docs/figures.md has the commands and the results."""

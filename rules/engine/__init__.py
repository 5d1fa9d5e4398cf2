"""What every fight shares: drafts, corrections, roles, turn order and durations."""

"""What every fight shares: drafts, corrections, roles, agreements and undo."""

"""What a rulebook is built from. It knows nothing of drafts, users or storage."""

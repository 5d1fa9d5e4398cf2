"""One folder for each rulebook."""

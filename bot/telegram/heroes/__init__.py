"""Heroes outside a fight, and on their way into one and out of it."""

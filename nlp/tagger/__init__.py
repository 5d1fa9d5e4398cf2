"""The learned half of the reader: a small network that weighs what the rules found."""

"""The steps of reading. Each takes a `Post` and adds what it knows."""

"""SQLite. Reads are coroutines; writes are statements, which a caller commits together."""

"""The long-running process: where updates come from, and what an operator sees."""

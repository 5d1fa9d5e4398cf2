class Failure(Exception):
    """Ends the program with one line that names the cause, and no traceback."""

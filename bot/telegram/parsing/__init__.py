"""What people type after a command, as values. Nothing here knows the chat."""

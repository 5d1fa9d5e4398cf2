"""The vocabulary that reading, rules and the bot share, as frozen types."""

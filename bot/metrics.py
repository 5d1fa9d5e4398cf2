"""What the operator can count. No label ever names a chat or a user."""

from prometheus_client import Counter, Gauge, Histogram

UPDATES = Counter("sekundant_updates", "Updates, by what became of them.", ["outcome"])
UPDATE_SECONDS = Histogram("sekundant_update_seconds", "Time to handle and store one update.")
MESSAGES = Counter("sekundant_messages", "Attempts to send or edit a message.", ["outcome"])
CARDS_ACCEPTED = Counter("sekundant_cards_accepted", "Posts recorded as turns.")
CARDS_UNCHANGED = Counter(
    "sekundant_cards_accepted_unchanged", "Posts recorded with their actions as they were read."
)
CHARACTERS_READ = Counter("sekundant_characters_read", "Text given to the built-in reader.")
READER_CALLS = Counter("sekundant_reader_calls", "Calls to the second reader.", ["outcome"])
READER_SKIPS = Counter("sekundant_reader_skips", "Posts that were not sent to it.", ["cause"])
READER_SECONDS = Histogram(
    "sekundant_reader_seconds", "Time of one call.", buckets=(0.5, 1, 2, 4, 8, 15, 30, 60, 120)
)
READER_TOKENS = Counter("sekundant_reader_tokens", "Tokens, as its server counts them.", ["part"])
READER_AGREEMENT = Counter(
    "sekundant_reader_agreement", "Its answers, against the built-in reader's.", ["readers"]
)
WAITING_UPDATES = Gauge("sekundant_inbox_waiting", "Updates stored and not yet handled.")
WAITING_MESSAGES = Gauge("sekundant_outbox_waiting", "Messages not yet delivered.")
LIVE_FIGHTS = Gauge("sekundant_live_fights", "Fights that are open.")
HEALTHY = Gauge("sekundant_healthy", "1 while /health answers 200.")

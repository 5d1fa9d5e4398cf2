"""Update → inbox → handler → one transaction → outbox → Telegram."""

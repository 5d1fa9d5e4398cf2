from dataclasses import dataclass, field

AT_ONCE = 4  # calls, when a file of posts is read


@dataclass(frozen=True)
class ReaderConfig:
    url: str = field(repr=False)
    model: str
    key: str | None = field(default=None, repr=False)
    timeout: float = 30
    daily_calls: int | None = None  # for each chat

"""Text files as editors save them."""

import re

import chardet

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1251")


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1251. `ValueError` if it is not text."""
    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=ENCODINGS, no_match_encoding="utf-8"
    )
    try:
        return re.sub(r"\r\n?", "\n", data.decode(found["encoding"] or "")).rstrip("\x1a")
    except (LookupError, UnicodeDecodeError):
        raise ValueError("not text in UTF-8, UTF-16 or Windows-1251") from None

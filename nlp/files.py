"""Text files as editors save them."""

import codecs
import re

CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # begins with the UTF-16 mark, so it goes first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1251. `ValueError` if it is not text."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not CONTROL.search(text):
            return re.sub(r"\r\n?", "\n", text).rstrip("\x1a")
    raise ValueError("not text in UTF-8, UTF-16 or Windows-1251")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return (encoding,)
    if _are_high_bytes(data[1::2]):
        return ("utf-16-le",)
    if _are_high_bytes(data[::2]):
        return ("utf-16-be",)
    return ("utf-8",) if _is_damaged_utf8(data) else ("utf-8", "cp1251")


def _are_high_bytes(half: bytes) -> bool:
    """In UTF-16, every other byte of Latin text is 0 and of Cyrillic text 4."""
    return half.count(0) + half.count(4) > 0.6 * len(half)


def _is_damaged_utf8(data: bytes) -> bool:
    """Windows-1251 would accept such a file, and turn it into nonsense."""
    return len(re.findall(rb"[\xd0\xd1][\x80-\xbf]", data)) > len(data) / 5

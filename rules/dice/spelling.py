"""The signs and words that people write for arithmetic, brought to plain ones."""

import re

NUMBER_WORDS = ("один", "два", "три", "четыре", "пять", "шесть", "семь", "восемь", "девять")
DIE = r"(?:\d+|(?<![^\W\d_]))[dдк](?:\d+|%|[fф](?![^\W\d_]))"  # «2к6», «d%», «4dF»

_SIGNS = str.maketrans(
    {chr(0xFEE0 + code): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
    | dict.fromkeys("−–—‐‑‒―➖", "-")
    | dict.fromkeys("×✕✖∗·⋅", "*")
    | dict.fromkeys("÷➗∕", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0f\xad`", "")
    | {"➕": "+", "≥": ">=", "≤": "<=", "⩾": ">=", "⩽": "<=", "≠": "!="}
)
_BEST, _WORST = (
    r"(?:(?:наи)?(?:лучш|высш)|наибольш|highest|best)\w*",
    r"(?:(?:наи)?(?:худш|низш)|наименьш|lowest|worst)\w*",
)
_KEEP, _DROP = r"(?:остав\w+|бер\w+|взять|keep)", r"(?:без|отброс\w+|убр\w+|убери|кроме|drop)"
_BEFORE_NUMBER = r"\s*(?=\d)"

# In order. Each is a pattern and what it becomes.
_RESPELLINGS = (
    (r"\[\[(.*?)\]\]", r"\1"),
    (r"\[([-+*/\d\s]*[-+*/][-+*/\d\s]*)\]|\(\s*([-+*/x][-+*/\d\s]+)\)", r" \1\2"),
    (rf"\[([-+*/\d\s]*{DIE}[-+*/\d\s]*)\]", r" \1"),
    (r"^(?:кинь|кидаю|брось|бросаю|roll)\s+", ""),
    (r"^(\d*)в(?=\d+\b)", r"\1d"),  # the same key in the Russian layout
    (r"^(\d+) (?:кубик|куб|кост|дайс)\w* (?:по |на )?(?=[dдк]\d)", r"\1"),
    (r"^(\d*)\s*([dдк])\s*(?=[\d%])", r"\1\2"),
    (r"(?<=[-+*(])\s*(\d+) ([dд]) (?=\d)", r"\1\2"),
    (r"\b(?:плюс|plus)(?![^\W\d_])", "+"),
    (r"\b(?:минус|minus)(?![^\W\d_])", "-"),
    (rf"\b(?:бонус(?:ом)?|мод(?:ификатор(?:ом)?)?|прибав\w+|bonus|mod):?{_BEFORE_NUMBER}", "+"),
    (rf"\b(?:штраф(?:ом)?|вычесть|отнять|penalty):?{_BEFORE_NUMBER}", "-"),
    (r"\bсо?\s+(?=[-+])", ""),
    (r"\b(?:умнож\w+(?:\s+на)?|times(?=\s*\d))", "*"),
    (r"\b(?:раз|по)?дел(?:ить|и|[её]нн\w+)\s+на\b", "/"),
    (rf"\s(?:(?:больше|более) или равно|не (?:меньше|менее|ниже)){_BEFORE_NUMBER}", " >="),
    (rf"\s(?:(?:меньше|менее) или равно|не (?:больше|более|выше)){_BEFORE_NUMBER}", " <="),
    (rf"\s(?:больше|выше){_BEFORE_NUMBER}", " >"),
    (rf"\s(?:меньше|ниже){_BEFORE_NUMBER}", " <"),
    (r"=>|>\s+=", ">="),
    (r"=<|<\s+=", "<="),
    (rf"\s{_DROP}\s+(\d*)\s*{_WORST}\s*(\d*)", r" dl\1\2 "),
    (rf"\s{_DROP}\s+(\d*)\s*{_BEST}\s*(\d*)", r" dh\1\2 "),
    (rf"\s(?:{_KEEP}\s+)?(\d*)\s*\b{_BEST}\s*(\d+|$|(?=[-+]))", r" kh\1\2 "),
    (rf"\s(?:{_KEEP}\s+)?(\d*)\s*\b{_WORST}\s*(\d+|$|(?=[-+]))", r" kl\1\2 "),
    (rf"\s(?:{_KEEP}\s+)?(\d+)\s+{_BEST}", r" kh\1 "),
    (rf"\s(?:{_KEEP}\s+)?(\d+)\s+{_WORST}", r" kl\1 "),
    (rf"\s{_KEEP}\s+(\d+)\b", r" kh\1 "),
    (r"\bдважды\b", "2 раза"),
    (r"\bтрижды\b", "3 раза"),
)
_COMPILED = tuple((re.compile(pattern, re.IGNORECASE), plain) for pattern, plain in _RESPELLINGS)
_PUNCTUATING_DASH = re.compile(r"\s[–—]\s+(?=[^\W\d_]{2})")
_COUNTED_WORD = re.compile(
    rf"(?:(?<=плюс )|(?<=минус )|(?<=\+)|(?<=\+ ))({'|'.join(NUMBER_WORDS)})\b"
    rf"|\b({'|'.join(NUMBER_WORDS)})(?= (?:раз|куб|кост|дайс|[dдк]\d|{_BEST}|{_WORST}))",
    re.IGNORECASE,
)


def plain_signs(text: str) -> str:
    return _PUNCTUATING_DASH.sub(" : ", text).translate(_SIGNS)


def respelled(text: str) -> str:
    text = " ".join(text.split())
    text = _COUNTED_WORD.sub(lambda word: str(NUMBER_WORDS.index(word[0].lower()) + 1), text)
    for pattern, plain in _COMPILED:
        text = pattern.sub(plain, text)
    return text.strip()

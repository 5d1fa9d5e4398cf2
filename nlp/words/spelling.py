"""One spelling for a word, however it was typed."""

import re
import unicodedata

CYRILLIC = re.compile("[а-яё]", re.IGNORECASE)
LOOK_ALIKES = str.maketrans("AaBCcEeHKkMOoPpTXxYyËëu", "АаВСсЕеНКкМОоРрТХхУуЕеи")
ONLY_LOOK_ALIKES = re.compile("[AaBCcEeHKkMOoPpTXxYy]+")
STRETCH = re.compile(r"([^\W\d])\1{2,}")
HYPHENED_STRETCH = re.compile(r"([^\W\d])(?:-\1)+-\1|([аеиоуыэюя])-\2(?=[^\W\d]?$)")
SOUNDS = str.maketrans("ояеэыйзбгджщвю", "аиииииспктшшфу", "ьъ-")


def plain(word: str) -> str:
    """Lower case, е for ё, Cyrillic for Latin look-alikes, no accents, no stretched letters."""
    word = unicodedata.normalize("NFKC", word)
    if not word.isalnum():
        word = "".join(c for c in word if unicodedata.category(c) not in ("Mn", "Cf"))
        word = word.replace("‐", "-")
    if CYRILLIC.search(word) or ONLY_LOOK_ALIKES.fullmatch(word):
        word = word.translate(LOOK_ALIKES)
    word = word.lower().replace("ё", "е")
    word = HYPHENED_STRETCH.sub(lambda found: found[1] or found[2], word)
    return STRETCH.sub(r"\1", word)


def sound(word: str) -> str:
    """A key shared by the spellings that sound alike: «стриляю» and «стреляю»."""
    return re.sub(r"(.)\1+", r"\1", word.translate(SOUNDS))


def deletions(word: str) -> set[str]:
    return {word[:i] + word[i + 1 :] for i in range(len(word))}


def one_slip_apart(first: str, second: str) -> bool:
    """A letter is missing, added, wrong or out of place."""
    if abs(len(first) - len(second)) > 1:
        return False
    return not (deletions(first) | {first}).isdisjoint(deletions(second) | {second})

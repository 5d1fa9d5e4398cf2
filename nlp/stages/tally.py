"""Finds the author's own sum, and sets it aside so that it is never priced."""

import re
from dataclasses import dataclass
from itertools import groupby

from models.reading import Tally
from nlp.details.numbers import is_figure
from nlp.details.sums import PRICE, Figures, price_of, shape_of
from nlp.post import Post, Token, Voice

# «бью (3)», «[4 ОД]»
MARK = re.compile(r"[(\[] ?[-−]?\d{1,2}(?:[.,]5)? ?(?P<unit>од|оч\w*)?\.? ?[)\]]", re.IGNORECASE)
PIECE = re.compile(rf"(?:{MARK.pattern}|\d\.5|(?!//)[^\n.!?…()\[\]])+", re.IGNORECASE)
LONGEST = 120  # tokens
LARGEST = 60  # a greater figure is a roll or a distance
SHORTEST_PROSE = 40  # characters before a figure that stands alone
# Shapes, as `nlp.details.sums` writes them, that are a sum wherever they stand…
STATED = r"N\+N|=N|→N$|S[s:—,]*(N|n(?!w))|S:?[ew]+[:—]?[Nn]|P[s:—]+[Nn]|(^|[,:—S])[Nn]P(?![wxv])"
# …and those that are one only on the last line of a post.
BARE = r"[sL][:—]?[Nn](?!w)|^[Nn]/[Nn](?!w)|N,N|^/*[Nn](,|$|w?L)|[ew],[ew].*[,:—][Nn]$"


@dataclass(frozen=True)
class Piece:
    """A sentence, a line, or what stands in brackets."""

    tokens: list[Token]
    shape: str

    @property
    def is_reckoning(self) -> bool:
        """More figures and names of deeds than prose."""
        figures = len(re.findall("[Nn]", self.shape))
        if not figures:
            return bool(
                re.fullmatch(r"(.*[SP]:)?[ew](,[ew]){1,6}|[SP]:", self.shape) and "e" in self.shape
            )
        is_spoken = self.shape[0] == "—" and "N" not in self.shape
        is_of_others = "x" in self.shape and not re.search(r"[SP]|[=+]N.*x", self.shape)
        allowed = figures + 2 + 3 * bool(re.search(r"[SP=]", self.shape))
        return len(re.findall("[wv]", self.shape)) <= allowed and not is_spoken and not is_of_others

    @property
    def tells_deeds(self) -> bool:
        """«Бью в голову (3), отпрыгиваю (3) = 6» is the post itself, and only its figures go."""
        return bool(re.search(r"v[wenc/]{2}.*[Nn]|[ewv],[Nn]P", self.shape))


def find_tally(post: Post) -> None:
    """The last one counts: an earlier one may quote or dispute the opponent's."""
    if not any(token.is_word and is_figure(token.word) for token in post.tokens):
        return
    pieces = _pieces(post)
    for is_reckoning, group in groupby(pieces, key=lambda piece: piece.is_reckoning):
        run = _trimmed(list(group)) if is_reckoning else []
        tokens = [token for piece in run for token in piece.tokens]
        shape = ",".join(piece.shape for piece in run)
        if _is_a_sum(post, tokens, shape):
            _take(post, run, Figures(post.text, [piece.tokens for piece in run], shape))
    if not post.tally:
        _sum_marks(post)


def _pieces(post: Post) -> list[Piece]:
    pieces = (post.within(*found.span()) for found in PIECE.finditer(post.text))
    own = ([t for t in tokens if t.markup != "struck" and t.norm not in "*()"] for tokens in pieces)
    return [Piece(tokens, shape_of(tokens)) for tokens in own if tokens]


def _trimmed(run: list[Piece]) -> list[Piece]:
    """«Их было двое.» may stand just before a tally, and «Раз, два.» just after it."""
    plain = [
        i
        for i, piece in enumerate(run)
        if re.search(r"N|[SP]|[ew]n.*[ew]n|[ew],[ew],[ew]", piece.shape)
    ]
    if not plain:
        return run[-1:]
    line = run[plain[-1]].tokens[-1].line
    after = [piece for piece in run[plain[-1] + 1 :] if piece.tokens[0].line == line]
    return run[plain[0] : plain[-1] + 1] + after


def _is_a_sum(post: Post, tokens: list[Token], shape: str) -> bool:
    if not 0 < len(tokens) <= LONGEST or re.match(r"N,.*,N,", shape):  # a numbered list
        return False
    if re.search(STATED, shape):
        return True
    if not all(token.norm in "\n([/" for token in post.before(tokens[0], 1)):
        return len(re.findall(r"e[:—]?N", shape)) >= 2
    if len(re.findall(PRICE, shape)) >= 2:
        return "e" in shape or bool(re.search(r"[sL/]", shape))
    is_last = not any(token.is_word for token in post.after(tokens[-1], 3))
    return is_last and bool(re.search(BARE, shape)) and tokens[0].start > SHORTEST_PROSE


def _take(post: Post, run: list[Piece], figures: Figures) -> None:
    tokens = [token for piece in run for token in piece.tokens]
    is_whole_post = not any(token.is_word for token in post.before(tokens[0], 3))
    for piece in run:
        tells = piece.tells_deeds or (is_whole_post and bool(re.search("v|^[^Nn]*$", piece.shape)))
        ends = max(piece.shape.rfind(sort) for sort in "NnSPL")
        for place, (token, sort) in enumerate(zip(piece.tokens, piece.shape, strict=True)):
            is_call = place > ends >= 0 and token.has("ход")  # «3 + 4 = 7, ход»
            if (not tells and not is_call) or sort in "NSsPL=/":
                token.voice, token.markup = Voice.ASIDE, "tally"
    stated = figures.left if figures.spent is None else figures.spent
    if stated is not None and stated <= LARGEST:
        post.tally = _tally(post, tokens[0].start, tokens[-1].end, figures.spent, figures.left)


def _sum_marks(post: Post) -> None:
    """A price in brackets after each deed. «(1)» and «(2)» only number the rolls."""
    marks = [
        (mark, price_of(post.text, inside[0]))
        for mark in MARK.finditer(post.text)
        if (inside := [t for t in post.within(*mark.span()) if t.norm.isdecimal()])
        and inside[0].markup != "struck"
    ]
    prices = [price for _, price in marks]
    is_numbering = prices == list(range(1, len(prices) + 1))
    is_priced = len(prices) > 1 and sum(prices) > 5 and max(prices) < 10 and not is_numbering
    if is_priced or any(mark["unit"] for mark, _ in marks):
        for token in (token for mark, _ in marks for token in post.within(*mark.span())):
            token.voice, token.markup = Voice.ASIDE, "tally"
        post.tally = _tally(post, *marks[-1][0].span(), spent=sum(prices))


def _tally(
    post: Post, start: int, end: int, spent: float | None, left: float | None = None
) -> Tally:
    return Tally(start=start, end=end, quote=post.text[start:end], spent=spent, left=left)

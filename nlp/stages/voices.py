"""Tells narration from speech, thought and out-of-character text."""

import re
from itertools import groupby, pairwise

from nlp.lexicon import lexicon
from nlp.post import Post, Token, Voice

ASIDE = re.compile(
    r"\(\((?:[^\n]*?\)\)+|(?:(?!\(\()[\s\S]){0,600}?\)\)+|[^\n]*)"
    r"|(?<!:)//[^\n]*?(?://|$)"
    r"|https?://\S+"
    r"|\((?:оф+|оф+топ|[оo]{2}[сc]|off)\b[^)\n]*\)?"
    r"|\b(?:оф+|оф+топ|[оo]{2}[сc]|off|offtop|нрп|нонрп|вне игры|вне роли) ?[:—–-][^\n]*"
    r"|^[ \t]*(?:офф|оф+топ|[оo]{2}[сc]|p\.? ?s|з\.? ?ы|п\. ?с)\b[^\n]*"
    r"|^(?:[\w@-]+ ){1,2}(?:на)?писал(?:\(а\)|а)?:[^\n]*"
    r"|\[(?:quote|цитата)[\s\S]{0,2000}?\[/(?:quote|цитата)\]",
    re.IGNORECASE | re.MULTILINE,
)
STRUCK = re.compile(
    r"~~[^\n~]+~~|\[s\][^\n]{0,600}?\[/s\]|(?:.\u0336)+|^[ \t]*>(?!>)[^\n]*", re.MULTILINE
)
VOICES = {
    "action": Voice.NARRATION,
    "speech": Voice.SPEECH,
    "thought": Voice.THOUGHT,
    "ignored": Voice.ASIDE,
}
LONGEST_TALK = 80  # characters
OF_THE_FIGHT = (
    "@weapon", "кулак", "@blow", "@spell", "@magic", "@shield",
    "@person", "он", "она", "сумрак",
)  # fmt: skip
PAUSES = frozenset(",.!?…:")
STOPS = frozenset(".!?…")


def mark_voices(post: Post) -> None:
    live = (token for token in post.tokens if token.voice is not Voice.ASIDE)
    for _, group in groupby(live, key=lambda token: token.line):
        line = [token for token in group if token.norm != "\n"]
        _mark_brackets(line)
        _mark_between(line, "~", Voice.THOUGHT, "quote")
        _mark_between(line, "*", VOICES[post.scene.markup.asterisks], "star")
        _mark_dashes(post, line)
        _mark_quotes(post, line)
        _mark_plain(post, line)
    _mark_unheard(post)
    runs = [list(run) for _, run in groupby(post.tokens, key=lambda token: token.voice)]
    for voice in (Voice.SPEECH, Voice.THOUGHT, Voice.ASIDE):
        post.mark(voice.value, (run for run in runs if run[0].voice is voice))


def mark_asides(post: Post) -> None:
    for pattern in (ASIDE, STRUCK) if post.scene.markup.struck == "ignored" else (ASIDE,):
        for found in pattern.finditer(post.text):
            _paint(post.within(*found.span()), Voice.ASIDE, "struck" if pattern is STRUCK else "")
    if len(post.text) <= LONGEST_TALK and _is_table_talk(post):
        _paint(post.tokens, Voice.ASIDE, "")


def _is_table_talk(post: Post) -> bool:
    """«ща, за чаем сбегаю»: one short line in the player's own words, about nobody and no arms."""
    said = [token for token in post.tokens if token.voice is not Voice.ASIDE]
    if any(token.norm in ("—", "*", '"', "\n") or token.has(*OF_THE_FIGHT) for token in said):
        return False
    is_named = any(token.capital for token in said[1:])
    is_back_soon = any(a.norm == "скоро" and b.has("быть", "вернуться") for a, b in pairwise(said))
    return not is_named and (is_back_soon or any(token.has("@table_talk") for token in said))


def _mark_brackets(line: list[Token]) -> None:
    opened = None
    for i, token in enumerate(line):
        if token.norm == "(":
            opened = i
        elif token.norm == ")" and opened is not None:
            _paint(line[opened : i + 1], Voice.NARRATION, "bracket")
            opened = None


def _mark_between(line: list[Token], mark: str, voice: Voice, markup: str) -> None:
    """A mark that is never closed holds to the end of the line."""
    inside = False
    for token in line:
        if token.norm == mark:
            inside = not inside
        elif inside:
            token.voice, token.markup = voice, markup
            if mark == "~" and token.index == line[-1].index and line[0].norm != "~":
                _forget_lone_tilde(line)


def _forget_lone_tilde(line: list[Token]) -> None:
    """«~5 метров» and «привет~» open no thought."""
    for token in reversed(line):
        if token.norm == "~":
            return
        token.voice, token.markup = Voice.NARRATION, ""


def _mark_dashes(post: Post, line: list[Token]) -> None:
    if post.scene.markup.dash != "speech" or _is_list_item(line):
        return
    speaking, spoken, resumes = False, list[Token](), _opens_with_attribution(line)
    for i, token in enumerate(line):
        if resumes and i == 0:
            continue
        if token.markup == "star" or token.norm == "*":
            speaking = speaking and token.markup != "star"
        elif token.norm == "—" and _switches_voice(line, i, speaking, resumes or bool(spoken)):
            speaking = not speaking
        elif speaking and token.voice is Voice.NARRATION:
            spoken.append(token)
    _paint(spoken, Voice.SPEECH, "dash")
    _add_utterance(post, spoken)


def _is_list_item(line: list[Token]) -> bool:
    """«- приседаю»: a dash, a deed in the first person, and no sentence around it."""
    if len(line) < 2 or line[0].norm != "—" or line[1].capital:
        return False
    if any(token.norm in ("!", "?", "—") for token in line[1:]):
        return False
    verb = line[1].verb
    return verb is not None and verb.person == 1 and verb.lemma in lexicon().frames


def _opens_with_attribution(line: list[Token]) -> bool:
    """«— крикнул он, вскакивая»: the speech itself was on the line, or in the message, before."""
    if len(line) < 3 or line[0].norm != "—" or line[1].capital:
        return False
    verb = next((token for token in line[1:3] if token.verb), None)
    return bool(
        verb and verb.verb and _tells_speech(verb) and verb.verb.tense == "past"
    ) and not any(token.norm in ("ты", "вы", "же", "ж") for token in line[1:5])


def _is_minus(line: list[Token]) -> bool:
    """«−8, два ребра»."""
    return len(line) > 1 and line[1].norm.isdecimal() and line[1].start == line[0].end


def _switches_voice(line: list[Token], i: int, speaking: bool, has_spoken: bool) -> bool:
    if i == 0:
        return not _is_minus(line)
    previous, following = line[i - 1], line[i + 1 : i + 4]
    if speaking:
        return previous.norm in PAUSES or any(_tells_speech(token) for token in following[:2])
    if has_spoken:
        return previous.norm in PAUSES or previous.norm == "*"
    starts_phrase = bool(following) and (following[0].capital or previous.norm == ":")
    after_quote = i > 1 and line[i - 2].norm == '"'
    return previous.norm in (*STOPS, ":", "*") and starts_phrase and not after_quote


def _mark_quotes(post: Post, line: list[Token]) -> None:
    marks = [i for i, t in enumerate(line) if t.norm == '"' and t.voice is Voice.NARRATION]
    spoken: list[Token] = []
    for first, last in zip(marks[::2], [*marks[1::2], len(line)], strict=False):
        inside, before, after = (
            line[first + 1 : last],
            line[max(0, first - 8) : first],
            line[last + 1 : last + 9],
        )
        voice = _quoted_voice(post, inside, before, after)
        _paint(inside, voice or Voice.NARRATION, "quote" if voice else "title")
        if spoken and not _resumes(before):
            _add_utterance(post, spoken)
            spoken = []
        if voice is Voice.SPEECH:
            spoken += inside
    _add_utterance(post, spoken)


def _resumes(before: list[Token]) -> bool:
    return bool(before) and before[-1].norm in ("—", ",")


def _quoted_voice(
    post: Post, inside: list[Token], before: list[Token], after: list[Token]
) -> Voice | None:
    """None for a name in quotation marks: кастую «Фриз»."""
    lead = _until_stop(before[::-1])
    tail = _until_stop(after) if any(t.norm in ("—", ",") for t in after[:2]) else []
    if not tail and after and after[0].is_word and not after[0].capital:
        tail = after[:2]
    company = lead + tail
    is_short = len(inside) <= 4 and all(token.is_word for token in inside)
    if is_short and lead and lead[0].is_word and not any(map(_tells_speech, lead[:2])):
        return None
    if any(token.has("@think", "мысленно") for token in company):
        return Voice.THOUGHT
    if any(map(_tells_speech, company)):
        return Voice.SPEECH
    if is_short and after and after[0].is_word and not after[0].capital:
        return None
    return VOICES[post.scene.markup.quotes]


def _until_stop(tokens: list[Token]) -> list[Token]:
    for i, token in enumerate(tokens):
        if token.norm in STOPS or token.norm == '"':
            return tokens[:i]
    return tokens


def _tells_speech(token: Token) -> bool:
    return token.has("@say")


def _mark_plain(post: Post, line: list[Token]) -> None:
    voice = VOICES[post.scene.markup.plain]
    if voice is Voice.NARRATION:
        return
    for is_plain, group in groupby(line, key=lambda token: token.markup in ("", "title")):
        run = [token for token in group if token.voice is Voice.NARRATION]
        if is_plain:
            _paint(run, voice, "")
            _add_utterance(post, run if voice is Voice.SPEECH else [])


def _mark_unheard(post: Post) -> None:
    """«— Пора, — думаю я» has the dash of speech, and is a thought."""
    for spoken in list(post.utterances):
        if spoken[0].markup == "dash":
            following = _until_stop(
                [t for t in post.after(spoken[-1], 5)[1:] if t.line == spoken[0].line]
            )
            if any(token.has("@think", "мысленно") for token in following[:3]):
                _paint(spoken, Voice.THOUGHT, "dash")
                post.utterances.remove(spoken)


def _add_utterance(post: Post, tokens: list[Token]) -> None:
    if words := [token for token in tokens if token.is_word]:
        post.utterances.append(words)


def _paint(tokens: list[Token], voice: Voice, markup: str) -> None:
    for token in tokens:
        token.voice, token.markup = voice, markup

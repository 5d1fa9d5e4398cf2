"""/rules: the ruleset in force, with the book's rules apart from our rulings."""

from collections.abc import Mapping
from typing import Any

from aiogram.utils.formatting import Bold, Italic

from bot.models.outgoing import Outgoing
from bot.views.layout import Row, button, compose, fitted
from bot.views.presses import CommandPress
from bot.words import say
from rules import library
from rules.kit.phrases import fill, fold
from rules.kit.rulebook import AnyRulebook
from rules.kit.ruleset import Switch


def switch_label(switch: Switch, settings: Mapping[str, Any]) -> str:
    value = switch.value(settings)
    if switch.names and value in switch.values:
        return f"{switch.label}: {switch.names[switch.values.index(value)]}"
    if isinstance(value, bool):
        return f"{switch.label}: {say('yes' if value else 'no')}"
    return fill("{label}: {value}", label=switch.label, value=value)


def rulebook_choice(
    prompt: str, command: str, house: Mapping[str, library.Settings], first: str | None
) -> Outgoing:
    keyboard = []
    for name in sorted(library.names(), key=lambda name: name != first):
        title = library.merged(library.defaults(name), house.get(name, {}))["title"]
        keyboard.append([button(title, CommandPress(name=command, arguments=name))])
    return compose([prompt], keyboard)


def article_about(book: AnyRulebook, topic: str) -> int | None:
    """The page with this word in its title, or else the one that says it most often."""
    stem = fold(topic).rstrip("аеиоуыьюяй")
    mentions = [
        (stem in fold(article.title), fold(" ".join((*article.book, *article.ours))).count(stem))
        for article in book.articles()
    ]
    return mentions.index(max(mentions)) if len(stem) > 1 and any(map(any, mentions)) else None


def rules_message(name: str, book: AnyRulebook, page: int = 0) -> Outgoing:
    articles = book.articles()
    rows: list[Row] = [Bold(book.ruleset.title)]
    ours = say("our_rulings") if any(article.book for article in articles) else ""
    for article in articles[page : page + 1]:
        rows += ["", Bold(article.title)]
        for heading, lines in ((say("by_the_book"), article.book), (ours, article.ours)):
            rows += (
                ["", heading and Italic(heading), *(f"• {line}" for line in lines)] if lines else []
            )
    if ours and book.ruleset != library.open_rulebook(name).ruleset:
        rows += ["", say("house_rules_apply")]
    rows += ["", book.wording.credit]
    topics = (
        button(article.title, CommandPress(name="rules", arguments=f"{name} {place + 1}"))
        for place, article in enumerate(articles)
        if place != page
    )
    settings = button(say("chat_settings_button"), CommandPress(name="settings", arguments=name))
    return compose(rows, [*fitted(topics), [settings]])

"""The campaign's switches, and what its fights and masters do to heroes."""

from collections.abc import Iterator, Mapping, Sequence
from zlib import crc32

from aiogram.utils.formatting import Bold, Code, Text

from bot.models.chat import ChatSettings
from bot.models.hero import Change, Hero, less
from bot.models.outgoing import Button, Outgoing
from bot.views import wear
from bot.views.heroes import LogPress, about, back_to_card
from bot.views.history import day, link
from bot.views.layout import Row, button, clip, compose, fitted
from bot.views.presses import CommandPress
from bot.words import say
from rules.engine.session import Session
from rules.kit.phrases import counted, signed

CHANGES_A_PAGE = 8

_USUAL_EXPERIENCE = (1, 5, 10, 50, 100)
_LONGEST_LINE = 300


def _switch(command: str, *, is_on: bool) -> Button:
    way = "off" if is_on else "on"
    return button(say(f"{command}_{way}_button"), CommandPress(name=command, arguments=way))


def switches(settings: ChatSettings, remarks: Sequence[Row] = ()) -> Outgoing:
    rows: list[Row] = [
        Bold(say("campaign_on" if settings.campaign else "campaign_off")),
        say("campaign_explained"),
        "",
        Bold(say("approval_on" if settings.approves_sheets else "approval_off")),
        say("approval_explained"),
    ]
    keyboard = [
        [_switch("campaign", is_on=settings.campaign)],
        [_switch("approval", is_on=settings.approves_sheets)],
        [
            button(say("roster_button"), CommandPress(name="heroes")),
            link("chronicle"),
            button(say("new_fight_button"), CommandPress(name="fight")),
        ],
    ]
    return compose([*rows, "", *remarks], keyboard)


def _rest_all() -> Button:
    return button(say("rest_all_button"), CommandPress(name="rest", arguments="all"))


def _left_with(session: Session, name: str, hero: Hero) -> Text:
    brought = session.fight.seats[name].sheet.baggage
    gone = less(brought.gifts, hero.fortune.things) if brought else ()
    parts = (
        wear.in_a_line(hero.wear(session.fight.rulebook)),
        say("gifts_gone", things=counted(gone)) if gone else "",
    )
    line = clip("; ".join(filter(None, parts)), _LONGEST_LINE)
    return Text(Bold(name), ": ", line or say("wear_none"))


def ending_message(session: Session, heroes: Mapping[str, Hero]) -> Outgoing:
    if session.live:
        return compose([say("ending_taken_back")])
    rows = (_left_with(session, name, hero) for name, hero in heroes.items())
    rewards = (about(h, say("reward_button", name=name), "give") for name, h in heroes.items())
    rest = [_rest_all()] if any(hero.fortune.wear for hero in heroes.values()) else []
    return compose([say("ending_written"), *rows], [*fitted(rewards), rest])


def rest_menu(heroes: Sequence[Hero]) -> Outgoing:
    choices = (about(hero, hero.name, "rest") for hero in heroes)
    return compose([say("rest_whom")], [*fitted(choices), [_rest_all()]])


def taking(thing: str) -> str:
    """What /give gets from the button that takes this thing back. Its name may not fit one."""
    return f"-#{crc32(thing.encode())}"


def give_menu(hero: Hero) -> Outgoing:
    points = (
        about(hero, say("experience_button", n=n), "give", f"xp {n}") for n in _USUAL_EXPERIENCE
    )
    other = about(hero, say("give_other_button"), "give", "?")
    example = Text(say("example"), Code(f"/give {hero.name} {say('give_example')}"))
    rows: list[Row] = [
        say("give_what", name=hero.name, n=hero.experience),
        example,
        say("give_minus"),
    ]
    things = dict.fromkeys(hero.fortune.things)
    taken = (about(hero, say("take_button", thing=each), "give", taking(each)) for each in things)
    return compose(rows, [*fitted(points), [other], *fitted(taken)])


def _effects(change: Change) -> Iterator[str]:
    before, after = change.before, change.after
    if change.experience:
        yield say("change_experience", by=signed(change.experience), n=after.experience)
    if change.given:
        yield say("change_given", things=counted(change.given))
    if change.taken:
        key = "gifts_gone" if change.kind == "fight" else "change_taken"
        yield say(key, things=counted(change.taken))
    for rulebook in before.wear | after.wear:
        old, new = before.wear.get(rulebook), after.wear.get(rulebook)
        if new and new != old:
            yield wear.in_a_line(new)
        elif old and not new:
            yield say("change_mended", wear=wear.in_a_line(old))


def _told(change: Change) -> str:
    effects = clip("; ".join(_effects(change)), _LONGEST_LINE) or say("change_none")
    return say(f"change_{change.kind}", effects=effects)


def _take_back(hero: Hero, change: Change, label: str) -> Button:
    return button(label, LogPress(op="take_back", hero=hero.id, number=change.number))


def change_message(changes: Sequence[tuple[Hero, Change]], remarks: Sequence[Row]) -> Outgoing:
    rows = (Text(Bold(hero.name), " — ", _told(change)) for hero, change in changes)
    label = "take_back_button" if len(changes) == 1 else "take_back_for_button"
    undo = (_take_back(h, c, say(label, name=h.name)) for h, c in changes if c.is_reversible)
    return compose([*rows, *remarks], fitted(undo))


def _log_row(change: Change) -> str:
    by = f" ({clip(change.by.name, 30)})" if change.by else ""
    void = say("change_void") if change.taken_back else ""
    return f"{change.number}. {day(change.at)}, {_told(change)}{by}{void}"


def log_message(hero: Hero, changes: Sequence[Change]) -> Outgoing:
    """One change more than fits the page shows that there is another."""
    shown, earlier = changes[:CHANGES_A_PAGE], changes[CHANGES_A_PAGE:]
    rows: list[Row] = [Bold(say("hero_log_title", name=hero.name)), *map(_log_row, shown)]
    undo = (
        _take_back(hero, change, say("take_back_number_button", n=change.number))
        for change in shown
        if change.is_reversible
    )
    pages = (LogPress(op="page", hero=hero.id, number=change.number) for change in earlier)
    way = [back_to_card(hero), *(button(say("hero_log_on_button"), page) for page in pages)]
    return compose([*rows, "" if shown else say("hero_log_empty")], [*fitted(undo), way])

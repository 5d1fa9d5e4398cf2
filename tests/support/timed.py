"""A fight that is lost on time, and a stored clock that can be moved."""

from tests.support.serving import Group

A_MINUTE_A_POST = b'extends = "generic"\n[clock]\nminutes = 1\nlate = "defeat"\n'


async def timed_fight(service, *, in_comments=False):
    group = Group(service, topics={9}, topic=9)
    if in_comments:
        group.chat.topics, group.chat.topic = set(), group.chat.post_in_channel()
    group.chat.admins.add(group.chat.user("Судья")["id"])
    service.telegram.files["rules"] = A_MINUTE_A_POST
    document = {"file_id": "rules", "file_unique_id": "rules", "file_name": "rules.toml"}
    await group.say("Судья", document=document)
    await group.press("Судья", "Применить")
    for name, text in [("Судья", "/fight generic"), ("Судья", "/referee")]:
        await group.say(name, text)
    for name in ("Лира", "Борис"):
        await group.say(name, f"/join {name}")
    await group.say("Судья", "/begin")
    return group


def move_clock(service, *, up=0, down=0):
    """As if the stopped bot had run for `up` seconds more, and then been away for `down`."""
    service.query("UPDATE meta SET value = value - ? WHERE key = 'seen'", down)
    service.query("UPDATE meta SET value = value - ? WHERE key = 'lost'", down + up)

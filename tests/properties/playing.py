"""Random play, through the real bot, from a seed."""

from bot.demo.posts import BUTTON, MENUS, nested
from bot.store.batch import Job, Origin
from mechanics.dice.source import FairDice


def seed_dice(console, random):
    console.dice._then = FairDice(random.randbytes)


def controls(console, name):
    """(post, button or menu) for everything that a person could press."""
    return [
        (post, control)
        for post in console.discord.seen_by(name)
        for control in nested(post.components)
        if control["type"] in (BUTTON, *MENUS) and not control.get("disabled")
    ]


async def use(console, name, post, control, pick=lambda options: options[0]):
    """Presses a button, or chooses one option of a menu, and returns what the bot showed."""
    await console.discord.wait(5)
    if control["type"] == BUTTON:
        answer = await console.discord.press(name, post, control)
    else:
        answer = await console.discord.choose(
            name, post, control, [pick(control["options"])["value"]]
        )
    assert answer.acknowledged, control
    shown = await console.play("#")
    assert "Algo falló" not in shown, control
    return shown


async def press_outdated(console, name, post, button):
    """Presses a button as a phone does that has yet to see it greyed out."""
    console.discord.put_back(post)
    return await use(console, name, post, button)


async def press_any(console, random, name, but=()):
    """Presses one of the latest things in sight."""
    latest = [
        (post, control)
        for post, control in controls(console, name)
        if control["custom_id"].partition(":")[0] not in but
    ][-10:]
    if latest:
        await use(console, name, *random.choice(latest), pick=random.choice)


async def table_of(console, channel="general"):
    place = console.discord.channel(channel)
    origin = Origin(console.discord.member("gm").guild.id, place.id, None, 1, "nadie", at=0)
    return (await console.store.submit(Job(origin))).table

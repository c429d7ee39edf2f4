"""Use a release's library entries and macros, and describe what comes of each without its card.

`scripts/freeze_release.py` saves these outcomes, and the tests compare today's with them.
"""

import re

from bot.core.stored import Roll, Sheet, adapter
from bot.gateway.tree import import_features
from bot.store import journal
from mechanics.dice.source import ScriptedDice
from tests.properties.playing import table_of

# What an event says of its outcome. Its other fields hold ids, or the line as it was typed.
OUTCOME_FIELDS = {"comment", "harm", "means", "draws", "wording", "loot", "npcs", "power"}


class CountingDice(ScriptedDice):
    """Roll the scripted faces, and then 2, 3, 4... up to each die's sides and round again."""

    def __init__(self):
        super().__init__()
        self.count = 0

    def roll(self, count, sides=6):
        while len(self.coming) < count:
            self.count += 1
            self.coming.append(self.count % sides + 1)
        return super().roll(count, sides)


async def outcomes(console, channel, uses):
    """Return the outcome of each use, by its text. The console must have `CountingDice`."""
    import_features()
    await console.enter(f"channel> {channel}")
    return {use: await _outcome(console, channel, use) for use in uses}


async def _outcome(console, channel, use):
    """Play one use, and undo what it did to any sheet, so that no use depends on another."""
    before = await table_of(console, channel)
    console.dice.count = 0
    console.dice.coming.clear()
    for line in use.split(" && "):
        shown = "\n".join(await console.enter(line))
    after = await table_of(console, channel)

    outcome = {
        "actions": [_action(entry) for entry in await _entries(console, before, after)],
        "characters": {
            each.name: {"notes": each.notes, "sheet": _values(Sheet, each.sheet)}
            for each in after.all_characters
            if each != before.characters.get(each.id)
        },
    }
    if "/probabilidad" in use:
        outcome["percentages"] = sorted(set(re.findall(r"(\d+(?:,\d+)?)\s?%", shown)))

    if outcome["characters"]:
        await console.enter("gm> /deshacer")
        await console.enter("gm> [Deshacer]")
        assert (await table_of(console, channel)).characters == before.characters, use
    return {name: value for name, value in outcome.items() if value}


async def _entries(console, before, after):
    """Return the entries that were recorded between two states of a table, oldest first."""
    search = journal.Search(after.id, oldest_first=True, after=before.sequence)
    return [entry async for entry, _ in journal.read(console.database, search)]


def _action(entry):
    event = entry.event
    action = {"kind": event.kind, "secrecy": entry.secrecy.value}
    action["about"] = [who.name for who in event.subjects]
    action["dice"] = [f"d{sides}: {face}" for sides, faces in entry.dice for face in faces]
    if roll := getattr(event, "roll", None):
        action["roll"] = _values(Roll, roll)
        action["total"] = roll.total
    return action | _values(type(event), event, include=OUTCOME_FIELDS)


def _values(kind, value, include=None):
    """Return a value as it is stored, less its defaults: a later version may add fields."""
    stored = adapter(kind).dump_python(value, mode="json", include=include, exclude_defaults=True)
    return _comparable(stored)


def _comparable(value, field=""):
    """Return a field's JSON without ids or slots, and with one spelling for dice: `2d6+1`."""
    if isinstance(value, list):
        return [_comparable(each) for each in value]
    if isinstance(value, dict):
        if value and all(key.isdigit() for key in value):
            return [_comparable(each) for each in value.values()]
        if field in ("gear", "items", "traits", "spells"):
            return sorted(map(_comparable, value.values()), key=lambda each: each.get("name", ""))
        if field == "each_turn":
            return {pool: _comparable(each, "notation") for pool, each in value.items()}
        return {key: _comparable(each, key) for key, each in value.items()}
    if field == "notation":
        return re.sub(r"(?<=\d)d(?![\d%F])", "d6", value.replace(" ", ""))
    return value

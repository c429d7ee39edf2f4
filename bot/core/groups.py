"""Whom the names of a list stand for: characters, sides, or all the numbered copies of an NPC."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character
from bot.text.line import key
from bot.text.words import phrases

ONESELF = "yo"


@dataclass(frozen=True, slots=True)
class Aim:
    """Who attacks or uses something, from whose side a list of targets is read."""

    attacker: Character | None
    is_area: bool = False

    def has_sides(self, ctx: Context) -> bool:
        """Say whether «todos» may as well mean the enemies as the party."""
        return self.attacker is not None or any(each.owner is None for each in names.known(ctx))


def chosen(
    ctx: Context, named: Sequence[str], spared: Sequence[str] = (), aim: Aim | None = None
) -> list[Character]:
    """Return those that some names stand for, less those that are spared."""
    called = _called(ctx, aim)

    def found(listed: Sequence[str]) -> dict[int, Character]:
        meant = [called[key(n)] if key(n) in called else [names.find(ctx, n)] for n in listed]
        return {each.id: each for group in meant for each in group}

    left_out = found(list(dict.fromkeys(spared)))
    if characters := [each for each in found(named).values() if each.id not in left_out]:
        return characters
    raise names.nobody_here(ctx)


def _called(ctx: Context, aim: Aim | None) -> dict[str, list[Character]]:
    """Return each group and each character by its name. A character's own name goes first."""
    attacker = aim.attacker if aim else None
    called: dict[str, list[Character]] = {}
    for stem, group in copies(ctx, attacker).items():
        # «Los lobos» are those of every kind.
        for plural in plurals(stem):
            called[plural] = [*called.get(plural, ()), *group]
        # «Sectario» is all of its copies, but an attack may be meant for one of them.
        if not (aim and attacker and not aim.is_area and group[1:]):
            called[stem] = group
    sides = {names.EVERYONE: ctx.table.party, names.SCENE: ctx.party, **names.sides(ctx, attacker)}
    called = sides | called
    if oneself := [attacker] if attacker else ctx.played_by(ctx.actor):
        called[ONESELF] = oneself
    npcs_first = sorted(names.known(ctx), key=lambda character: character.owner is not None)
    return called | {key(character.name): [character] for character in npcs_first}


def copies(ctx: Context, attacker: Character | None = None) -> dict[str, list[Character]]:
    """Return the numbered NPCs by the name that they share.

    The nearest leave out the rest: those in an attacker's fight, or else those in the scene.
    """
    fighting = ctx.fight.seats if attacker and ctx.fight else ()
    found: dict[str, list[Character]] = {}
    for character in names.known(ctx):
        stem, _, number = key(character.name).rpartition(" ")
        if stem and number.isdigit() and character.owner is None:
            found.setdefault(stem, []).append(character)
    return {
        stem: [each for each in group if each.id in fighting]
        or [each for each in group if ctx.scene in each.scenes]
        or group
        for stem, group in found.items()
    }


def plurals(name: str) -> list[str]:
    """Return «fuegos fatuos», «lobos de ceniza», and «lobos» for short."""
    first, space, rest = name.partition(" ")
    ways = [(first, space + rest), (first, ""), (name, "")]
    each = " ".join(word + ("s" if word[-1] in "aeiou" else "es") for word in name.split())
    found = [each, *(f"{a}{end}{b}" for a, b in ways for end in ("s", "es"))]
    # A name that may be a plural already is one after its article: «las ratas gigantes».
    if first.endswith("s"):
        found += [f"{a} {b}" for a in phrases("characters.plural-articles") for b in (name, first)]
    return [*dict.fromkeys(found)]

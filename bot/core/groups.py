"""Find whom a list of names stands for: characters, sides, or all the numbered copies of an NPC."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import names
from bot.core.context import Context
from bot.core.table import Character
from bot.text.line import key
from bot.text.words import phrases
from mechanics.refusal import Refusal
from mechanics.sheet import without

ONESELF = "yo"


@dataclass(frozen=True, slots=True)
class Aim:
    """Who attacks or uses something, from whose side a list of targets is read."""

    attacker: Character | None
    is_area: bool = False

    def has_sides(self, ctx: Context) -> bool:
        """Return whether «todos» may as well mean the enemies as the party."""
        return self.attacker is not None or any(
            character.owner is None for character in names.known_characters(ctx)
        )


def find_all(
    ctx: Context, named: Sequence[str], spared: Sequence[str] = (), aim: Aim | None = None
) -> list[Character]:
    """Return those that some names stand for, less those that are spared, or refuse if none."""
    # A character's own name comes before a group's, so most lists need no groups.
    own_names = {key(character.name) for character in names.known_characters(ctx)}
    has_other_names = not own_names.issuperset(map(key, [*named, *spared]))
    groups = without(_groups_by_name(ctx, aim), *own_names) if has_other_names else {}

    def find_each(listed: Sequence[str]) -> dict[int, Character]:
        found = []
        for name in dict.fromkeys(listed):
            found += groups[key(name)] if key(name) in groups else [names.find(ctx, name)]
        return {character.id: character for character in found}

    if characters := without(find_each(named), *find_each(spared)):
        return list(characters.values())
    if names.ENEMIES in named:
        raise Refusal("no-enemies")
    raise names.nobody_here(ctx)


def _groups_by_name(ctx: Context, aim: Aim | None) -> dict[str, list[Character]]:
    """Return each group by its name."""
    attacker = aim.attacker if aim else None
    groups = {names.EVERYONE: ctx.table.party, names.SCENE: ctx.party, **names.sides(ctx, attacker)}
    for name, copies in numbered_copies(ctx, attacker).items():
        # «Los lobos» are those of every kind.
        for plural in plurals(name):
            groups[plural] = groups.get(plural, []) + copies
        # «Sectario» is all of its copies, but an attack may be meant for one of them.
        if not (aim and attacker) or aim.is_area or len(copies) == 1:
            groups[name] = copies
    if oneself := [attacker] if attacker else ctx.played_by(ctx.actor):
        groups[ONESELF] = oneself
    return groups


def numbered_copies(ctx: Context, attacker: Character | None = None) -> dict[str, list[Character]]:
    """Return the numbered NPCs by the name that they share, as Lobo 1 and Lobo 2 do «lobo».

    The nearest leave out the rest: those in an attacker's fight, or else those in the scene.
    """
    fighting = ctx.fight.seats if attacker and ctx.fight else ()
    found: dict[str, list[Character]] = {}
    for character in names.known_characters(ctx):
        name, _, number = key(character.name).rpartition(" ")
        if name and number.isdigit() and character.owner is None:
            found.setdefault(name, []).append(character)
    return {
        name: [each for each in copies if each.id in fighting]
        or [each for each in copies if ctx.scene in each.scenes]
        or copies
        for name, copies in found.items()
    }


def plurals(name: str) -> list[str]:
    """Return the plurals of a name: «fuegos fatuos», «lobos de ceniza», and «lobos» for short."""
    first, *rest = name.split()
    # A name that is a plural already means all of them after its article: «las ratas gigantes».
    if first.endswith("s"):
        firsts = [f"{article} {first}" for article in phrases("characters.plural-articles")]
    else:
        firsts = [f"{first}s", f"{first}es"]
    adjectives = [word + ("s" if word[-1] in "aeiou" else "es") for word in rest]
    return sorted({" ".join([each, *more]) for each in firsts for more in ([], rest, adjectives)})

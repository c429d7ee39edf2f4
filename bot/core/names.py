"""Find characters by what people call them."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from string import digits
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.core.context import Context
from bot.core.secrets import can_know_of
from bot.core.table import Character, Who
from bot.text.line import key
from bot.text.words import word_set
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD

Named = TypeVar("Named", Character, Who)

# The groups that a list of names may hold.
ALLIES, ENEMIES, SCENE, EVERYONE = "aliados", "enemigos", "escena", "todos"
# A player may have taken the name of a hidden NPC, which then goes by this and its name.
NPC = "pnj "
_SUGGESTED = 5


@lru_cache(maxsize=2)
def known_characters(ctx: Context, retired: bool = False) -> Sequence[Character]:
    """Return the characters that the actor may name."""
    return [
        character
        for character in ctx.table.all_characters
        if can_know_of(ctx.table, ctx.actor, character) and (retired or not character.is_retired)
    ]


def player_characters(ctx: Context) -> list[Character]:
    """Return the players' characters that the actor may name."""
    return [character for character in known_characters(ctx) if character.owner is not None]


def matching(characters: Sequence[Named], text: str) -> list[Named]:
    """Return those with just that name or nickname or, failing that, those whose names it shortens.

    «Julián» and «padre jul» are Padre Julián, and «lobo2» is Lobo de ceniza 2.
    """
    wanted = key(text)
    names = [(key(name), each) for each in characters for name in each.all_names]
    found = (
        [each for name, each in names if name == wanted]
        or [each for name, each in names if name.startswith(wanted) or wanted in name.split()]
        or [each for name, each in names if _shortens(wanted, name)]
    )
    return list({each.id: each for each in found}.values())


def is_called(character: Character, name: str) -> bool:
    """Return whether a text is the whole of a character's name, or of its nickname."""
    return key(name) in map(key, character.all_names)


def _shortens(wanted: str, name: str) -> bool:
    """Say whether a text begins some word of a name, and has that copy's number if it has one."""
    words = wanted.rstrip(digits)
    number = wanted.removeprefix(words)
    return f" {words.strip()}" in f" {name}" and (not number or name.endswith(f" {number}"))


# Each line that is suggested looks up the command's characters again.
@lru_cache(maxsize=4)
def find(ctx: Context, text: str, retired: bool = False) -> Character:
    """Return the one character that a name stands for, which may be its player's, or refuse."""
    characters, wanted = known_characters(ctx, retired), key(text)
    found = _candidates(characters, wanted)
    if found and is_called(found[0], wanted):
        return min(found, key=lambda character: character.owner is None)

    played = by_player(ctx).get(wanted)
    if played and played not in found:
        found.append(played)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal("which-character", text=text, names=[c.name for c in found[:_SUGGESTED]])
    if gone := _candidates(known_characters(ctx, retired=True), wanted):
        raise Refusal("character-retired", name=gone[0].name)

    names = [character.name for character in characters]
    close = process.extract(
        text, names, scorer=fuzz.ratio, processor=key, limit=_SUGGESTED, score_cutoff=60
    )
    raise Refusal("no-such-character", text=text, names=[c[0] for c in close], count=len(close))


def _candidates(characters: Sequence[Character], wanted: str) -> list[Character]:
    """Return those that a name may stand for, after its article or the mark of an NPC, if any."""
    found = matching(characters, wanted) if wanted else []
    first, _, rest = wanted.partition(" ")
    if not found and wanted.startswith(NPC):
        return [each for each in matching(characters, rest) if each.owner is None]
    if not found and rest and first in word_set("characters.articles"):
        return matching(characters, rest)
    return found


def find_own(ctx: Context, text: str | None = None, retired: bool = False) -> Character:
    """Return the actor's active character or, by name, another of hers. The GM may name anyone."""
    if text is None:
        if character := ctx.active_character:
            return character
        raise Refusal("name-a-character" if ctx.is_gm else "no-sheet")
    character = find(ctx, text, retired)
    ctx.require_control(character)
    return character


def sides(ctx: Context, of: Character | None) -> dict[str, list[Character]]:
    """Return a character's allies and enemies: in the fight or, with none, in sight here.

    The dead are on neither side, and the fallen are nobody's enemies.
    """
    table, fight = ctx.table, ctx.fight
    in_sight = [c for c in table.in_scene(ctx.scene) if c.owner is None and not c.is_hidden]
    fighting = table.combatants(fight) if fight else []
    present = [c for c in fighting or ctx.party + in_sight if DEAD not in c.sheet.conditions]
    return {
        ALLIES: [c for c in present if c.sides_with(of)],
        ENEMIES: [c for c in present if not c.sides_with(of) and not c.sheet.is_down],
    }


# A line asks for it once for each name that it holds.
@lru_cache(maxsize=1)
def by_player(ctx: Context) -> Mapping[str, Character]:
    """Return the character of each member who plays just one here, by her name and her mention."""
    found = {}
    for member in ctx.table.members.values():
        if len(played := ctx.played_by(member)) == 1:
            name = key(member.name)
            found[name] = found[f"@{name}"] = found[f"<@{member.user_id}>"] = played[0]
    return found


def nobody_here(ctx: Context) -> Refusal:
    """Return the refusal of an action that has nobody to act on."""
    return Refusal("nobody-in-scene" if ctx.table.party and not ctx.party else "nobody-here")


def check_free(ctx: Context, name: str, but: int | None = None) -> None:
    """Refuse a name that is taken. A hidden NPC's is not, since that would give the NPC away."""
    for character in known_characters(ctx, retired=True):
        if character.id != but:
            check_not_called(character, name)


def check_not_called(character: Character, name: str) -> None:
    """Refuse a name that is already this character's, or its nickname."""
    if key(character.name) == key(name):
        raise Refusal("name-taken", name=character.name)
    if is_called(character, name):
        raise Refusal("nickname-taken", name=character.name, nickname=character.nickname)


def unique_name(ctx: Context, character: Character) -> str:
    """Return a name that finds this character and no other."""
    is_shadowed = find(ctx, character.name) is not character
    return NPC + character.name if is_shadowed else character.name


def find_by_id(ctx: Context, character_id: int) -> Character:
    """Return the character that a button is for, even if retired, so that a refusal can say so."""
    character = ctx.table.characters.get(character_id)
    if character is None or not can_know_of(ctx.table, ctx.actor, character):
        raise Refusal("button-gone")
    return character

"""Finding characters by what people call them."""

from collections.abc import Sequence
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.core.context import Context
from bot.core.secrets import knows_of
from bot.core.table import Character, Who
from bot.text.line import key
from bot.text.words import word_set
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD

Named = TypeVar("Named", Character, Who)

ALLIES, ENEMIES, SCENE, EVERYONE = "aliados", "enemigos", "escena", "todos"
_SUGGESTED = 5
NPC = "pnj "


def known(ctx: Context, retired: bool = False) -> list[Character]:
    """The characters that the actor may name."""
    return [
        character
        for character in ctx.table.all_characters
        if knows_of(ctx.table, ctx.actor, character) and (retired or not character.is_retired)
    ]


def players(ctx: Context) -> list[Character]:
    return [character for character in known(ctx) if character.owner is not None]


def matching(characters: Sequence[Named], text: str) -> list[Named]:
    """Return those with just that name or, failing that, those whom it may stand for.

    First come the names that so begin or have it as a word, and then those with a word that so
    begins. «Lobo 2» or «lobo2» is Lobo de ceniza 2.
    """
    wanted = key(text)
    stem = wanted.rstrip("0123456789")
    spaced = f"{stem.strip()} {wanted.removeprefix(stem)}".strip()
    words = {wanted, f"{wanted}s", f"{wanted}es"}
    names = [(key(each.name), each) for each in characters]
    return (
        [character for name, character in names if name == wanted]
        or [c for name, c in names if name.startswith(wanted) or words.intersection(name.split())]
        or [character for name, character in names if f" {wanted}" in name]
        or [character for name, character in names if spaced in short_names(name)]
    )


def short_names(name: str) -> list[str]:
    """Return what else a numbered copy is called, as Ratas gigantes 2 is «rata 2» or «rata»."""
    *words, number = key(name).split() or [""]
    if not (words and number.isdigit()):
        return []
    found = []
    for ending in ("", "s", "es"):
        singular = [word.removesuffix(ending) for word in words]
        whole = " ".join(singular)
        found += [f"{singular[0]} {number}", f"{whole} {number}", whole]
        if singular[0] != words[0] and words[0] not in word_set("common.binding"):
            found.append(singular[0])
    return list(dict.fromkeys(found))


def find(ctx: Context, text: str, retired: bool = False) -> Character:
    return _pick(ctx, known(ctx, retired), text)


def _pick(ctx: Context, characters: list[Character], text: str) -> Character:
    found = matching(characters, text) if key(text) else []
    if not (found and key(found[0].name) == key(text)):
        theirs = by_player(ctx).get(key(text))
        found += [theirs] if theirs and theirs not in found else []
    elif len(found) > 1:
        # A player may have taken the name of a hidden NPC, which is then «pnj» and that name.
        return min(found, key=lambda character: character.owner is None)
    if not found and key(text).startswith(NPC):
        found = [c for c in matching(characters, key(text).removeprefix(NPC)) if c.owner is None]
    article, _, bare = key(text).partition(" ")
    if not found and bare and article in word_set("characters.articles"):
        found = matching(characters, bare)
    if len(found) > 1:
        names = [character.name for character in found[:_SUGGESTED]]
        raise Refusal("which-character", text=text, names=names)
    if not found:
        for retired in matching(known(ctx, retired=True), text)[:1] if key(text) else ():
            raise Refusal("character-retired", name=retired.name)
        names = [character.name for character in characters]
        close = process.extract(
            text, names, scorer=fuzz.ratio, processor=key, limit=_SUGGESTED, score_cutoff=60
        )
        names = [name for name, _, _ in close]
        raise Refusal("no-such-character", text=text, names=names, count=len(names))
    return found[0]


def own(ctx: Context, text: str | None = None, retired: bool = False) -> Character:
    """The actor's active character or, by name, another of theirs. The GM may name anyone."""
    if text is None:
        if character := ctx.active_character:
            return character
        raise Refusal("name-a-character" if ctx.is_gm else "no-sheet")
    character = find(ctx, text, retired)
    ctx.require_control(character)
    return character


def sides(ctx: Context, of: Character | None) -> dict[str, list[Character]]:
    """Of the fight or, with none, of those in sight here. The fallen are nobody's enemies."""
    table, fight = ctx.table, ctx.fight
    in_sight = [c for c in table.in_scene(ctx.scene) if c.owner is None and not c.is_hidden]
    fighting = table.combatants(fight) if fight else []
    present = [c for c in fighting or ctx.party + in_sight if DEAD not in c.sheet.conditions]
    return {
        ALLIES: [c for c in present if c.sides_with(of)],
        ENEMIES: [c for c in present if not c.sides_with(of) and not c.sheet.is_down],
    }


def by_player(ctx: Context) -> dict[str, Character]:
    """The one character that each plays here, by their names and mentions."""
    found = {}
    for member in ctx.table.members.values():
        if len(played := ctx.played_by(member)) == 1:
            for name in (key(member.name), f"@{key(member.name)}", f"<@{member.user_id}>"):
                found[name] = played[0]
    return found


def nobody_here(ctx: Context) -> Refusal:
    return Refusal("nobody-in-scene" if ctx.table.party and not ctx.party else "nobody-here")


def check_free(ctx: Context, name: str, but: int | None = None) -> None:
    """A name that only a hidden NPC has is free: to refuse it would give the NPC away."""
    for character in known(ctx, retired=True):
        if key(character.name) == key(name) and character.id != but:
            raise Refusal("name-taken", name=character.name)


def spelt(ctx: Context, character: Character) -> str:
    """A name that finds this character and no other."""
    is_shadowed = _pick(ctx, known(ctx), character.name) is not character
    return NPC + character.name if is_shadowed else character.name


def of_button(ctx: Context, character_id: int) -> Character:
    """Even a retired one, so that a refusal can say so."""
    character = ctx.table.characters.get(character_id)
    if character is None or not knows_of(ctx.table, ctx.actor, character):
        raise Refusal("button-gone")
    return character

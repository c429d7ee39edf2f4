"""Finding characters by what people call them."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.core.context import Context
from bot.core.mentions import BUT, ONESELF, Mention, check_slips, mention, plurals
from bot.core.secrets import knows_of
from bot.core.table import Character, Who
from bot.text.line import Line, fold, key, tidy
from mechanics.refusal import Refusal
from mechanics.sheet import DEAD, without

Named = TypeVar("Named", Character, Who)

ALLIES, ENEMIES, SCENE, EVERYONE = "aliados", "enemigos", "escena", "todos"
_LONGEST_LIST = 6000
_SUGGESTED = 5
_BUT = re.compile(BUT, re.IGNORECASE)
NPC = "pnj "


def known(ctx: Context, retired: bool = False) -> list[Character]:
    """The characters that the actor may name."""
    return [
        character
        for character in ctx.table.cast
        if knows_of(ctx.table, ctx.actor, character) and (retired or not character.is_retired)
    ]


def players(ctx: Context) -> list[Character]:
    return [character for character in known(ctx) if character.owner is not None]


def matching(characters: Sequence[Named], text: str) -> list[Named]:
    """Those with just that name; failing that, those whose name, or a word of it, so begins.

    «Lobo 2» or «lobo2» is Lobo de ceniza 2.
    """
    wanted = key(text)
    spaced = re.sub(r"(?<=[a-z])(?=[0-9]+$)", " ", wanted)
    names = [(key(character.name), character) for character in characters]
    return (
        [character for name, character in names if name == wanted]
        or [character for name, character in names if name.startswith(wanted)]
        or [character for name, character in names if f" {wanted}" in name]
        or [character for name, character in names if re.sub(" .* ", " ", name) == spaced]
    )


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
    if not found and (bare := re.sub("^(?:el|la|al) ", "", key(text))) != key(text):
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
        if character := ctx.active:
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


class _WhichSide(Exception):
    """Raised when an attack's list has a word for everyone, which may leave out the NPCs or not."""

    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word


def several(ctx: Context, text: str | None) -> list[Character]:
    """Those of a list with commas, less any after «menos». With none, the party that is here."""
    return _less_spared(ctx, text or "", partial(_listed, ctx))


def targets(
    ctx: Context,
    text: str,
    attacker: Character | None,
    fix: Callable[[str], str],
    is_area: bool = False,
) -> list[Character]:
    """Return the targets in an attack's list. «aliados» and «enemigos» are the attacker's.

    «todos» is asked about, and `fix` makes a corrected line of each list that it may mean.
    """
    asks = attacker is not None or any(each.owner is None for each in known(ctx))
    read = partial(_listed, ctx, attacker=attacker, is_area=is_area, asks_side=asks)
    try:
        return _less_spared(ctx, text, read)
    except _WhichSide as unclear:
        # In «menos Elena», no word stands for the others.
        word = unclear.word
        whole = text if word in text else f"{word} {text}"
        meant = (ENEMIES, ALLIES, f"{ENEMIES} y {ALLIES}")
        fixes = [fix(whole.replace(word, each, 1)) for each in meant]
        raise Refusal("which-side", fixes=fixes) from None


def _less_spared(
    ctx: Context, text: str, read: Callable[[str], list[Character]]
) -> list[Character]:
    text = tidy(text, _LONGEST_LIST)
    but = _BUT.search(text)
    # «El Hombre sin Rostro» leaves nobody out.
    if but and any(_BUT.search(c.name) and key(c.name) in fold(text) for c in known(ctx)):
        but = None
    spared = read(_BUT.sub(",", text[but.end() :])) if but else []
    named = read((text[: but.start()] if but else text) or SCENE)
    if found := [each for each in named if each not in spared]:
        return found
    raise nobody_here(ctx)


def _listed(
    ctx: Context,
    text: str,
    attacker: Character | None = None,
    is_area: bool = False,
    asks_side: bool = False,
) -> list[Character]:
    characters = known(ctx)
    called = {EVERYONE: ctx.table.party, SCENE: ctx.party, **sides(ctx, attacker)}
    fighting = ctx.fight.seats if attacker and ctx.fight else ()
    # The nearest copies leave out the rest: those in an attacker's fight, or else in the scene.
    distance = {c.id: 0 if c.id in fighting else 2 - (ctx.scene in c.scenes) for c in characters}
    stems: set[str] = set()
    for character in sorted(characters, key=lambda each: distance[each.id]):
        # «Sectario» is all of its numbered copies, but an attack may be meant for one of them.
        stem, _, number = key(character.name).rpartition(" ")
        if number.isdigit() and character.owner is None:
            stems |= {stem}
            for group in (stem, *plurals(stem)):
                copies = called.setdefault(group, [])
                is_away = copies and distance[character.id] > distance[copies[0].id]
                copies += [] if is_away else [character]
    if attacker and not is_area:
        called = without(called, *(stem for stem in stems if called[stem][1:]))
    called |= {f"{lead}los {n}": group for n, group in called.items() for lead in ("", "todos ")}
    called |= {name: [attacker] for name in (ONESELF, "yo") if attacker}
    npcs_first = sorted(characters, key=lambda character: character.owner is not None)
    called |= {key(character.name): [character] for character in npcs_first}

    found: dict[int, Character] = {}
    for listed in dict.fromkeys(text.split(",")):
        # «Bruno y Elena» is two names, unless it begins one.
        listed = listed if key(listed) in called else re.sub("(?i) e (?=h?[ií])", " y ", listed)
        is_one = key(listed) in called or " y " not in listed or matching(characters, listed)
        for name in filter(key, [listed] if is_one else dict.fromkeys(listed.split(" y "))):
            if asks_side and key(name) in (EVERYONE, SCENE):
                raise _WhichSide(name.strip())
            named = (
                called[key(name)] if key(name) in called else [_pick(ctx, characters, name.strip())]
            )
            found |= {character.id: character for character in named}
    return list(found.values())


def by_player(ctx: Context) -> dict[str, Character]:
    """The one character that each plays here, by their names and mentions."""
    found = {}
    for member in ctx.table.members.values():
        if len(played := ctx.played_by(member)) == 1:
            for name in (key(member.name), f"@{key(member.name)}", f"<@{member.user_id}>"):
                found[name] = played[0]
    return found


def in_line(ctx: Context, line: Line, among: Sequence[Character], *groups: str) -> Mention | None:
    """Who is named in a line. A group or a player may be any word, unless one points at it."""
    theirs = [name for name, character in by_player(ctx).items() if character in among]
    named = mention(line, among, *groups, *theirs)
    plain = [name for name in theirs if "@" in name or line.body.endswith(f" {name}")]
    named = named if named and named.is_pointed else mention(line, among, *plain)
    if named is None:
        check_slips(line, among)
    return named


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

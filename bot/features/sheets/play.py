"""Making, editing, choosing and retiring characters."""

import re
from dataclasses import replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event, Secrecy
from bot.core.games import AnyGame, game_of
from bot.core.library import Shelf, leading
from bot.core.secrets import secrecy_of_sheet
from bot.core.stored import Rules, Sheet
from bot.core.table import Character, Member, Table, Who
from bot.core.view import View
from bot.text.fields import (
    Fields,
    Number,
    checked_name,
    keyed_affinity,
    read_fields,
    with_affinities,
)
from bot.text.line import Line, key
from bot.text.spelling import nearest
from mechanics.dice.source import Faces
from mechanics.pools import Gauge, Reserve
from mechanics.refusal import Refusal
from mechanics.sheet import ALLY, without
from mechanics.things import Thing

_WOUNDED = (Reserve.HEALTH, Reserve.MAGIC, Reserve.SANITY)
_HOST = r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z]{2,}"
# Its signature expires in a day, and Discord signs anew a link that has none.
_UPLOAD = re.compile(r"https://(cdn\.discordapp\.com|media\.discordapp\.net)/attachments/[^?]+")
_PORTRAIT = re.compile(rf"https://{_HOST}(?::[0-9]+)?/[!-;=?-~]+", re.IGNORECASE | re.ASCII)


class Created(Event, kind="created"):
    character: Character
    rules: Rules
    faces: Faces = ()
    # Only as the table sees it, in place of the sheet.
    is_irregular: bool = False

    @property
    def who(self) -> Who:
        return self.character.who

    def seen(self, view: View) -> Self:
        """The table learns only whether the sheet keeps the rules."""
        character, game = self.character, game_of(self.rules)
        if view.is_full:
            return self
        named = Character(
            id=character.id,
            name=character.name,
            owner=character.owner,
            sheet=type(character.sheet)(),
        )
        return replace(
            self, character=named, faces=(), is_irregular=any(game.problems(character.sheet))
        )


class Edited(Event, kind="edited"):
    before: Character
    after: Character
    rules: Rules
    reason: str = ""

    @property
    def who(self) -> Who:
        return self.after.who

    @property
    def hides_command(self) -> bool:
        return self.before.notes != self.after.notes


class Chosen(Event, kind="chosen"):
    who: Who


class Retired(Event, kind="retired"):
    who: Who
    # The character that its player goes on with.
    successor: Who | None = None


def create(ctx: Attempt, text: str, player: tuple[int, str] | None = None) -> Result:
    """`player` is the user id and name of whoever the GM makes it for."""
    table, owner = seating(ctx, player)
    game = ctx.game
    fields = read_fields(Line.read(text), game.vocabulary(None))
    character = replace(sketch(ctx, game, fields), id=ctx.id)
    problems = list(game.problems(character.sheet))
    if problems and not fields.clauses("forced"):
        fixes = [fields.line.swap(0, 0, "igualmente ")]
        raise Refusal("sheet-problems", problems=problems, fixes=fixes)
    sheet, faces = game.begin(character.sheet, fields, ctx.dice)
    return seat(ctx.at(table), owner, replace(character, sheet=sheet), faces)


def seating(ctx: Attempt, player: tuple[int, str] | None) -> tuple[Table, Member]:
    """The table with the owner of a new character at it. Only the GM makes one for another."""
    if player is None or player[0] == ctx.actor.user_id:
        return ctx.table, ctx.actor
    ctx.require_gm()
    return ctx.table.seating(*player, ctx.id + 1)


def sketch(
    ctx: Context, game: AnyGame, fields: Fields, model: Character | None = None
) -> Character:
    """What a line describes, with no id and no die rolled. It is `model` in all else."""
    unkeyed = fields.clauses("name") + fields.clauses("")
    if len(unkeyed) > 1:
        raise _stray_text(game, None, fields, len(unkeyed) - len(fields.clauses("name")) - 1)
    name = checked_name(fields.text(unkeyed[0]) if unkeyed else "")
    names.check_free(ctx, name)
    base = model or Character(id=0, name=name, sheet=game.blank)
    sheet = _written(game, base.sheet, fields, is_new=True)
    return _described(
        replace(base, name=name, sheet=sheet, notes=fields.line.note or base.notes), fields
    )


def _written(game: AnyGame, sheet: Sheet, fields: Fields, is_new: bool) -> Sheet:
    written: Sheet = with_affinities(game.write(sheet, fields, is_new), fields)
    return written


def seat(ctx: Attempt, owner: Member, character: Character, faces: Faces = ()) -> Result:
    """Makes a new character its owner's active one."""
    character = replace(character, owner=owner.id, joined=ctx.table.sequence)
    if ctx.scene and owner.id not in ctx.table.playing:
        # Or a newcomer would be left out of everything that goes on here.
        character = character.entering(ctx.scene)
    table = ctx.table.with_characters(character)
    table = replace(table, playing={**table.playing, owner.id: character.id})
    return Result(
        table, Created(character=character, rules=table.rules, faces=faces), Secrecy.PRIVATE
    )


def edit(ctx: Attempt, text: str, name: str | None) -> Result:
    before, line = names.own(ctx, name), Line.read(text)
    after = edited(ctx, before, line)
    if before.owner:
        _check_maxima(before.sheet, read_fields(line, ctx.game.vocabulary(before.sheet)))
    return rewrite(ctx, before, after, line.note)


def edited(ctx: Context, before: Character, line: Line) -> Character:
    game = ctx.game
    fields = read_fields(line, game.vocabulary(before.sheet))
    if fields.clauses(""):
        raise _stray_text(game, before.sheet, fields, 0)
    # A number that is typed is the sheet's own, whatever state is moving it just now.
    sheet = _written(game, replace(before.sheet, conditions={}), fields, is_new=False)
    sheet = replace(sheet, conditions=before.sheet.conditions)
    after = _described(replace(before, sheet=sheet), fields)
    if (new_name := fields.last("name")) is not None:
        names.check_free(ctx, checked_name(new_name), but=before.id)
        after = replace(after, name=new_name)
    return after


def _check_maxima(sheet: Sheet, fields: Fields) -> None:
    """From a player, `pv 7` may be what is left after a hit."""
    line, sizes = fields.line, {p.value: sheet.size(p) or 0 for p in _WOUNDED if p in sheet.pools}
    for each in fields.items:
        is_plain = "max" not in line.body[each.start : each.end]
        if is_plain and isinstance(each, Number) and each.code in sizes:
            size = each.value + sizes[each.code] * each.is_signed
            fixes = [line.swap(each.start, each.end, f"{each.code} máximo {size}")]
            raise Refusal("maximum-or-left", reserve=Reserve(each.code), fixes=fixes)


def rewrite(ctx: Attempt, before: Character, after: Character, reason: str = "") -> Result:
    if after == before:
        raise Refusal("nothing-changes")
    event = Edited(before=before, after=after, rules=ctx.table.rules, reason=reason)
    is_secret = before.secret_things and before.hides(*moved_things(ctx.game, before, after))
    secrecy = Secrecy.CONFIDED if is_secret else secrecy_of_sheet(before)
    return Result(ctx.table.with_characters(after), event, secrecy)


def moved_things(game: AnyGame, before: Character, after: Character) -> list[str]:
    """The names of those that an edit changes, takes in hand or puts away."""

    def listed(sheet: Sheet) -> list[tuple[str, Thing, bool]]:
        sheathed = game.sheathed(sheet)
        return [(each.name, each.thing, each.name in sheathed) for each in game.belongings(sheet)]

    had, has = listed(before.sheet), listed(after.sheet)
    return [each[0] for each in (*had, *has) if (each in had) != (each in has)]


def _described(character: Character, fields: Fields) -> Character:
    if presence := fields.clauses("absent", "present"):
        character = replace(character, is_absent=presence[-1].key == "absent")
    if fields.clauses("ally"):
        character = replace(character, sheet=character.sheet.with_condition(ALLY))
    if (notes := fields.last("notes")) is not None:
        character = replace(character, notes=notes)
    if (portrait := fields.last("portrait")) is not None:
        character = replace(character, portrait=checked_portrait(portrait.strip("<>")))
    return character


def checked_portrait(url: str) -> str:
    if url and not _PORTRAIT.fullmatch(url):
        raise Refusal("portrait-url")
    return upload[0] if (upload := _UPLOAD.match(url)) else url


def _stray_text(game: AnyGame, sheet: Sheet | None, fields: Fields, index: int) -> Refusal:
    stray = (fields.clauses("") or fields.clauses("name"))[index]
    text, words = fields.text(stray), game.vocabulary(sheet)
    likely = nearest(key(text), ["ausente", "presente", *words.flags])
    fixes = [fields.line.swap(stray.start, stray.end, name) for name in likely]
    fixes = fixes or keyed_affinity(fields.line, stray)
    if keyed := _keyed(game, text):
        fixes = [fields.line.swap(stray.start, stray.end, keyed)]
    if called := re.match(r"(?:me llamo|se llama) ", key(text)):
        fixes = [fields.line.swap(stray.start, stray.start + called.end(), "nombre: ")]
    if not fixes and not stray.key and not re.match(r"(?:ya )?no ", key(text)):
        fixes = [fields.line.swap(stray.start, stray.start, "equipo: ")]
    return Refusal("unknown-field", text=text, fixes=fixes)


def check_name_ends(ctx: Context, text: str) -> None:
    """In `Locke ladrona plumina`, the library's names are no part of the character's."""
    fields = read_fields(Line.read(text), ctx.game.vocabulary(None))
    line, unkeyed = fields.line, [] if fields.clauses("name") else fields.clauses("")
    for name in unkeyed[:1]:
        for space in re.finditer(" ", line.body[: name.end]):
            rest = line.typed[space.end() : name.end]
            if space.start() > name.start and (keyed := _keyed(ctx.game, rest)):
                fixes = [line.swap(space.end(), name.end, keyed)]
                fixes.append(line.swap(name.start, name.start, "nombre: "))
                raise Refusal("name-or-library", text=rest, fixes=fixes)


def _keyed(game: AnyGame, text: str) -> str:
    """Bare names of the library's, each after its key."""
    keys = {
        Shelf.TRIBE: "tribu",
        Shelf.PROFESSION: "profesion",
        Shelf.FEAT: "dote",
        Shelf.THING: "equipo",
    }
    line = Line.read(text.lstrip(", "))
    for shelf, word in keys.items():
        if found := leading(game.library, shelf, line):
            rest = line.typed[found[1] :]
            return f"{word}: {line.typed[: found[1]]} {_keyed(game, rest) or rest}"
    return ""


def use(ctx: Attempt, name: str) -> Result:
    return activate(ctx, names.own(ctx, name, retired=True))


def activate(ctx: Attempt, character: Character) -> Result:
    """Makes a character its owner's active one, bringing it back if it was retired."""
    if character.owner is None:
        raise Refusal("is-npc", name=character.name)
    if ctx.table.playing.get(character.owner) == character.id:
        raise Refusal("already-active", name=character.name)
    table = ctx.table.with_characters(replace(character, is_retired=False))
    table = replace(table, playing={**table.playing, character.owner: character.id})
    return Result(table, Chosen(who=character.who))


def bring_back(ctx: Attempt) -> Result:
    who = ctx.action.event_as(Retired).who
    ctx.require_control(who)
    return activate(ctx, ctx.present(who))


def retire(ctx: Attempt, name: str | None) -> Result:
    character = names.own(ctx, name)
    if character.owner is None:
        raise Refusal("is-npc", name=character.name)
    if name is None:
        raise Refusal("confirm-retiring", fixes=[character.name])
    table, owner = ctx.table.with_characters(replace(character, is_retired=True)), character.owner
    if table.playing.get(owner) != character.id:
        return Result(table, Retired(who=character.who))
    others = [each for each in table.cast if each.owner == owner and not each.is_retired]
    playing = {**table.playing, owner: others[-1].id} if others else without(table.playing, owner)
    event = Retired(who=character.who, successor=others[-1].who if others else None)
    return Result(replace(table, playing=playing), event)


def held_pools(sheet: Sheet) -> tuple[Gauge, ...]:
    return tuple(gauge for gauge in map(sheet.gauge, sheet.RESERVES) if gauge.size or gauge.left)

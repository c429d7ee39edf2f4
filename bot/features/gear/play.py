"""Putting things on a sheet, taking them off and handing them over."""

import re
from dataclasses import replace
from typing import Any, cast

from bot.core import copies, names
from bot.core.context import Attempt, Context, Correction, Result
from bot.core.events import Event, Secrecy
from bot.core.games import game_of
from bot.core.library import Shelf, find
from bot.core.mentions import mention
from bot.core.secrets import secrecy_of_sheet
from bot.core.table import Character, Who
from bot.features.effects import stacks
from bot.features.rolls.boosts import Closing
from bot.features.rolls.play import Rolled
from bot.features.sheets.groups import GroupEdited, chosen, edit_each
from bot.features.sheets.play import Edited, moved_things, rewrite
from bot.text.fields import MAX_NAME
from bot.text.gear import Belonging, is_same, split_count
from bot.text.line import Line, key
from bot.text.modifiers import check_no_affinity
from bot.text.options import check_unsecret
from bot.text.spanish import MONEY
from bot.text.terms import bounded
from mechanics.refusal import Refusal
from mechanics.sheet import without
from mechanics.things import MAX_COUNT, Thing

_PUTTING_ON = re.compile(r"(?:empuno |me pongo |saco |equipo )?(?:el|la|mi) ")
_ARTICLE = re.compile(r"^(?:tod[oa]s? )?(?:una?|el|la|los|las|mis?) ", re.IGNORECASE)
# Added to the name of a secret thing when another of that name arrives.
_EARLIER = "anterior"


class Equipped(Edited, kind="equipped"):
    @property
    def totals(self) -> tuple[str, ...]:
        return tuple(map(key, moved_things(game_of(self.rules), self.before, self.after)))


class GroupEquipped(GroupEdited, kind="group-equipped"):
    edits: tuple[Equipped, ...]


class Given(Event, kind="given"):
    is_own_move = True
    who: Who
    to: Who
    thing: str
    count: int
    # Whether it is an armour that its taker only carries, since they wear another.
    is_spare: bool = False

    @property
    def subjects(self) -> tuple[Who, ...]:
        return self.who, self.to


class Kept(Closing, kind="kept"):
    """What a purchase was for goes on its buyer's sheet."""

    # Whether it is an armour that is only carried, since another is worn.
    is_spare: bool = False

    def again(self, ctx: Attempt, correction: Correction) -> Result | None:
        return keep(ctx) if ctx.action.event_as(Rolled).is_bought else None


def equipped(ctx: Context, character: Character, line: Line) -> Character:
    check_no_affinity(line)
    held, lead = belongings(ctx, character), _PUTTING_ON.match(line.body)
    bare = Line.read(line.typed[lead.end() :]) if lead else line
    fitted = [each for each in held if each.thing.is_weapon or each.thing.is_worn]
    if any(is_same(bare.body, each.name) for each in held):
        line = bare
    elif kin := [b.name for b in fitted if key(b.name).startswith(f"{key(bare.body)} ")]:
        # `cota` may be the «Cota de mithril» that is held, or another thing.
        raise Refusal("gear-which", fixes=[*kin, f"x1 {bare.typed}"])
    elif lead and find(ctx.table.library, Shelf.THING, bare.body):
        line = bare
    return replace(character, sheet=copies.equip(ctx.game, character.sheet, line))


def put(ctx: Attempt, text: str, name: str | None, is_secret: bool = False) -> Result:
    if not is_secret:
        check_unsecret(text, "secreto")
    line = Line.read(text)
    if paid := re.fullmatch(r"- ?([0-9]+) ([a-z ]{3,})", line.body):
        raise Refusal("gear-negative", text=f"{line.typed[slice(*paid.span(2))]} -{paid[1]}")
    named = None if name or ":" in line.body else mention(line, names.known(ctx))
    if named and named.is_pointed:
        question = named.question(line, "personaje")
        question.fixes = (question.fixes[0], f"otro: {text}")
        raise question
    characters = chosen(ctx, name)
    after = {each.id: equipped(ctx, each, line) for each in characters}
    if is_secret and characters[0].owner:
        return _put_in_secret(ctx, characters, after[characters[0].id], line)

    def edit(before: Character) -> Result:
        return rewrite(ctx, before, after[before.id], line.note).retold(Equipped)

    lacking = [each for each in characters if after[each.id] != each]
    return edit_each(ctx, lacking or characters, edit, GroupEquipped)


def _put_in_secret(
    ctx: Attempt, characters: list[Character], after: Character, line: Line
) -> Result:
    before, *others = characters
    if others:
        raise Refusal("secret-gift-for-one")
    had = {key(each.name) for each in belongings(ctx, before) if each.thing.count}
    new = {key(each.name) for each in belongings(ctx, after)} - had - MONEY
    if new:
        # What is in hand shows at the next attack.
        after = replace(after, sheet=ctx.game.still_equipped(after.sheet, before.sheet))
    result = rewrite(ctx, before, after.hiding(*sorted(new)), line.note).retold(Equipped)
    return replace(result, secrecy=Secrecy.CONFIDED)


def remove(ctx: Attempt, text: str, name: str | None) -> Result:
    characters, line = chosen(ctx, name), Line.read(text)
    holding = [c for c in characters if matching(belongings(ctx, c), split_count(line)[0].body)]
    if not characters[1:]:
        _check_counted(*_held(ctx, characters[0], line), "drop-how-many")
    return edit_each(ctx, holding or characters, lambda c: _remove(ctx, c, line), GroupEquipped)


def _remove(ctx: Attempt, before: Character, line: Line) -> Result:
    held, count = _held(ctx, before, line)
    if count is None:
        after = replace(before, sheet=ctx.game.unequip(before.sheet, held.slot))
    else:
        after, _ = stacks.spend(ctx.game, before, held.name, count)
    return rewrite(ctx, before, after, line.note).retold(Equipped)


def _held(ctx: Context, owner: Character, line: Line) -> tuple[Belonging, int | None]:
    """The one thing that a line names, and how many of it if it says."""
    held = belongings(ctx, owner)
    is_whole = any(key(line.body) == key(each.name) for each in held)
    name, count = (line, None) if is_whole else split_count(line)
    lead = None if matching(held, name.body) else _ARTICLE.match(name.body)
    name = replace(name, body=name.body[lead.end() :]) if lead else name
    found = matching(held, name.body) if key(name.body) else []
    if not found:
        raise stacks.not_held(owner, held)
    if len(found) > 1:
        fixes = [f"{count or ''} {called(each, held)}".strip() for each in found]
        raise Refusal("gear-which", fixes=fixes)
    counted = {"un": 1, "to": found[0].thing.count}.get(lead[0][:2]) if lead else None
    return found[0], counted if count is None else count


def _check_counted(held: Belonging, count: int | None, reason: str) -> None:
    if count is None and held.thing.count > 1:
        fixes = [f"{each} {held.name}" for each in (1, held.thing.count)]
        raise Refusal(reason, thing=held.name, fixes=fixes)


def give(ctx: Attempt, text: str, to: str, acting_as: str | None) -> Result:
    giver, taker, game = names.own(ctx, acting_as), names.find(ctx, to), ctx.game
    held, count = _held(ctx, giver, Line.read(text))
    if not held.thing.count:
        raise stacks.short(giver, held.name, 0)
    if not held.thing.is_carried or giver is taker or count == 0:
        raise Refusal("not-given", thing=held.name)
    _check_counted(held, count, "give-how-many")
    thing = replace(held.thing, count=count or 1)
    poorer, _ = stacks.spend(game, giver, held.name, thing.count)
    if held.thing.count == 1 and (thing.is_weapon or thing.is_worn):
        poorer = replace(giver, sheet=game.unequip(giver.sheet, held.slot))
    taker = _with_name_free(ctx, taker, thing, is_secret=giver.hides(held.name))
    richer = _receiving(ctx, taker, thing)
    taken = stacks.find(game, richer.sheet, thing.label)
    is_spare = taken is not None and vars(taken.thing).get("is_spare", False)
    event = Given(
        who=giver.who, to=taker.who, thing=held.name, count=thing.count, is_spare=is_spare
    )
    # An NPC's things are the GM's secret until one passes to a player, or from one.
    secrecy = Secrecy.OPEN if giver.owner or taker.owner else secrecy_of_sheet(giver)
    if giver.hides(held.name):
        secrecy, richer = Secrecy.CONFIDED, richer.hiding(held.name)
    return Result(ctx.table.with_characters(poorer, richer), event, secrecy)


def _namesake(ctx: Attempt, character: Character, name: str) -> Belonging | None:
    """Return the carried thing of that name, if the character has one."""
    carried = [each for each in belongings(ctx, character) if each.thing.is_carried]
    return next((each for each in carried if is_same(each.thing.label, name)), None)


def _is_alike(one: Thing, other: Thing) -> bool:
    ignored = "count", "name", "is_spare"
    return without(vars(one), *ignored) == without(vars(other), *ignored)


def _with_name_free(ctx: Attempt, taker: Character, gift: Thing, is_secret: bool) -> Character:
    """Return the taker with a secret thing renamed, if it has the name of the gift.

    The gift then goes as if that thing were not there. A refusal would confirm the secret, and so
    would a gift that vanished into it.
    """
    had = _namesake(ctx, taker, gift.label)
    if not (had and taker.hides(had.name)) or (is_secret and _is_alike(had.thing, gift)):
        return taker
    stem = had.thing.label[: MAX_NAME - len(f" {_EARLIER} 99")].rstrip()
    name, number = f"{stem} {_EARLIER}", 1
    while _namesake(ctx, taker, name):
        number += 1
        name = f"{stem} {_EARLIER} {number}"
    renamed = replace(cast(Any, had.thing), name=name)
    sheet = ctx.game.put(ctx.game.unequip(taker.sheet, had.slot), renamed)
    secret_things = without(taker.secret_things, key(had.name))
    return replace(taker, sheet=sheet, secret_things=secret_things).hiding(name)


def _receiving(ctx: Attempt, taker: Character, thing: Thing) -> Character:
    """A gift never changes what something on the sheet does."""
    had = _namesake(ctx, taker, thing.label)
    if had and had.thing.count:
        if not _is_alike(had.thing, thing):
            raise Refusal("no-room-for-gift", name=taker.name, thing=thing.label)
        thing = replace(had.thing, count=bounded(had.thing.count + thing.count, MAX_COUNT))
    return stacks.received(ctx.game, taker, ctx.game.put(taker.sheet, thing))


def keep(ctx: Attempt) -> Result:
    rolled = ctx.action.event_as(Rolled)
    if not (rolled.who and rolled.is_bought and rolled.comment) or rolled.is_final:
        raise Refusal("button-stale")
    buyer = ctx.controlled(rolled.who)
    bought = _ARTICLE.sub("", rolled.comment.partition(" · ")[0])
    # It is one more, even of a weapon that the sheet has.
    is_counted = split_count(Line.read(bought))[1] is not None
    entry = find(ctx.table.library, Shelf.THING, bought)
    count = copies.belonging(ctx.game, entry).thing.count if entry else 1
    line = bought if is_counted else f"x{count} {bought}"
    try:
        after = equipped(ctx, buyer, Line.read(line))
    except Refusal as refusal:
        # A button cannot be asked about its line, so a doubtful name is kept as it was bought.
        plain = next((each for each in refusal.fixes if each.startswith("otro: ")), None)
        if plain is None:
            raise
        after = equipped(ctx, buyer, Line.read(plain))
    after = stacks.received(ctx.game, buyer, after.sheet)
    is_spare = len(ctx.game.sheathed(after.sheet)) > len(ctx.game.sheathed(buyer.sheet))
    event = Kept(who=buyer.who, is_spare=is_spare)
    return Result(ctx.table.with_characters(after), event, amends=ctx.action)


def belongings(ctx: Context, character: Character) -> list[Belonging]:
    return list(ctx.game.belongings(character.sheet))


def matching(held: list[Belonging], text: str) -> list[Belonging]:
    """Those with just that name; failing that, those with a word that so begins."""
    wanted = key(text)
    return (
        [each for each in held if wanted == key(each.name)]
        or [each for each in held if wanted == each.slot]
        or [each for each in held if is_same(wanted, each.name)]
        or [each for each in held if wanted in each.aliases]
        or [each for each in held if f" {wanted}" in f" {key(each.name)}"]
    )


def called(belonging: Belonging, held: list[Belonging]) -> str:
    """What to type for it alone: an item and a spell may share a name."""
    return belonging.name if len(matching(held, belonging.name)) == 1 else belonging.slot

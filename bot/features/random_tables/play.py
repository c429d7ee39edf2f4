"""Rolling on a table of the library, and picking up what it turns up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from bot.core import copies, names
from bot.core.context import Attempt, Context, Result
from bot.core.dice import Tray
from bot.core.events import Event, Secrecy
from bot.core.games import AnyGame
from bot.core.library import Definition, Index, Library, Shelf, find, leading, likely, shelved
from bot.core.registry import System
from bot.core.table import Character, Who
from bot.core.view import View
from bot.features.effects.stacks import acquired, received
from bot.features.rolls import play as rolls
from bot.text.gear import counted_name, is_same
from bot.text.line import SPOILER, Line, fold, key
from bot.text.options import check_unsecret, without_secrecy
from bot.text.random_tables import MAX_TABLE, Inline, Link, Row
from bot.text.spanish import COUNTS
from mechanics.dice.limits import MAX_LENGTH
from mechanics.dice.source import Dice, Faces
from mechanics.dice.tokens import DICE_TERM
from mechanics.random_tables import Die
from mechanics.refusal import Refusal
from mechanics.sums import Sum

_TABLE = re.compile(r"\s*tabla\b:? *", re.IGNORECASE)
_BETWEEN = re.compile(r"[,;+] | y | e (?=h?i)", re.IGNORECASE)
# What may stand before a list of loot and its colon. Other words may be taking the things away.
_FINDING = re.compile(
    r"(?:(?:en )?(?:un|una|el|la) )?"
    r"(?:botin|tesoro|recompensa|premio|hallazgo|cofre|arcon|baul|bolsa|alijo)"
    r"(?: (?:olvidad|abandonad|escondid|enterrad|ocult|viej)[oa])?(?: hay| contiene)?"
    r"|(?:encuentra|halla|gana|recibe|obtiene|consigue)[sn]"
)


@dataclass(frozen=True, slots=True)
class Draw:
    table: str
    die: Die
    faces: Faces


@dataclass(frozen=True, slots=True)
class Find:
    """Something that a result names: a thing of the library, its money, or one of its NPCs."""

    name: str
    count: int


@dataclass
class Drawing:
    pieces: list[str] = field(default_factory=list)
    draws: list[Draw] = field(default_factory=list)
    sums: list[Sum] = field(default_factory=list)
    # The tables that it leads to, and that the library lacks.
    missing: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)


class TableRolled(Event, kind="table-rolled"):
    offers_gm_more = True

    draws: tuple[Draw, ...]
    sums: tuple[Sum, ...]
    wording: str
    comment: str = ""
    missing: tuple[str, ...] = ()
    loot: tuple[Find, ...] = ()
    npcs: tuple[Find, ...] = ()
    taken_by: Who | None = None

    def seen(self, view: View) -> Self:
        return self if view.is_gm else replace(self, npcs=(), missing=())


class Looted(Event, kind="looted"):
    is_own_move = True

    who: Who

    def amend(self, event: TableRolled) -> Event:
        return replace(event, taken_by=self.who)


def typed(ctx: Attempt, text: str, command: System, secret: bool, acting_as: str | None) -> Result:
    """A line of `/tirar`. `tabla de surf agi` is a roll like any other."""
    is_table = _TABLE.match(text) is not None
    if is_table:
        unsecret, is_asked = without_secrecy(text)
        line = Line.read(_TABLE.sub("", unsecret, count=1))
        if entry := named(ctx, line):
            return _rolled(ctx, entry, line.note, secret or is_asked)
        begun = leading(ctx.table.library, Shelf.TABLE, line) if ctx.is_gm else None
        if begun and not re.search(DICE_TERM, line.body):
            if not secret:
                check_unsecret(text, "secreta")
            rest = line.typed[begun[1] : len(line.body)].strip()
            raise Refusal("table-takes-nothing", text=rest, fixes=[f"tabla {begun[0].name}"])
    try:
        return rolls.typed(ctx, text, command, secret, acting_as)
    except Refusal as refusal:
        if len(text) > MAX_LENGTH or re.search(DICE_TERM, text.lower()):
            raise
        wanted = re.sub(r"^.*?\btabla\b:? *", "", key(text.partition("#")[0]))
        near = likely(ctx.table.library, [Shelf.TABLE], wanted) if ctx.is_gm else []
        refusal.fixes = (
            *(f"tabla {name}" for name in near),
            *refusal.fixes[: None if not is_table else not near],
        )
        if not is_table:
            raise
        ctx.require_gm()
        raise Refusal("no-such-table", text=wanted, fixes=refusal.fixes) from None


def named(ctx: Context, line: Line) -> Definition | None:
    library = ctx.table.library if ctx.is_gm else {}
    spellings = (line.body, f"tabla {line.body}", re.sub("^del? ", "", line.body))
    return next(filter(None, (find(library, Shelf.TABLE, each) for each in spellings)), None)


def asked_for(ctx: Context, text: str) -> Definition | None:
    return named(ctx, Line.read(text[found.end() :])) if (found := _TABLE.match(text)) else None


def _rolled(ctx: Attempt, entry: Definition, comment: str, is_secret: bool) -> Result:
    library, secrecy = ctx.table.library, ctx.secrecy(is_secret)
    drawn = draw_row(library, Row("", (Link(entry.name),)), ctx.dice)
    # Cut short, a spoiler would be left open.
    text = SPOILER.sub("…", drawn.text) if len(drawn.text) > MAX_TABLE else drawn.text
    event = TableRolled(
        draws=(*drawn.draws,),
        sums=(*drawn.sums,),
        wording=text[:MAX_TABLE],
        comment=comment,
        missing=(*drawn.missing,),
        loot=_loot(ctx.game, drawn.text),
        npcs=(*_npcs(library, drawn.text),),
    )
    return Result(ctx.table, event, secrecy)


def _loot(game: AnyGame, text: str) -> tuple[Find, ...]:
    """Return the things of a result that only lists them, as in `Un cofre: 2 Pociones y 5 gil`."""
    *leads, listed = text.split(": ")
    if not all(_FINDING.fullmatch(fold(lead)) for lead in leads) or SPOILER.search(listed):
        return ()
    library, things, found = game.library, Index(game.library, Shelf.THING), []
    money = sorted(
        {e.price.money for e in shelved(library, Shelf.THING) if e.price and e.price.money}
    )
    for part in _BETWEEN.split(listed.rstrip(".")):
        name, count = counted_name(part[:MAX_LENGTH])
        coins = [each for each in money if count is not None and is_same(each, name)]
        if thing := things.find(name):
            found.append(
                Find(
                    thing.name,
                    copies.belonging(game, thing).thing.count if count is None else count,
                )
            )
        elif coins:
            found.append(Find(coins[0], count or 0))
        else:
            return ()
    return tuple(each for each in found if each.count)


def _npcs(library: Library, text: str) -> Iterator[Find]:
    """Wherever a result names one, with the number before it."""
    words, at = key(text[:MAX_LENGTH]).split(), 0
    npcs = Index(library, Shelf.NPC)
    while at < len(words):
        rest = " ".join(words[at:])
        found = npcs.leading(Line(rest, re.sub("[.:!?]", " ", rest), ""))
        before = words[at - 1] if at else ""
        count = int(before) if re.fullmatch("[0-9]{1,3}", before) else COUNTS.get(before, 1)
        if found and count:
            yield Find(found[0].name, count)
        at += len(rest[: found[1]].split()) if found else 1


def draw_row(library: Library, row: Row, dice: Dice) -> Drawing:
    """Return a row with its dice thrown, and each table that it leads to rolled in its place."""
    drawn = Drawing()
    _draw_into(drawn, Index(library, Shelf.TABLE), row, Tray(dice))
    return drawn


def _draw_into(drawn: Drawing, tables: Index, row: Row, dice: Tray) -> None:
    for piece in row.pieces:
        if isinstance(piece, Inline):
            drawn.sums.append(Sum(notation=piece.notation).thrown(dice))
            drawn.pieces.append(str(drawn.sums[-1].total))
        elif not isinstance(piece, Link):
            drawn.pieces.append(piece)
        elif entry := tables.find(piece.name):
            faces, result = entry.table.draw(dice)
            drawn.draws.append(Draw(entry.name, entry.table.die, faces))
            _draw_into(drawn, tables, result, dice)
        else:
            drawn.pieces.append(f"tabla {piece.name}")
            drawn.missing.append(piece.name)
        dice.check_limit()


def takers(ctx: Context, picked: Sequence[str]) -> list[Character]:
    """A player's own character, or whichever of the party the GM picks."""
    if not ctx.is_gm:
        return [names.own(ctx)]
    if found := [c for c in ctx.party or ctx.table.party if not picked or str(c.id) in picked]:
        return found
    raise Refusal("nobody-here")


def loot(ctx: Attempt, who: Who) -> Result:
    event, character = ctx.action.event_as(TableRolled), ctx.controlled(who)
    if ctx.action.secrecy is not Secrecy.OPEN:
        raise Refusal("secret")
    if event.taken_by:
        raise Refusal("loot-taken", name=event.taken_by.name)
    sheet = character.sheet
    for each in event.loot:
        sheet = acquired(ctx.game, sheet, each.name, each.count)
    table = ctx.table.with_characters(received(ctx.game, character, sheet))
    return Result(table, Looted(who=who), amends=ctx.action)

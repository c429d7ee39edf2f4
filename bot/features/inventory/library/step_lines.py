"""The steps of a scene that hold a command's line, and how each is read and checked."""

from collections.abc import Mapping
from dataclasses import replace

from pydantic_core import to_json

from bot.core.adventures import StepKind
from bot.core.context import Context
from bot.core.equipping import equip
from bot.core.game_parts import require_fights
from bot.core.games import AnyGame
from bot.core.library import Shelf
from bot.core.table import Character
from bot.core.table_rolls import Find
from bot.features.dice.requests import reading as requests
from bot.features.inventory.gear.reading import equipment_grammar
from bot.features.resources.adjustments import reading as adjustments
from bot.features.resources.adjustments.play import check_pools
from bot.features.resources.loot.play import MAX_FINDS
from bot.grammar.reader import read
from bot.grammar.terms import Reading
from bot.grammar.vocabulary import Vocabulary
from bot.reading.asking import refuse_slots
from bot.reading.encounters import MEMBERS, members_of
from bot.reading.rolls import Setting, roll_grammars
from bot.reading.shelves import StepLine, dialect
from bot.reading.table_rolls import TABLE_ROLL, read_table_roll
from bot.reading.things import names_for, thing_orders
from bot.reading.traps import trap_of
from bot.text.words import spellings
from mechanics.refusal import Refusal


def step_lines(game: AnyGame) -> Mapping[StepKind, StepLine | None]:
    """Return the steps that run a command in a game, with the line of each that takes one."""
    return _EVERY_GAME | dialect(game.rules.kind).steps


def _read_request(ctx: Context, line: str) -> Reading:
    roll = requests.read_request(ctx, line, None)
    roll.planned(ctx)
    requests.read_hidden(roll, None)
    trap_of(roll.reading, ctx.game, names_for(ctx.game))
    return roll.reading


def _read_fight(ctx: Context, line: str) -> Reading:
    """Read `Emboscada` or `Goblin x3, Ogro`, which are all in the library."""
    require_fights(ctx.game)
    encounters = ctx.game.entry_names[Shelf.ENCOUNTER]
    known = Vocabulary.of([*encounters, *ctx.game.entry_names[Shelf.NPC]])
    try:
        reading = read(line, MEMBERS, names={"library npc": known})
    except Refusal:
        raise Refusal("step-fight", text=line) from None
    npcs = [term for term in reading.terms if term.code != "one" or term["npc"] not in encounters]
    if npcs:
        members_of(Reading(npcs), ctx.game)
    return replace(reading, comment="")


def _read_table(ctx: Context, line: str) -> Reading:
    reading = read_table_roll(ctx, table_line(line))
    if reading is None:
        raise Refusal("no-such-table", text=line)
    return reading


def table_line(line: str) -> str:
    """Return the line of `/tirar` that a table's step stands for."""
    return f"{spellings('scene.step')[StepKind.TABLE][0]} {line}"


def _read_adjustment(ctx: Context, line: str) -> Reading:
    effect, reading = adjustments.read_effect(ctx, line)
    anyone = Character(id=0, name="", sheet=ctx.game.blank)
    order = adjustments.order_of(effect, reading, [anyone])
    check_pools(order, order.is_secret)
    return reading


def _read_loot(ctx: Context, line: str) -> Reading:
    return loot_in(ctx, line)[0]


def loot_in(ctx: Context, line: str) -> tuple[Reading, list[Find]]:
    """Return the reading of a line of `/equipo poner`, and its things as loot."""
    game = ctx.game
    reading = read(line, equipment_grammar(game.rules.kind), names=names_for(game))
    refuse_slots(reading, ["target", "spared", "secret"])
    sheet = equip(game, game.blank, thing_orders(reading.value("list"), game, None))

    finds = []
    source = spellings("scene.step")[StepKind.LOOT][0]
    for held in game.belongings(sheet):
        if not (held.thing.is_carried and held.thing.count):
            raise Refusal("step-not-loot", name=held.name)
        built = to_json(replace(held.thing, count=1)).decode()
        finds.append(Find(held.name, held.thing.count, built, source))
    if not 0 < len(finds) <= MAX_FINDS:
        raise Refusal("step-loot-count", limit=MAX_FINDS)
    return reading, finds


_EVERY_GAME: dict[StepKind, StepLine | None] = {
    StepKind.REQUEST: StepLine(
        lambda game: roll_grammars(Setting.at(game.rules), requests.SLOTS), _read_request
    ),
    StepKind.FIGHT: StepLine(lambda _: [MEMBERS], _read_fight),
    StepKind.TABLE: StepLine(lambda _: [TABLE_ROLL], _read_table),
    StepKind.LOOT: StepLine(lambda game: [equipment_grammar(game.rules.kind)], _read_loot),
    StepKind.ADJUST: StepLine(lambda _: adjustments.GRAMMARS, _read_adjustment),
    StepKind.REST: None,
}

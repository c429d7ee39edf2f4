"""A sheet takes a copy of what the library defines, so no later edit of it reaches the sheet."""

import re
from dataclasses import replace

from bot.core.games import AnyGame, SheetT
from bot.core.library import Definition, Shelf, check_slip, find
from bot.core.stored import Sheet
from bot.text.effects import check_length, within
from bot.text.fields import checked_name
from bot.text.gear import Belonging, Span, is_same, split_count
from bot.text.line import Line, key
from bot.text.spanish import MONEY
from bot.text.states import read_state, state_key
from bot.text.terms import bounded
from mechanics.effects import Effect
from mechanics.refusal import Refusal
from mechanics.states import State
from mechanics.things import MAX_COUNT, Thing

# How a sentence about a thing begins: `cambio al hacha`, `aprendo Piro`.
_DEED = re.compile(
    r"(?:me |le )?(?:\w+o(?: (?:al?|el|la|mi|a la|por el|por la|una?))?|\w+[oei] [0-9]+)"
)
_QUOTES = '"«»“”'


def equip(game: AnyGame, sheet: SheetT, line: Line) -> SheetT:
    """What a line of `/equipo poner` does. Its terms change what the library gives to its name."""
    is_whole = find(game.library, Shelf.THING, line.body)
    name, count = (line, None) if is_whole else split_count(line)
    if entry := find(game.library, Shelf.THING, name.body):
        own = belonging(game, entry).thing
        held = _held(game, sheet, own)
        # The bare name of a weapon that is held only takes it in hand.
        if count is not None or not (held and (held.thing.is_weapon or held.thing.is_worn)):
            return take(game, sheet, entry, own.count if count is None else count)
    elif between := game.parting(sheet, line):
        for span in ((0, between[0]), (between[1], len(line.body))):
            with within(line, *span) as part:
                sheet = equip(game, sheet, part)
        return sheet
    after = as_typed(game, sheet, line)
    had = {each.slot for each in game.belongings(sheet)}
    for new in [each for each in game.belongings(after) if each.slot not in had]:
        entry = find(game.library, Shelf.THING, new.name)
        # A spell may share its name with a thing.
        if entry and (new.thing.is_carried or not belonging(game, entry).thing.is_carried):
            return as_typed(game, take(game, sheet, entry, 0), line)
        if key(new.name) == key(name.body) and _is_plain(game, new.thing):
            start = len(name.body) - len(name.body.lstrip())
            span = start, len(name.body.rstrip())
            plain = line.swap(0, 0, "otro: ")
            _check_runs_on(game, sheet, line, span, plain, is_counted=count is not None)
            check_slip(game.library, Shelf.THING, line, span, plain)
    return after


def _check_runs_on(
    game: AnyGame, sheet: Sheet, line: Line, name: Span, plain: str, is_counted: bool
) -> None:
    """In `50 gil cada uno` or `cambio al hacha`, the words by a name would make another thing."""
    held = [each.name for each in game.belongings(sheet)]

    def is_known(text: str) -> bool:
        is_held = any(is_same(text, each) for each in held)
        return text in MONEY or is_held or find(game.library, Shelf.THING, text) is not None

    for space in re.compile(" +").finditer(split_count(line)[0].body, *name):
        known, rest = line.body[name[0] : space.start()], line.typed[space.end() : name[1]]
        if not is_counted and _DEED.fullmatch(known) and is_known(key(rest)):
            # With a count, the verb may add them or spend them.
            meant = [] if known[-1].isdigit() else [line.swap(*name, rest)]
            raise Refusal("name-or-deed", text=rest, fixes=[*meant, plain])
        if is_known(known):
            if is_counted:
                fixes = [line.commenting(space.end(), name[1]), plain]
                raise Refusal("name-or-comment", text=rest, fixes=fixes)
            if re.fullmatch(r"[0-9][0-9.,]*", rest):
                fixes = [line.swap(*name, f"{rest} {line.typed[name[0] : space.start()]}"), plain]
                raise Refusal("name-or-count", text=rest, fixes=fixes)


def as_typed(game: AnyGame, sheet: SheetT, line: Line) -> SheetT:
    """With the library's terms only for the states that its effect names."""
    after: SheetT = game.equip(sheet, line)
    had = [each.thing.effect for each in game.belongings(sheet)]
    for each in game.belongings(after):
        if (effect := each.thing.effect) and effect not in had:
            _check_lifts(game, effect, line)
            after = game.put(after, replace(each.thing, effect=with_states(game, effect, line)))
    return after


def _check_lifts(game: AnyGame, effect: Effect, line: Line) -> None:
    """A cure for `envenenado` would never lift the library's `veneno`."""
    for name in effect.lifts.values():
        start = line.typed.rfind(f"-{name}") + 1
        if start and not find(game.library, Shelf.STATE, name):
            _check_state_slip(game, line, start, name)


def _check_state_slip(game: AnyGame, line: Line, start: int, name: str) -> None:
    span = start, start + len(name)
    check_slip(game.library, Shelf.STATE, line, span, line.swap(*span, f'"{name}"'))


def belonging(game: AnyGame, entry: Definition) -> Belonging:
    with entry.read() as line:
        return next(game.belongings(as_typed(game, game.blank, line)))


def take(game: AnyGame, sheet: SheetT, entry: Definition, count: int) -> SheetT:
    """So many more. What the sheet says of those that it has goes for these too."""
    thing = belonging(game, entry).thing
    held = _held(game, sheet, thing)
    had = held.thing.count if held else 0
    if held and had and not _is_plain(game, held.thing):
        thing = held.thing
    else:
        with entry.read() as line:
            sheet = game.equip(game.unequip(sheet, held.slot) if held else sheet, line)
    total = bounded(had + count, MAX_COUNT) if thing.is_carried else 1
    taken: SheetT = game.put(sheet, replace(thing, count=total))
    return taken


def _held(game: AnyGame, sheet: Sheet, thing: Thing) -> Belonging | None:
    alike = [b for b in game.belongings(sheet) if b.thing.is_carried == thing.is_carried]
    return next((each for each in alike if is_same(each.thing.label, thing.label)), None)


def _is_plain(game: AnyGame, thing: Thing) -> bool:
    return replace(thing, count=1) == game.plain_thing(thing.label)


def state(game: AnyGame, entry: Definition) -> State:
    with entry.read() as line:
        return read_state(line, game.modifiable(None))


def with_states(game: AnyGame, effect: Effect, line: Line) -> Effect:
    """Of an effect that was read from `line`. A state's name in quotes is only that name."""
    if not (game.library and effect.gains):
        return effect
    states = [_defined(game, each, line) for each in effect.gains.values()]
    return check_length(replace(effect, gains={state_key(each.name): each for each in states}))


def _defined(game: AnyGame, typed: State, line: Line) -> State:
    if typed.name[0] in _QUOTES:
        return replace(typed, name=checked_name(typed.name.strip(_QUOTES)))
    entry = find(game.library, Shelf.STATE, typed.name)
    if entry is None:
        if typed.is_label and (start := line.typed.find(typed.name)) >= 0:
            _check_state_slip(game, line, start, typed.name)
        return typed
    own = state(game, entry)
    return replace(
        own,
        modifiers={**own.modifiers, **typed.modifiers},
        each_turn={**own.each_turn, **typed.each_turn},
        loses_turn=own.loses_turn or typed.loses_turn,
        ends=typed.ends or own.ends,
        turns=typed.turns if typed.ends else own.turns,
    )

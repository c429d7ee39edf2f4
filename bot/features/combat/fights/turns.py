"""What the passing of turns does to states."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from bot.core.events import Event
from bot.core.table import Character, Table, Who
from bot.core.view import View
from bot.features.resources.effects.play import AppliedEffect, apply_effect
from mechanics.dice.source import Dice
from mechanics.effects import Effect, each_turn
from mechanics.initiative import Fight
from mechanics.states import Phase, State


@dataclass(frozen=True)
class Tick:
    """What one state did as a turn began or, with no `state`, what ended with a turn."""

    felt: AppliedEffect
    state: str = ""
    # With its dice thrown.
    effect: Effect | None = None
    loses_turn: bool = False

    def seen(self, view: View) -> Self:
        is_readable = self.effect is None or view.can_see_sheet(self.felt.who)
        return replace(
            self, felt=self.felt.seen(view), effect=self.effect if is_readable else Effect()
        )


class Ticking(Event):
    """An event with which turns begin or end."""

    ticks: tuple[Tick, ...] = ()

    @property
    def subjects(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(each.felt.who for each in self.ticks))

    def redacted_for(self, view: View) -> Self:
        return replace(self, ticks=tuple(each.seen(view) for each in self.ticks))


def _tick(table: Table, combatant: int, dice: Dice, start: Table) -> tuple[Table, list[Tick]]:
    ticks = []
    for state in table.characters[combatant].sheet.conditions.values():
        if state.is_due and state.each_turn:
            effect = each_turn(state).thrown(dice)
            table, felt = apply_effect(table, combatant, effect, start=start)
            ticks.append(Tick(felt, state.name, effect))
    character = table.characters[combatant]
    return table.with_sheet(character, character.sheet.with_each_state(State.begun)), ticks


def _end(table: Table, combatant: int) -> tuple[Table, list[Tick]]:
    character = table.characters[combatant]
    sheet = character.sheet.with_each_state(State.passed)
    over = [
        s.name for slot, s in character.sheet.conditions.items() if slot not in sheet.conditions
    ]
    ticks = [Tick(AppliedEffect(character.who, lifted=(*over,)))] if over else []
    return table.with_sheet(character, sheet), ticks


def _put_off(table: Table, combatant: int) -> tuple[Table, list[Tick]]:
    character = table.characters[combatant]
    return table.with_sheet(character, character.sheet.with_each_state(lambda s: s.given(True))), []


def begin(
    table: Table, fight: Fight, dice: Dice, start: Table | None = None
) -> tuple[Table, Fight, list[Tick]]:
    """Begin the fight's current turn, and pass each one that is lost, for a round at most.

    Return the table, the fight at the turn to be played, and what the states did. `start` is the
    table as the action found it, if that has already moved a pool.
    """
    start, ticks, able = start or table, [], table.able_combatant_ids(fight)
    for left in reversed(range(sum(abs(place) in able for place in fight.places))):
        if fight.turn in fight.seconds:
            # Marks run out by the round, but these were of another turn.
            table = table.with_characters(replace(table.characters[fight.turn], marks={}))
        table, begun = _tick(table, fight.turn, dice, start)
        lost = _lost(table.characters[fight.turn])
        ticks += [*begun, *lost]
        if not left or (not lost and fight.turn in table.able_combatant_ids(fight)):
            break
        table, ended = _end(table, fight.turn)
        ticks += ended
        if fight.round == 1:
            fight = replace(fight, forfeited=(*fight.forfeited, fight.place))
        fight = fight.following(table.able_combatant_ids(fight))
    return table, replace(fight, begun=fight.turn), ticks


def _lost(character: Character) -> list[Tick]:
    """Return the tick of the state that takes a combatant's turn away, if there is one."""
    for state in character.sheet.conditions.values():
        if state.loses_turn and state.phase is Phase.RUNNING and not character.sheet.is_down:
            return [Tick(AppliedEffect(character.who), state.name, loses_turn=True)]
    return []


def to_next(
    table: Table, fight: Fight, dice: Dice, is_over: bool = True
) -> tuple[Table, Fight, list[Tick]]:
    """End the current turn, or only put it off, and begin the next."""
    start = table
    overdue: list[Tick] = []
    if fight.begun != fight.turn:
        table, overdue = _tick(table, fight.turn, dice, start)
    table, ended = (_end if is_over else _put_off)(table, fight.turn)
    table, fight, begun = begin(
        table, fight.following(table.able_combatant_ids(fight)), dice, start
    )
    return table, fight, [*overdue, *ended, *begun]


def after_fight(table: Table, leavers: Iterable[Character]) -> Table:
    calm = [replace(c, sheet=c.sheet.with_each_state(State.after_fight)) for c in leavers]
    return table.with_characters(*calm)

"""A fight's one live card, and what is told as it begins, moves and ends."""

from collections.abc import Sequence

from bot.core.table import Character
from bot.core.view import View
from bot.features.combat.attacks.cards import Arm
from bot.features.combat.fights import play as fights
from bot.features.combat.fights.lineup import Combatant, Lineup
from bot.features.combat.fights.ordering import Reordered
from bot.features.combat.fights.play import Entered, FightEnded, Left, TurnPassed
from bot.features.combat.fights.turns import Tick
from bot.features.dice.requests.cards import part_buttons
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.effects import cards as effects
from bot.ui import throws
from bot.ui.actions import render_event
from bot.ui.card import Button, Card, Menu, Option
from bot.ui.effects import described
from bot.ui.markup import Markup, bold, clip, escape, join, number
from bot.ui.people import name_rows, some_names
from bot.ui.pools import SHORT_BAR, bar, state
from bot.ui.presses import Press
from bot.ui.style import style_of
from bot.ui.words import say

# More combatants than this are shown from just before the turn, with the rest a tap away.
_SHOWN = 12
_CONDITIONS_ROOM = 70


class Step(Press, code="turn"):
    by: int
    fight: int
    round: int
    turn: int


class Begin(Press, code="begin"):
    with_all: bool
    is_menu: bool = False


class Arrange(Press, code="arrange"):
    """As a menu, its value is the turn to be moved."""

    fight: int


class Move(Press, code="move-turn"):
    """As a menu, its value is the turn that it goes before, or 0 for none."""

    fight: int
    place: int
    removes: bool = False


class OrderPage(Press, code="order"):
    page: int


@render_event.register
def render_entered(event: Entered, view: View) -> Card:
    rolls = [part.event for part in view.joined if isinstance(part.event, Rolled)]
    entrants = {*event.entrants}
    rows = [
        join(say("row-total", name=who.name, total=each.roll.total), throws.workings(each.roll))
        for each in sorted(rolls, key=lambda rolled: fights.seat_for(rolled, 0).rank)
        for who in each.subjects
        if who in entrants
    ]
    title = say("fight-begins" if event.begins else "fight-joined")
    busy = say("fight-busy", names=some_names(event.busy)) if event.busy else None
    return Card(
        [title, *rows, busy, *(_tick(each, view) for each in event.ticks)], part_buttons(view)
    )


@render_event.register
def render_left(event: Left, view: View) -> Card:
    title = say("fight-left", names=some_names(event.leavers), count=len(event.leavers))
    return Card([title, *(_tick(each, view) for each in event.ticks)])


@render_event.register
def render_turn_passed(event: TurnPassed, view: View) -> Card:
    title = say("fight-title", round=event.round, name=event.to.name)
    return Card([_tick(each, view) for each in event.ticks] or [title])


def _tick(tick: Tick, view: View) -> Markup:
    name, outcome = tick.felt.who.name, effects.outcome(tick.felt, view.rules.kind)
    if tick.effect is None:
        lost = say("turn-lost", name=name, state=tick.state)
        return lost if tick.loses_turn else say("turn-ended", name=name, states=tick.felt.lifted)
    told = say("turn-tick", name=name, state=tick.state)
    return join(told, described(tick.effect), effects.dice(tick.effect), outcome)


@render_event.register
def render_fight_ended(event: FightEnded, view: View) -> Card:
    ended = say("fight-ended-states") if event.ends_states else None
    return Card([say("fight-ended", count=event.rounds), ended])


@render_event.register
def render_reordered(event: Reordered, view: View) -> Card:
    what = _turn_name(event.who.name, event.is_second)
    if event.is_removed:
        title = say("fight-one-turn", name=event.who.name)
    elif event.before:
        title = say("fight-goes-before", what=what, name=event.before.name)
    else:
        title = say("fight-goes-last", what=what)
    return Card([title, *(_tick(each, view) for each in event.ticks)])


def _turn_name(name: str, is_second: bool) -> Markup:
    return say("fight-second", name=name) if is_second else escape(name)


def arrange_card(lineup: Lineup, picked: int = 0) -> Card:
    fight = lineup.fight
    names = {c.place: _turn_name(c.who.name, c.place < 0) for c in lineup.combatants}
    turns = [Option(name, str(at), is_chosen=at == picked) for at, name in names.items()]
    menus, buttons = [Menu(say("fight-move-whom"), Arrange(fight.id), turns)], []
    if picked in names:
        places = [Option(say("fight-last"), "0")]
        places += [
            Option(say("fight-before", name=name), str(at))
            for at, name in names.items()
            if at != picked
        ]
        menus.append(Menu(say("fight-move-where"), Move(fight.id, picked), places))
        has_two = abs(picked) in fight.seconds
        second = Move(fight.id, -abs(picked), has_two)
        buttons = [Button(say("fight-drop-second" if has_two else "fight-add-second"), second)]
    return Card([say("fight-arranging")], buttons, menus)


def muster_card(unseen: Sequence[Character]) -> Card:
    options = [Option(escape(each.name), str(each.id)) for each in unseen]
    return Card(
        [say("fight-unseen"), *name_rows([each.who for each in unseen])],
        [
            Button(say("fight-without"), Begin(False)),
            Button(say("fight-with"), Begin(True), "danger"),
        ],
        [Menu(say("fight-with-some"), Begin(False, is_menu=True), options, takes_many=True)],
    )


def tracker(lineup: Lineup) -> Card:
    fight, present, style = lineup.fight, lineup.combatants, style_of(lineup.rules.kind)
    if not present:
        return Card([say("refusal-fight-is-empty")])
    at, current = next((at, each) for at, each in enumerate(present) if each.place == fight.place)
    first = max(0, min(at - 1, len(present) - _SHOWN))
    moment = fight.id, fight.round, fight.place
    buttons = [
        Button(say("fight-attack"), Arm(), "danger"),
        Button(say("fight-next"), Step(1, *moment), "primary"),
        Button(say("fight-previous"), Step(-1, *moment)),
        *style.turn_buttons(current.sheet),
        Button(say("fight-arrange"), Arrange(fight.id)),
    ]
    if len(present) > _SHOWN:
        buttons.append(Button(say("fight-everyone", count=len(present)), OrderPage(0)))
    note = style.turn_note(current.sheet, lineup.rules) if current.who.owner else None
    title = join(say("fight-title", round=fight.round, name=current.who.name), note)
    rows = [_row(lineup, each) for each in present[first : first + _SHOWN]]
    return Card([title, *rows], buttons, pings=[lineup.player] if lineup.player else [])


def order_card(lineup: Lineup) -> Card:
    rows = [_row(lineup, each) for each in lineup.combatants]
    return Card([say("fight-order", round=lineup.fight.round), *rows], turn_to=OrderPage)


def _row(lineup: Lineup, combatant: Combatant) -> Markup:
    name = _turn_name(combatant.who.name, combatant.place < 0)
    is_turn = combatant.place == lineup.fight.place
    head = ["▶️" if is_turn else "▫️", number(combatant.initiative), bold(name) if is_turn else name]
    conditions = ", ".join(
        f"{each.name} ⏳{each.turns}" if each.turns else each.name for each in combatant.conditions
    )
    health = state(combatant.health, lineup.rules.kind)
    return join(
        join(bar(combatant.health, SHORT_BAR), *head, by=" "),
        health,
        clip(conditions, _CONDITIONS_ROOM),
    )

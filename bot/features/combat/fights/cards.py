"""Render a fight's board, and the cards that tell of its beginning, its turns and its end."""

from collections.abc import Iterator, Sequence

from bot.core.game_parts import has_attacks
from bot.core.games import game_of
from bot.core.table import Character
from bot.core.view import View
from bot.features.combat.attacks.cards import Arm, GroupArm
from bot.features.combat.fights.lineup import Lineup
from bot.features.combat.fights.ordering import Reordered
from bot.features.combat.fights.play import Entered, FightEnded, Left, TurnPassed, seat_for
from bot.features.combat.fights.turns import Ticking
from bot.features.dice.requests.cards import dice_pictures, joined_roll_buttons
from bot.features.dice.rolls.play import Rolled
from bot.features.resources.effects.cards import describe_dice, describe_outcome
from bot.features.resources.loot.cards import SearchBodies, with_loot
from bot.ui import throws
from bot.ui.actions import LINES_OF, Open, Run, render_event
from bot.ui.card import Button, Card, Menu, Option, Tone
from bot.ui.effects import describe_effect
from bot.ui.markup import Markup, bold, clip, escape, join, number
from bot.ui.people import name_rows, some_names
from bot.ui.pools import SHORT_BAR, render_bar, render_status
from bot.ui.presses import Press
from bot.ui.style import style_of
from bot.ui.words import say

# A longer order is shown from just before the current turn, with the rest a tap away.
_MAX_ROWS = 12
_STATES_WIDTH = 70


class Step(Press, code="turn"):
    """«Siguiente» (1) or «Anterior» (−1), at a moment of a fight."""

    by: int
    fight: int
    round: int
    turn: int


class Begin(Press, code="begin"):
    """Start a fight with all the hidden NPCs or none. As a menu, its values are those to take."""

    with_all: bool
    is_menu: bool = False


class Arrange(Press, code="arrange"):
    """«Ordenar». As a menu, its value is the turn to be moved."""

    fight: int


class Move(Press, code="move-turn"):
    """Move or remove a turn. As a menu, its value is the turn that it goes before, or 0."""

    fight: int
    place: int
    removes: bool = False


class OrderPage(Press, code="order"):
    """A page of the whole order of a large fight."""

    page: int


@render_event.register
def render_entered(event: Entered, view: View) -> Card:
    return Card(
        list(_entered_lines(event, view)),
        joined_roll_buttons(view) + _amount_buttons(event, view),
        tone=Tone.NEUTRAL,
        heading_lines=1,
        pictured=dice_pictures(view),
    )


def _entered_lines(event: Entered, view: View) -> Iterator[Markup]:
    yield say("fight-begins" if event.begins else "fight-joined")
    rolls = [each.event for each in view.joined if isinstance(each.event, Rolled)]
    entrants = set(event.entrants)
    for each in sorted(rolls, key=lambda rolled: seat_for(rolled, 0).rank):
        if each.who and each.who in entrants:
            total = say("row-total", name=each.who.name, total=each.roll.total)
            yield join(total, throws.workings(each.roll))
    if event.busy:
        yield say("fight-busy", names=some_names(event.busy))
    yield from _tick_rows(event, view)


LINES_OF[Entered] = _entered_lines


@render_event.register
def render_left(event: Left, view: View) -> Card:
    title = say("fight-left", names=some_names(event.leavers), count=len(event.leavers))
    return Card([title, *_tick_rows(event, view)], _amount_buttons(event, view))


@render_event.register
def render_turn_passed(event: TurnPassed, view: View) -> Card:
    title = say("fight-title", round=event.round, name=event.to.name)
    return Card(_tick_rows(event, view) or [title], _amount_buttons(event, view))


@render_event.register
def render_fight_ended(event: FightEnded, view: View) -> Card:
    states = say("fight-ended-states") if event.ends_states else None
    # The GM's own copy may be gone. Any victory has the button, so that it tells of nothing.
    may_have_loot = event.is_won and not (event.loot or event.hauls or event.is_withheld)
    buttons = [Button(say("loot-search"), SearchBodies(view.id))] if may_have_loot else []
    return with_loot(Card([say("fight-ended", count=event.rounds), states], buttons), event, view)


@render_event.register
def render_reordered(event: Reordered, view: View) -> Card:
    turn = _turn_name(event.who.name, event.is_second)
    if event.is_removed:
        title = say("fight-one-turn", name=event.who.name)
    elif event.before:
        title = say("fight-goes-before", what=turn, name=event.before.name)
    else:
        title = say("fight-goes-last", what=turn)
    return Card([title, *_tick_rows(event, view)], _amount_buttons(event, view))


def _amount_buttons(event: Ticking, view: View) -> list[Button]:
    """Return the table's button by which a GM reads what a state did to an NPC."""
    if view.viewer is None and event.has_npc_amounts:
        return [Button(say("turn-amounts"), Open(view.id))]
    return []


def _tick_rows(event: Ticking, view: View) -> list[Markup]:
    """Return a row for each thing that a state did as turns began and ended."""
    rows = []
    for tick in event.ticks:
        name = tick.felt.who.name
        state = tick.state or say("state-unnamed")
        if tick.effect:
            title = say("turn-tick", name=name, state=state)
            outcome = describe_outcome(tick.felt, view)
            rows.append(
                join(title, describe_effect(tick.effect), describe_dice(tick.effect), outcome)
            )
        elif tick.loses_turn:
            rows.append(say("turn-lost", name=name, state=state))
        else:
            rows.append(say("turn-ended", name=name, states=tick.felt.lifted))
    return rows


def _turn_name(name: str, is_second: bool) -> Markup:
    return say("fight-second", name=name) if is_second else escape(name)


def arrange_card(lineup: Lineup, picked: int = 0) -> Card:
    """Return the menus of «Ordenar»: which turn to move and, once it is `picked`, where to."""
    fight = lineup.fight
    names = {place: _turn_name(c.who.name, place < 0) for place, c in lineup.combatants.items()}
    turns = [Option(name, str(place), is_chosen=place == picked) for place, name in names.items()]
    menus = [Menu(say("fight-move-whom"), Arrange(fight.id), turns)]
    buttons = []
    if picked in names:
        del names[picked]
        places = [Option(say("fight-last"), "0")]
        places += [Option(say("fight-before", name=name), str(at)) for at, name in names.items()]
        menus.append(Menu(say("fight-move-where"), Move(fight.id, picked), places))

        has_second = abs(picked) in fight.seconds
        label = say("fight-drop-second" if has_second else "fight-add-second")
        buttons.append(Button(label, Move(fight.id, -abs(picked), has_second)))
    return Card([say("fight-arranging")], buttons, menus)


def hidden_npcs_card(hidden: Sequence[Character]) -> Card:
    """Return the card that asks the GM which of the NPCs yet to appear are in a new fight."""
    options = [Option(escape(character.name), str(character.id)) for character in hidden]
    return Card(
        [say("fight-unseen"), *name_rows([character.who for character in hidden])],
        [
            Button(say("fight-without"), Begin(False)),
            Button(say("fight-with"), Begin(True), "danger"),
        ],
        [Menu(say("fight-with-some"), Begin(False, is_menu=True), options, takes_many=True)],
    )


def board_card(lineup: Lineup) -> Card:
    """Return a fight's board: the order, and the buttons of whoever has the turn."""
    fight = lineup.fight
    places = list(lineup.combatants)
    if not places:
        return Card([say("refusal-fight-is-empty")])

    style = style_of(lineup.rules.kind)
    current = lineup.combatants[fight.place]
    moment = fight.id, fight.round, fight.place
    next_label = "fight-skip-absent" if lineup.is_turn_of_absent else "fight-next"
    buttons = [
        Button(say(next_label, name=current.who.name), Step(1, *moment), "primary"),
        Button(say("fight-previous"), Step(-1, *moment)),
        *style.turn_buttons(current.sheet),
        Button(say("fight-arrange"), Arrange(fight.id)),
    ]
    if has_attacks(game_of(lineup.rules)):
        buttons.insert(0, Button(say("fight-attack"), Arm(), "danger"))
        if lineup.group_size > 1:
            together = say("fight-attack-together", count=lineup.group_size)
            buttons.insert(1, Button(together, GroupArm(), "danger"))
    if lineup.is_decided:
        buttons.append(Button(say("gm-panel-fight-end"), Run("combate terminar", ""), "success"))
    if len(places) > _MAX_ROWS:
        buttons.append(Button(say("fight-everyone", count=len(places)), OrderPage(0)))

    note = style.turn_note(current.sheet, lineup.rules) if current.who.owner else None
    title = join(say("fight-title", round=fight.round, name=current.who.name), note)
    first = max(0, min(places.index(fight.place) - 1, len(places) - _MAX_ROWS))
    rows = _order_rows(lineup, places[first : first + _MAX_ROWS])
    return Card([title, *rows], buttons, pings=lineup.pings)


def final_card(lineup: Lineup) -> Card:
    """Return what stays of a board when its fight ends: how everyone was left, and no turn."""
    rows = _order_rows(lineup, list(lineup.combatants)[:_MAX_ROWS], is_over=True)
    return Card([say("fight-over", round=lineup.fight.round), *rows])


def order_card(lineup: Lineup) -> Card:
    """Return the whole order of a fight that is too large for its board."""
    rows = _order_rows(lineup, list(lineup.combatants))
    return Card([say("fight-order", round=lineup.fight.round), *rows], turn_to=OrderPage)


def _order_rows(lineup: Lineup, places: Sequence[int], is_over: bool = False) -> list[Markup]:
    """Return a row for each of some turns: «▰▰▰▱▱▱ ▶️ 10 Terra · PV 6/12 · veneno ⏳2»."""
    seats = lineup.fight.places
    rows = []
    for place in places:
        combatant = lineup.combatants[place]
        is_current = place == lineup.fight.place and not is_over
        name = _turn_name(combatant.who.name, place < 0)
        health = combatant.health
        head = join(
            render_bar(health, SHORT_BAR) if health else None,
            "▶️" if is_current else "▫️",
            number(seats[place].initiative),
            bold(name) if is_current else name,
            by=" ",
        )
        states = ", ".join(
            f"{state.name} ⏳{state.turns}" if state.turns else state.name
            for state in combatant.sheet.conditions.values()
        )
        status = render_status(health, lineup.rules, down="health-fallen") if health else None
        rows.append(join(head, status, clip(states, _STATES_WIDTH)))
    return rows

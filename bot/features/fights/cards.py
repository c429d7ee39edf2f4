"""A fight's one live card, and what is told as it begins, moves and ends."""

from dataclasses import dataclass
from operator import attrgetter

from bot.core import combat as arms
from bot.core.table import Character, Table
from bot.features.attacks.cards import Arm
from bot.features.fights import play as fights
from bot.features.fights.play import Entered, FightEnded, Left, TurnPassed
from bot.games.d6 import marks
from bot.games.d6.manoeuvres.play import Manoeuvre, Manoeuvred
from bot.ui import throws
from bot.ui.actions import View, draw_event
from bot.ui.card import Button, Card
from bot.ui.markup import Markup, bold, clip, escape, join, number
from bot.ui.people import some_names
from bot.ui.pools import consequence, health_word, reading
from bot.ui.presses import Press
from bot.ui.words import say, score_label, term
from mechanics.d6.sheet import INSANE
from mechanics.fantasia.scores import MOVEMENT
from mechanics.initiative import Fight
from mechanics.pools import Reserve

# More combatants than this are shown from just before the turn, with the rest a tap away.
_SHOWN = 12
_CONDITIONS_ROOM = 50


@dataclass(frozen=True)
class Step(Press, code="turn"):
    by: int
    fight: int
    round: int
    turn: int


@dataclass(frozen=True)
class Perform(Press, code="move"):
    manoeuvre: Manoeuvre


@dataclass(frozen=True)
class OrderPage(Press, code="order"):
    page: int


@draw_event.register
def _(event: Entered, view: View) -> Card:
    ranked = [(each.who, each.roll) for each in sorted(event.entrants, key=attrgetter("seat.rank"))]
    rows = [
        join(say("row-total", name=who.name, total=roll.total), throws.workings(roll))
        for who, roll in ranked
    ]
    return Card([say("fight-begins" if event.begins else "fight-joined"), *rows])


@draw_event.register
def _(event: Left, view: View) -> Card:
    return Card([say("fight-left", names=some_names(event.leavers), count=len(event.leavers))])


@draw_event.register
def _(event: TurnPassed, view: View) -> Card:
    return Card([say("fight-title", round=event.round, name=event.to.name)])


@draw_event.register
def _(event: FightEnded, view: View) -> Card:
    return Card([say("fight-ended", count=event.rounds)])


@draw_event.register
def _(event: Manoeuvred, view: View) -> Card:
    return Card([say(f"did-{event.manoeuvre}", name=event.who.name, points=event.points)])


def tracker(table: Table) -> Card:
    fight, present = fights.ongoing(table), fights.combatants(table)
    if not present:
        return Card([say("refusal-fight-is-empty")])
    current = table.characters[fight.turn]
    first = max(0, min(present.index(current) - 1, len(present) - _SHOWN))
    rows = [_row(table, fight, each) for each in present[first : first + _SHOWN]]
    moment = fight.id, fight.round, fight.turn
    buttons = [
        Button(say("fight-attack"), Arm(), "danger"),
        Button(say("fight-next"), Step(1, *moment), "primary"),
        Button(say("fight-previous"), Step(-1, *moment)),
        *[
            Button(term(each), Perform(each))
            for each in arms.usual_manoeuvres(table.rules, current)
        ],
    ]
    if len(present) > _SHOWN:
        buttons.append(Button(say("fight-everyone", count=len(present)), OrderPage(0)))
    owner = table.member(current.owner)
    return Card([_title(table, fight), *rows], buttons, pings=[owner.user_id] if owner else [])


def order_card(table: Table) -> Card:
    fight = fights.ongoing(table)
    rows = [_row(table, fight, each) for each in fights.combatants(table)]
    return Card([say("fight-order", round=fight.round), *rows], turn_to=OrderPage)


def _title(table: Table, fight: Fight) -> Markup:
    current = table.characters[fight.turn]
    # An NPC's MO is one of its numbers.
    metres = arms.movement(table.rules, current) if current.owner else None
    movement = None if metres is None else join(score_label(MOVEMENT), number(metres), by=" ")
    return join(say("fight-title", round=fight.round, name=current.name), movement)


def _row(table: Table, fight: Fight, character: Character) -> Markup:
    sheet, is_turn = character.sheet, character.id == fight.turn
    health = sheet.gauge(Reserve.HEALTH)
    name = bold(character.name) if is_turn else escape(character.name)
    # Permanent madness may come from a secret horror, and changes nothing in a fight.
    conditions = [name for slot, name in sheet.conditions.items() if slot != INSANE]
    conditions += map(term, marks.tactics(table, character))
    return join(
        join("▶️" if is_turn else "▫️", number(fight.seats[character.id].initiative), name, by=" "),
        reading(health) if character.owner else health_word(health, sheet.kind),
        consequence(health, sheet.kind) if character.owner else None,
        clip(", ".join(conditions), _CONDITIONS_ROOM),
    )

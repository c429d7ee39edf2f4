"""An encounter with the horrible."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core.journal import Secrecy
from bot.core.secrets import Sight
from bot.games.d6.horror.play import Horrified, Victim, owing
from bot.ui.actions import Open, View, draw_event
from bot.ui.card import MENU_ROOM, Button, Card, Menu, Option
from bot.ui.markup import Markup, escape, join, number, signed
from bot.ui.people import name_rows
from bot.ui.pools import consequence, reading
from bot.ui.presses import Press
from bot.ui.throws import added
from bot.ui.words import say


@dataclass(frozen=True)
class RollOwed(Press, code="owed"):
    """As a menu, its value is the character; as a button, it is whoever the presser runs."""

    entry: int


@dataclass(frozen=True)
class Retarget(Press, code="horror-on"):
    entry: int
    revision: int


@dataclass(frozen=True)
class Unleash(Press, code="horror-go"):
    entry: int
    revision: int


@draw_event.register
def _(event: Horrified, view: View) -> Card:
    action = view.action
    victims = [victim_line(each) for each in event.victims if view.reads_numbers(each.who)]
    debtors = [c for c in owing(view.table, action.id, event) if view.reads_numbers(c.who)]
    roll = [Button(say("horror-roll-madness"), RollOwed(action.id), "danger")] if debtors else []
    if action.secrecy is Secrecy.SHARES and view.sight is not Sight.FULL:
        return Card([say("horror-unseen"), *victims], roll) if victims else _notice(event, view)
    situation = say("horror-situation", modifier=signed(event.modifier)) if event.modifier else None
    was = say("corrected-from", was=event.was) if event.was is not None else None
    lines = [
        say("horror-title", level=event.level, total=event.total),
        join(Markup(f"🎲 {added(event.faces)}"), situation, was),
        *victims,
    ]
    return (
        _preview(event, view, lines)
        if event.is_draft
        else Card(lines, roll + view.reveal_buttons())
    )


def _notice(event: Horrified, view: View) -> Card:
    present = [who for who in event.subjects if view.knows_of(who)]
    mine = Button(say("horror-my-share"), Open(view.action.id), "primary")
    return Card([say("horror-unseen"), *name_rows(present)], [mine], pings=view.players(present))


def _preview(event: Horrified, view: View, lines: Sequence[str]) -> Card:
    action = view.action
    cast = [each for each in view.table.cast if not each.is_retired]
    cast.sort(key=lambda each: (each.id not in action.subject_ids, each.owner is None))
    options = [
        Option(escape(c.name), str(c.id), is_chosen=c.id in action.subject_ids) for c in cast
    ]
    menu = Menu(say("horror-whom"), Retarget(action.id, action.revision), options, takes_many=True)
    # A menu too short for those already chosen would drop some of them unseen.
    fits = len(event.victims) <= MENU_ROOM
    return Card(
        [*lines, say("horror-draft")],
        [Button(say("publish"), Unleash(action.id, action.revision), "danger")],
        [menu] if fits else [],
    )


def victim_line(victim: Victim) -> Markup:
    shock = victim.shock
    occult = f" {'+' if shock.occult > 0 else '−'} {say('score-ocu')} {abs(shock.occult)}"
    defence = Markup(f"{say('score-vol')} {number(shock.will)}{occult if shock.occult else ''}")
    outcome = join(
        say("horror-loss", name=victim.who.name, count=shock.loss),
        say("horror-maddens") if shock.maddens else None,
        consequence(victim.sanity, "d6"),
    )
    return say("row-detailed", row=outcome, details=join(reading(victim.sanity), defence))

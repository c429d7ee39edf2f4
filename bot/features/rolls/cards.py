"""The card of a roll, and the preview of its line."""

from dataclasses import dataclass
from fractions import Fraction

from bot.core.games import System
from bot.core.secrets import Sight, takes_more
from bot.features.rolls.play import Rolled, as_seen, offers
from bot.text.rolls import Order, Roll
from bot.ui import throws
from bot.ui.actions import Open, View, draw_event
from bot.ui.card import Button, Card
from bot.ui.chances import percent
from bot.ui.markup import Markup, bold, clip, join, number
from bot.ui.pools import reading
from bot.ui.presses import Press
from bot.ui.words import say
from mechanics.d6.checks import D6Test
from mechanics.pools import Reserve
from mechanics.rolls import Stake


@dataclass(frozen=True)
class PutIn(Press, code="stake"):
    entry: int
    revision: int
    reserve: Reserve
    points: int


@dataclass(frozen=True)
class Stand(Press, code="stand"):
    entry: int


@dataclass(frozen=True)
class Repeat(Press, code="repeat"):
    entry: int


@dataclass(frozen=True)
class RepeatLine(Press, code="again"):
    """For a roll that was not stored."""

    command: System
    secret: bool
    line: str


@draw_event.register
def roll_card(rolled: Rolled, view: View) -> Card:
    action, seen = view.action, view.sight
    name = rolled.who.name if rolled.who else None
    if seen is Sight.NOTICE and action.parent:
        return Card([say("roll-blind", name=name), _own_pool(rolled, view)], stake_buttons(view))
    if seen is Sight.NOTICE:
        notice = say("roll-secret", name=name or view.member_name(action.entry.actor))
        return Card([notice], [Button(say("open"), Open(action.id))])
    name = name or (view.member_name(action.entry.actor) if rolled.is_repeat else None)
    buttons = stake_buttons(view)
    if seen is Sight.TOTAL and takes_more(view.table, action):
        buttons.append(Button(say("roll-stand"), Stand(action.id), "success"))
    if not action.parent and not _is_purchase(rolled):
        buttons += [*view.reveal_buttons(), Button(say("roll-repeat"), Repeat(action.id))]
    return Card(lines(rolled, name, seen), buttons)


def _own_pool(rolled: Rolled, view: View) -> Markup | None:
    is_theirs = view.viewer and rolled.who and rolled.who.owner == view.viewer.id
    return reading(rolled.pool) if rolled.pool and rolled.roll.boosts and is_theirs else None


def _is_purchase(rolled: Rolled) -> bool:
    return isinstance(rolled.roll, D6Test) and rolled.roll.is_purchase


def stake_buttons(view: View, whose: str | None = None) -> list[Button]:
    return [
        Button(
            join(say(f"stake-{stake.reserve}", points=stake.points), whose),
            PutIn(view.action.id, view.action.revision, stake.reserve, stake.points),
            "primary",
        )
        for stake in offers(view.table, view.action, view.viewer)
    ]


def unstored(rolled: Rolled, secret: bool, name: str | None = None) -> Card:
    again = RepeatLine(rolled.command, secret, rolled.line)
    return Card(lines(rolled, name), [Button(say("roll-repeat"), again)] if again.fits else [])


def lines(rolled: Rolled, name: str | None, seen: Sight = Sight.FULL) -> list[Markup | None]:
    roll = rolled.roll
    purchase = say("roll-purchase") if _is_purchase(rolled) else None
    is_npc = rolled.who and rolled.who.owner is None
    pool = reading(rolled.pool) if rolled.pool and not is_npc else _without_sheet(rolled)
    return [
        headline(roll, seen),
        join(name, throws.subject(roll), join(purchase, quoted(rolled.comment), by=" ")),
        throws.workings(roll),
        join(pool, correction(rolled, seen)),
    ]


def headline(roll: Roll, seen: Sight) -> Markup:
    if seen is Sight.FULL:
        return throws.headline(roll)
    verdict = throws.outcome(roll.success if seen is Sight.VERDICT else None)
    return join(verdict, bold(number(roll.total)), say("difficulty-hidden"))


def correction(rolled: Rolled, seen: Sight) -> Markup | None:
    if rolled.was is None:
        return None
    was = as_seen(rolled.was, seen)
    total = join(number(was.total), throws.target(was), by=" ")
    return say("corrected-from", was=join(total, throws.modifiers(was.modifiers), by=", "))


def quoted(comment: str) -> Markup | None:
    return say("quoted", text=comment) if comment else None


def _without_sheet(rolled: Rolled) -> Markup | None:
    if rolled.who:
        return None
    notes = [say("no-sheet-scores")] if rolled.roll.named_modifiers else []
    notes += [say(f"no-sheet-{boost.reserve}") for boost in rolled.roll.boosts]
    return say("no-sheet", notes=join(*notes, by="; ")) if notes else None


def preview(order: Order, chance: Fraction | None = None) -> Markup:
    """The chance goes first, since a phone cuts the end of a suggestion."""
    odds = None if chance is None else say("preview-chance", chance=percent(chance))
    comment = quoted(clip(order.phrase.comment, 30))
    return join(odds, throws.planned(order.roll), planned_stake(order.stake), comment)


def planned_stake(stake: Stake | None) -> Markup | None:
    return say(f"preview-{stake.reserve}", count=stake.points) if stake else None

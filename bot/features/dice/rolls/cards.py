"""The card of a roll, and the preview of its line."""

from fractions import Fraction
from functools import partial

from bot.core.orders import RollOrder
from bot.core.registry import System
from bot.core.secrets import Sight
from bot.core.stored import Roll
from bot.core.view import View
from bot.features.dice.rolls.boosts import is_kept_as_spare, offers
from bot.features.dice.rolls.play import Rolled, verdict
from bot.ui import throws
from bot.ui.actions import Open, author_name, render_event, reveal_buttons
from bot.ui.card import Button, Card, Tone
from bot.ui.chances import percent
from bot.ui.markup import Markup, bold, clip, join, number
from bot.ui.pools import reading
from bot.ui.presses import Press
from bot.ui.words import quoted as quoted
from bot.ui.words import say
from mechanics.rolls import Stake


class PutIn(Press, code="stake"):
    entry: int
    revision: int
    reserve: str
    points: int


class Stand(Press, code="stand"):
    entry: int


class Keep(Press, code="keep"):
    entry: int


class Repeat(Press, code="repeat"):
    entry: int


class RepeatLine(Press, code="again"):
    """For a roll that was not stored."""

    command: System
    secret: bool
    line: str


@render_event.register
def roll_card(rolled: Rolled, view: View) -> Card:
    name = rolled.who.name if rolled.who else None
    if view.sight is Sight.NOTICE and view.is_joined:
        pool = reading(rolled.pool) if rolled.pool else None
        return Card([say("roll-blind", name=name), pool], stake_buttons(view))
    if view.sight is Sight.NOTICE:
        notice = say("roll-secret", name=name or author_name(view))
        return Card([notice], [Button(say("open"), Open(view.id))])
    name = name or (author_name(view) if rolled.is_repeat or rolled.is_unsigned else None)
    buttons = stake_buttons(view)
    if view.sight is Sight.TOTAL and view.is_roll_open:
        buttons.append(Button(say("roll-stand"), Stand(view.id), "success"))
    if not view.is_joined and rolled.intent and not rolled.intent.is_purchase:
        buttons += [*reveal_buttons(view), Button(say("roll-repeat"), Repeat(view.id))]
    if rolled.is_bought and rolled.comment and not rolled.is_final:
        buttons.append(Button(say("purchase-keep"), Keep(view.id), "success"))
    headline = (
        throws.headline(rolled.roll) if view.sees_everything else _unsure_headline(rolled, view)
    )
    kept = say("purchase-kept") if rolled.is_bought and rolled.is_final else None
    spare = say("purchase-spare") if kept and is_kept_as_spare(view) else None
    return Card(
        [headline, *details(rolled, name, before_correction(view)), kept, spare],
        buttons,
        portrait=view.portrait(rolled.who),
        tone=Tone.of(verdict(view)),
        pictured=partial(throws.pictured, [rolled.roll]),
    )


def stake_buttons(view: View, whose: str | None = None) -> list[Button]:
    return [
        Button(
            join(say(f"stake-{stake.reserve}", points=stake.points), whose),
            PutIn(view.id, view.revision, stake.reserve, stake.points),
            "primary",
        )
        for stake in offers(view)
    ]


def unstored(rolled: Rolled, command: System, secret: bool, name: str | None = None) -> Card:
    again = RepeatLine(command, secret, rolled.line)
    buttons = [Button(say("roll-repeat"), again)] if again.fits else []
    return Card(
        [throws.headline(rolled.roll), *details(rolled, name, None)],
        buttons,
        tone=Tone.of(rolled.roll.success),
        pictured=partial(throws.pictured, [rolled.roll]),
    )


def details(rolled: Rolled, name: str | None, before: Markup | None) -> list[Markup]:
    purchase = say("roll-purchase") if rolled.intent and rolled.intent.is_purchase else None
    return [
        join(name, throws.subject(rolled.roll), join(purchase, quoted(rolled.comment), by=" ")),
        throws.workings(rolled.roll),
        join(reading(rolled.pool) if rolled.pool else _without_sheet(rolled), before),
    ]


def _unsure_headline(rolled: Rolled, view: View) -> Markup:
    total = bold(number(rolled.roll.total))
    return join(throws.outcome(verdict(view)), total, say("difficulty-hidden"))


def before_correction(view: View) -> Markup | None:
    if not isinstance(was := view.event_before_correction, Rolled):
        return None
    total = join(number(was.roll.total), throws.target(was.roll), by=" ")
    return say("corrected-from", was=join(total, throws.modifiers(was.roll.modifiers), by=", "))


def _without_sheet(rolled: Rolled) -> Markup | None:
    if rolled.who:
        return None
    notes = [say("no-sheet-scores")] if rolled.roll.named_modifiers else []
    notes += [say(f"no-sheet-{boost.reserve}") for boost in rolled.roll.boosts]
    return say("no-sheet", notes=join(*notes, by="; ")) if notes else None


def preview(order: RollOrder, planned: Roll, chance: Fraction | None = None) -> Markup:
    """The chance goes first, since a phone cuts the end of a suggestion."""
    odds = None if chance is None else say("preview-chance", chance=percent(chance))
    comment = quoted(clip(order.comment, 30))
    return join(odds, throws.planned(planned), planned_stake(order.stake), comment)


def planned_stake(stake: Stake | None) -> Markup | None:
    return say(f"preview-{stake.reserve}", count=stake.points) if stake else None

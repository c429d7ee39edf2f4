"""The card of a roll, and the preview of its line."""

from fractions import Fraction
from functools import partial

from bot.core.orders import RollOrder
from bot.core.registry import System
from bot.core.secrets import Sight
from bot.core.stored import Roll
from bot.core.view import View
from bot.features.dice.rolls.boosts import available_stakes, is_kept_as_spare, offered_stakes
from bot.features.dice.rolls.play import Rolled, verdict
from bot.ui import throws
from bot.ui.actions import LINES_OF, Open, author_name, render_event, reveal_buttons
from bot.ui.card import Button, Card, Tone
from bot.ui.chances import percent
from bot.ui.markup import Markup, bold, clip, join, number
from bot.ui.pools import render_gauge
from bot.ui.presses import Press
from bot.ui.words import quoted, say
from mechanics.rolls import Stake


class PutIn(Press, code="stake"):
    """Puts points of a pool into a roll."""

    entry: int
    revision: int
    reserve: str
    points: int


class Stand(Press, code="stand"):
    """Declares a roll final, so that its player learns how it went."""

    entry: int


class Keep(Press, code="keep"):
    """Puts what a roll bought on its character's sheet."""

    entry: int


class Repeat(Press, code="repeat"):
    entry: int


class RepeatLine(Press, code="again"):
    """Repeats a roll that was made with no table, and so was not stored."""

    command: System
    secret: bool
    line: str


@render_event.register
def render_rolled(rolled: Rolled, view: View) -> Card:
    if view.sight is Sight.NOTICE:
        return _notice_card(rolled, view)
    return Card(
        roll_lines(rolled, view),
        _roll_buttons(rolled, view),
        portrait=view.portrait(rolled.who),
        tone=Tone.of(verdict(view)),
        pictured=partial(throws.pictured, [rolled.roll]),
    )


def roll_lines(rolled: Rolled, view: View) -> list[Markup]:
    """Return the text of a roll's card, for a viewer who sees at least its total."""
    name = rolled.who.name if rolled.who else None
    if name is None and (rolled.is_repeat or rolled.is_unsigned):
        name = author_name(view)

    if view.sees_everything:
        headline = throws.headline(rolled.roll)
    else:
        total = bold(number(rolled.roll.total))
        headline = join(throws.outcome(verdict(view)), total, say("difficulty-hidden"))
    lines = [headline, *roll_details(rolled, name, correction_note(view))]
    if rolled.is_bought and rolled.is_final:
        lines.append(say("purchase-kept"))
        if is_kept_as_spare(view):
            lines.append(say("purchase-spare"))
    return lines


LINES_OF[Rolled] = roll_lines


def _notice_card(rolled: Rolled, view: View) -> Card:
    """Return the card for a viewer who may know only that someone rolled."""
    name = rolled.who.name if rolled.who else None
    if view.is_joined:
        pool = render_gauge(rolled.pool) if rolled.pool else None
        return Card([say("roll-blind", name=name), pool], stake_buttons(view))
    notice = say("roll-secret", name=name or author_name(view))
    return Card([notice], [Button(say("open"), Open(view.id))])


def _roll_buttons(rolled: Rolled, view: View) -> list[Button]:
    buttons = steady_stake_buttons(rolled, view)
    if view.sight is Sight.TOTAL and view.is_roll_open:
        buttons.append(Button(say("roll-stand"), Stand(view.id), "success"))
    if not view.is_joined and rolled.intent and not rolled.intent.is_purchase:
        buttons += [Button(say("roll-repeat"), Repeat(view.id)), *reveal_buttons(view)]
    if rolled.is_bought and rolled.comment and not rolled.is_final:
        buttons.append(Button(say("purchase-keep"), Keep(view.id), "success"))
    return buttons


def stake_buttons(view: View, whose: str | None = None) -> list[Button]:
    """Return a button for each stake that a roll can take, with `whose` name on it if given."""
    return [_stake_button(view, stake, whose) for stake in available_stakes(view)]


def steady_stake_buttons(rolled: Rolled, view: View, whose: str | None = None) -> list[Button]:
    """Return `stake_buttons` with the closed ones greyed out, so that those beside them stay."""
    live = available_stakes(view)
    if live and not rolled.roll.boosts:
        return [_stake_button(view, stake, whose) for stake in live]

    by_pool = {stake.reserve: stake for stake in [*offered_stakes(rolled, view), *live]}
    return [
        _stake_button(view, stake, whose, is_closed=stake not in live)
        for _, stake in sorted(by_pool.items())
    ]


def _stake_button(view: View, stake: Stake, whose: str | None, is_closed: bool = False) -> Button:
    return Button(
        join(say(f"stake-{stake.reserve}", points=stake.points), whose),
        PutIn(view.id, view.revision, stake.reserve, stake.points),
        "secondary" if is_closed else "primary",
        is_closed,
    )


def unstored_roll_card(
    rolled: Rolled, command: System, secret: bool, name: str | None = None
) -> Card:
    """Return the card of a roll that was made with no table."""
    repeat = RepeatLine(command, secret, rolled.line)
    return Card(
        [throws.headline(rolled.roll), *roll_details(rolled, name, None)],
        [Button(say("roll-repeat"), repeat)] if repeat.fits else [],
        tone=Tone.of(rolled.roll.success),
        pictured=partial(throws.pictured, [rolled.roll]),
    )


def roll_details(rolled: Rolled, name: str | None, note: Markup | None) -> list[Markup]:
    """Return the lines under a roll's headline: who rolled what, the dice, and the small print."""
    purchase = say("roll-purchase") if rolled.intent and rolled.intent.is_purchase else None
    return [
        join(name, throws.subject(rolled.roll), join(purchase, quoted(rolled.comment), by=" ")),
        throws.workings(rolled.roll),
        join(render_gauge(rolled.pool) if rolled.pool else _no_sheet_note(rolled), note),
    ]


def correction_note(view: View) -> Markup | None:
    """Return what a roll came to before it was corrected, or None if it was not."""
    was = view.event_before_correction
    if not isinstance(was, Rolled):
        return None
    total = join(number(was.roll.total), throws.target(was.roll), by=" ")
    return say("corrected-from", was=join(total, throws.modifiers_of(was.roll), by=", "))


def _no_sheet_note(rolled: Rolled) -> Markup | None:
    """Return what a roll with no character could not count or charge, if anything."""
    if rolled.who:
        return None
    notes = [say("no-sheet-scores")] if rolled.roll.named_modifiers else []
    notes += [say(f"no-sheet-{boost.reserve}") for boost in rolled.roll.boosts]
    return say("no-sheet", notes=join(*notes, by="; ")) if notes else None


def preview(order: RollOrder, planned: Roll, chance: Fraction | None = None) -> Markup:
    """Return the suggestion for a roll's line. Its chance goes first, as a phone cuts the end."""
    odds = None if chance is None else say("preview-chance", chance=percent(chance))
    comment = quoted(clip(order.comment, 30))
    return join(odds, throws.describe_plan(planned), planned_stake(order.stake), comment)


def planned_stake(stake: Stake | None) -> Markup | None:
    return say(f"preview-{stake.reserve}", count=stake.points) if stake else None

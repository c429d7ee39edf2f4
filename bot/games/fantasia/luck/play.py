"""Suerte outside a roll's own line: adding it afterwards, and the GM's awards."""

from dataclasses import replace
from typing import Self

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import CharacterEvent
from bot.core.journal import Action
from bot.core.secrets import secrecy_about
from bot.core.table import Character
from bot.core.view import Redactable, View
from bot.features.story.sessions.tally import Ledger, count
from bot.text.line import tidy
from mechanics.fantasia.rules import FantasiaRules
from mechanics.pools import LUCK_POINTS, Gauge, Rough
from mechanics.refusal import Refusal


class Awarded(CharacterEvent, Redactable, kind="awarded"):
    reason: str
    pool: Gauge
    is_banked: bool

    def redacted_for(self, view: View) -> Self:
        """Return the award without the pool, for whoever may not read the sheet."""
        return (
            self
            if view.sees_everything
            else replace(self, pool=Rough(LUCK_POINTS, 0, 0), is_banked=True)
        )


def award(ctx: Attempt, name: str, reason: str = "") -> Result:
    """Give a character one point of Suerte, if it fits."""
    ctx.rules_of(FantasiaRules)
    ctx.require_gm()
    character = names.find(ctx, name)
    sheet = character.sheet.moved(LUCK_POINTS, 1)
    event = Awarded(
        who=character.who,
        reason=tidy(reason),
        pool=sheet.gauge(LUCK_POINTS),
        is_banked=sheet.left(LUCK_POINTS) > character.sheet.left(LUCK_POINTS),
    )
    return Result(ctx.table.with_sheet(character, sheet), event, secrecy_about(character))


def last_roll(ctx: Context, name: str | None) -> int:
    """Return the id of the entry that `/suerte gastar` adds to."""
    ctx.rules_of(FantasiaRules)
    entry_id = ctx.table.last_rolls.get(names.find_own(ctx, name).id)
    if entry_id is None:
        raise Refusal("no-open-roll")
    return entry_id


def holders(ctx: Context) -> list[Character]:
    """Return the characters whose Suerte the actor may look at."""
    ctx.rules_of(FantasiaRules)
    if mine := [*filter(ctx.controls, names.player_characters(ctx))]:
        return mine
    raise Refusal("nobody-here" if ctx.is_gm else "no-sheet")


@count.register
def count_awarded(event: Awarded, ledger: Ledger, action: Action) -> None:
    ledger[event.who].awards += 1

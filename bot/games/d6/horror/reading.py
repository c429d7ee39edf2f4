"""Read a line of `/horror`, and a question about a horror's odds."""

from dataclasses import replace

from bot.core import names
from bot.core.context import Context
from bot.games.d6.horror.play import Encounter
from bot.games.d6.horror.question import HorrorQuestion, ask_horror
from bot.games.d6.reading.horror import read_horror
from bot.reading import targets
from bot.reading.asking import refuse_slots
from mechanics.d6.rules import D6Rules


def read_encounter(
    ctx: Context, text: str, modifier: int, listed: str | None, is_secret: bool
) -> Encounter:
    """Return what a line and the command's other options order. Only the GM knows the horrors."""
    ctx.rules_of(D6Rules)
    ctx.require_gm()
    given = ["secret"] if is_secret else []
    if listed:
        given += ["target", "bare-target"]

    # An NPC's bare name is what is seen, as in `/horror menor el Ahogado`.
    vocabularies = {
        **targets.target_names(ctx),
        **targets.bare_target_names(ctx, names.player_characters(ctx)),
    }
    reading, terror = read_horror(text, ctx.table.library, vocabularies, given)
    named = targets.targets_of(ctx, reading, listed)
    if not named:
        targets.check_unaimed(reading, [each.name for each in ctx.party], "a")
    return Encounter(
        replace(terror, added=terror.added + modifier),
        named or targets.read_name_list(ctx, None),
        reading.comment,
        is_secret or "secret" in reading,
    )


def horror_question(ctx: Context | None, text: str, acting_as: str | None) -> HorrorQuestion:
    """Return the question about the odds of the horror that a line names."""
    reading, terror = read_horror(text, ctx.table.library if ctx and ctx.is_gm else {})
    refuse_slots(reading, ["target"])
    return ask_horror(ctx, terror, acting_as)

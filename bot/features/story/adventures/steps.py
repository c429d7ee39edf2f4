"""Run a scene's step through the use case of the command that it stands for."""

from collections.abc import Callable
from dataclasses import replace

from bot.core import names
from bot.core.adventures import Step, StepKind
from bot.core.context import Attempt, Result
from bot.features.characters.sheets.commands import improve_these
from bot.features.combat.fights import encounters
from bot.features.combat.fights.reading import read_entrants
from bot.features.combat.rests.play import rest
from bot.features.dice.random_tables.reading import roll_named_table
from bot.features.dice.requests.reading import request
from bot.features.inventory.library.scenes import line_of
from bot.features.inventory.library.step_lines import loot_in, table_line
from bot.features.resources.adjustments.play import adjust
from bot.features.resources.adjustments.reading import adjustment
from bot.features.story.adventures import play
from bot.features.story.notes import play as notes
from bot.reading.targets import read_name_list
from bot.text.words import phrases
from mechanics.refusal import Refusal


def run_step(ctx: Attempt, step: Step) -> Result:
    ctx.require_gm()
    return RUNNERS[step.kind](ctx, step, line_of(ctx.game, step))


def _show_clue(ctx: Attempt, step: Step, text: str) -> Result:
    """Write a note for the table or, if it is private, one that the GM then shows to someone."""
    readers = () if step.kind is StepKind.PRIVATE_CLUE else None
    result = notes.write(ctx, text, readers, step.label, is_quest=step.kind is StepKind.QUEST)
    assert isinstance(result.event, notes.Noted)
    return replace(result, event=replace(result.event, is_clue=step.kind is not StepKind.QUEST))


def _fight(ctx: Attempt, _: Step, line: str) -> Result:
    """Start a fight or, if there is one here, bring these NPCs to it."""
    begins = ctx.fight is None
    if begins:
        # With no party, the NPCs would be revealed for a fight among themselves.
        read_name_list(ctx, None)
    return encounters.enter(ctx, read_entrants(ctx, line, begins), begins)


def _roll_table(ctx: Attempt, _: Step, line: str) -> Result:
    result = roll_named_table(ctx, table_line(line), is_secret=False)
    if result is None:
        raise Refusal("no-such-table", text=line)
    return result


def _show_loot(ctx: Attempt, step: Step, line: str) -> Result:
    return play.show_loot(ctx, loot_in(ctx, line)[1], step.text)


def _adjust(ctx: Attempt, step: Step, line: str) -> Result:
    """Adjust whom the line names or, if it names nobody, the party that is here."""
    is_aimed = any(term.slot in ("target", "bare-target") for term in step.terms)
    party = names.SCENE if ctx.scene else names.EVERYONE
    return adjust(ctx, adjustment(ctx, line, None if is_aimed else party))


def _raise_level(ctx: Attempt, *_: object) -> Result:
    return improve_these(ctx, phrases("characters.level")[0], read_name_list(ctx, None))


# Each is given a step and its line. A game adds those of its own steps.
RUNNERS: dict[StepKind, Callable[[Attempt, Step, str], Result]] = {
    StepKind.READ: lambda ctx, _, text: play.read_aloud(ctx, text),
    StepKind.CLUE: _show_clue,
    StepKind.PRIVATE_CLUE: _show_clue,
    StepKind.QUEST: _show_clue,
    StepKind.REQUEST: lambda ctx, _, line: request(ctx, line, None, None),
    StepKind.FIGHT: _fight,
    StepKind.TABLE: _roll_table,
    StepKind.LOOT: _show_loot,
    StepKind.ADJUST: _adjust,
    StepKind.LEVEL: _raise_level,
    StepKind.REST: lambda ctx, *_: rest(ctx),
    StepKind.WAY: lambda ctx, _, name: play.follow_way(ctx, name),
}

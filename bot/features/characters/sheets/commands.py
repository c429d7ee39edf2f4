"""What the lines of `/ficha` and `/mejorar` do: each is read here, and handed to its use case."""

from dataclasses import replace

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.game_parts import Advancement
from bot.core.table import Character
from bot.features.characters.sheets import groups
from bot.features.characters.sheets import play as sheets
from bot.grammar.terms import Reading
from bot.reading import sheets as reading
from bot.reading.targets import read_name_list
from bot.text.line import key
from bot.text.words import spellings, word_set
from mechanics.refusal import Refusal


def read_new(ctx: Context, text: str) -> Reading:
    """Return the reading of a line of `/ficha crear`."""
    return reading.read_sheet(text, reading.dialect(ctx.game.rules.kind).grammars.new, ctx.game)


def read_edit(ctx: Context, before: Character, text: str) -> Reading:
    """Return the reading of a line of `/ficha editar`."""
    grammar = reading.dialect(ctx.game.rules.kind).grammars.edit
    return reading.read_sheet(text, grammar, ctx.game, before.sheet)


def create(ctx: Attempt, text: str, player: tuple[int, str] | None = None) -> Result:
    """Create the character of a line. One that breaks the rules can be forced by a button."""
    description = reading.described(read_new(ctx, text), ctx.game)
    try:
        return sheets.create(ctx, description, player)
    except Refusal as refusal:
        if refusal.reason == "sheet-problems":
            refusal.fixes = (f"{spellings('sheet.forced')['yes'][0]} {text}",)
        raise


def edit(ctx: Attempt, text: str, name: str | None) -> Result:
    """Apply a line to the named character, or to the actor's active one."""
    before = names.find_own(ctx, name)
    read = read_edit(ctx, before, text)
    return sheets.rewrite(
        ctx, before, reading.edited(read, ctx.game, before, ctx.at), reading.comment_of(read)
    )


def edit_with_portrait(ctx: Attempt, text: str, name: str | None, picture: str) -> Result:
    """Apply a line that came with an uploaded portrait. It may say just that: `retrato`."""
    before = after = names.find_own(ctx, name)
    reason = ""
    if key(text).strip(":…") not in ("", *word_set("sheet.only-portrait")):
        read = read_edit(ctx, before, text)
        after = reading.edited(read, ctx.game, before, ctx.at)
        reason = reading.comment_of(read)
    return sheets.rewrite(ctx, before, replace(after, portrait=picture), reason)


def chosen(ctx: Context, text: str | None) -> list[Character]:
    """Return the actor's active character or, if she controls them, all of those named."""
    return groups.controlled(
        ctx, [names.find_own(ctx)] if text is None else read_name_list(ctx, text)
    )


def improve(ctx: Attempt, text: str, whom: str | None) -> Result:
    """Carry out a line of `/mejorar` for the named characters, or for the active one."""
    return improve_these(ctx, text, chosen(ctx, whom))


def improve_these(ctx: Attempt, text: str, characters: list[Character]) -> Result:
    if not isinstance(ctx.game, Advancement):
        raise ctx.game.lacks_part()
    improvement = reading.improvement_of(text, ctx.game, [each.sheet for each in characters])
    return ctx.game.improve(ctx, characters, improvement)

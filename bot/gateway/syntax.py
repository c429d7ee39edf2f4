"""What a command's line may say. Its form, its autocomplete and its usage all come from that."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass

from bot.core import names
from bot.core.context import Context
from bot.core.library import Shelf
from bot.core.registry import System
from bot.core.table import Character, sheet_of
from bot.gateway.typed import Command
from bot.grammar.completing import Completion, completions
from bot.grammar.grammar import Grammar, Hole
from bot.grammar.holes import ListOf, Rest
from bot.grammar.vocabulary import Names, Vocabulary
from bot.reading import characters
from bot.reading.sheets import sheet_names
from bot.reading.targets import target_names
from bot.reading.thing_names import KNOWN
from bot.text.line import fold
from mechanics.refusal import Refusal

# The slots whose new name is often one of a shelf's, by their section.
_SHELVED = {
    "state.name": Shelf.STATE,
    "effect.lift": Shelf.STATE,
    "fantasia-sheet.tribe": Shelf.TRIBE,
    "fantasia-sheet.profession": Shelf.PROFESSION,
}
_HELD = ("thing.name", "gear.ware")


@dataclass(frozen=True)
class Named(Rest):
    """A name in a command's option. A form offers a vocabulary's, and the command looks it up."""

    key: str

    def choices(self, names: Names) -> Vocabulary | None:
        return names.get(self.key)


# What each option that names characters takes.
NAMING_OPTIONS: dict[str, Hole] = {
    "personaje": Named("controlled"),
    "como": Named("controlled"),
    "contra": Named("cast"),
    "a": ListOf(Named("cast")),
    "objetivo": ListOf(Named("cast")),
}


@dataclass(frozen=True)
class Syntax:
    """One kind of line that a command takes. Its form is that of its first grammar."""

    grammars: Sequence[Grammar]
    _: KW_ONLY
    # The word that it begins with, if the command takes several kinds.
    lead: str = ""
    is_gms: bool = False
    # Whether its form asks for a comment, as that of any action does.
    has_comment: bool = False
    # The shelves whose names are suggested for some slots, by their section.
    shelves: Mapping[str, Shelf] | None = None
    # The vocabularies that it needs besides the usual ones, for whom the line is about.
    names: Callable[[Context, Character | None], Names] | None = None
    # The option that takes the line, if it is not the command's first.
    option: str = ""

    def option_in(self, command: Command) -> str:
        return self.option or command.parameters[0].name

    def names_at(self, ctx: Context, options: Mapping[str, object]) -> Names:
        """Return the vocabularies of a line. Nobody is offered a name that is secret to them."""
        if self.is_gms:
            ctx.require_gm()
        named = options.get("personaje") or options.get("como")
        character = None
        with suppress(Refusal):
            character = names.find_own(ctx, str(named) if named else None)
        found = {**target_names(ctx), **sheet_names(ctx.game, sheet_of(character))}
        found |= dict.fromkeys(_HELD, found[KNOWN])
        for section, shelf in {**_SHELVED, **(self.shelves or {})}.items():
            found[section] = _shelf(ctx, shelf)
        known = names.known_characters(ctx)
        found["own"] = characters.other_own_characters(ctx)
        found["controlled"] = Vocabulary.of([each.name for each in known if ctx.controls(each)])
        found["cast"] = Vocabulary.of([each.name for each in known])
        return {**found, **self.names(ctx, character)} if self.names else found


def _shelf(ctx: Context, shelf: Shelf) -> Vocabulary:
    if shelf.is_secret and not ctx.is_gm:
        return Vocabulary.of(())
    return Vocabulary(lambda: [(name, name) for name in ctx.game.entry_names[shelf]])


# Returns the kinds of line that a command takes in a game. There may be none.
SyntaxOf = Callable[[System], Sequence[Syntax]]
# By the command's name, as its declaration gave it.
SYNTAX_OF: dict[str, SyntaxOf] = {}


def syntaxes(game: str) -> dict[str, Sequence[Syntax]]:
    """Return the kinds of line of every command that takes one in a game."""
    found = {command: syntax_of(System(game)) for command, syntax_of in SYNTAX_OF.items()}
    return {command: own for command, own in found.items() if own}


def syntaxes_at(ctx: Context | None, command: str) -> Sequence[Syntax]:
    """Return the kinds of line that a command takes at a table. Without one there are none."""
    if ctx is None or command not in SYNTAX_OF:
        return ()
    return SYNTAX_OF[command](System(ctx.table.rules.kind))


def completed(syntax: Syntax, text: str, names: Names) -> list[Completion]:
    """Return the lines that go on from a half-typed one."""
    lead = f"{syntax.lead} ".lstrip()
    if fold(text).startswith(lead):
        found = completions(text[len(lead) :], syntax.grammars, names)
        return [Completion(lead + completion.line, completion.is_name) for completion in found]
    return [Completion(syntax.lead)] if lead.startswith(fold(text)) else []

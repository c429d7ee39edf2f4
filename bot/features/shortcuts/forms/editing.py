"""Open «Editar», a form filled with what a sheet, a thing or a library entry already says."""

from collections.abc import Sequence
from dataclasses import replace

from bot.core import names
from bot.core.context import Context
from bot.core.library import Definition, Shelf
from bot.core.profiles import profile_of
from bot.core.table import Character
from bot.features.inventory.library.scenes import write_scene
from bot.features.shortcuts.forms.cog import OpenForm
from bot.features.shortcuts.forms.options import CommandDraft
from bot.features.shortcuts.forms.questions import PROFILE_GROUP
from bot.gateway.asking import load_context
from bot.gateway.calls import Call, command_named
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction
from bot.gateway.syntax import syntaxes_at
from bot.grammar.terms import Term
from bot.reading import sheets, things
from bot.reading.prices import price_term
from bot.reading.random_tables import write_rows
from bot.reading.saved import restored
from bot.reading.shelves import own_grammar
from bot.reading.thing_details import detail_terms
from bot.text.portraits import is_upload
from bot.text.prose import MAX_PROSE
from bot.ui.editing import EditEntry, EditProfile, EditSheet, EditThing
from bot.ui.words import say
from mechanics.refusal import Refusal
from mechanics.things import AFFINITIES, Thing

# The code and the hole of each field of a profile that is no passage.
_PROFILE_FORMS = {"nickname": ("new", "name"), "age": ("text", "phrase")}


@on_press(EditSheet)
async def edit_sheet(interaction: Interaction, press: EditSheet) -> None:
    ctx = await load_context(interaction)
    character = ctx.controlled_character(names.find_by_id(ctx, press.character).who)
    held = [belonging.name for belonging in ctx.game.belongings(character.sheet)]
    reminder = say("form-sheet-gear", things=held) if held else None
    terms = _sheet_terms(ctx, character)
    form = _filled_form(interaction, ctx, "ficha editar", terms, character)
    form.draft.reminder = reminder
    await form.show(form.draft.root)


@on_press(EditProfile)
async def edit_profile(interaction: Interaction, press: EditProfile) -> None:
    ctx = await load_context(interaction)
    character = ctx.controlled_character(names.find_by_id(ctx, press.character).who)
    form = _filled_form(interaction, ctx, "ficha editar", _profile_terms(character), character)
    await form.ask_group(form.draft.root, PROFILE_GROUP)


@on_press(EditThing)
async def edit_thing(interaction: Interaction, press: EditThing) -> None:
    ctx = await load_context(interaction)
    character = ctx.controlled_character(names.find_by_id(ctx, press.character).who)
    for held in ctx.game.belongings(ctx.game.in_sight(character.sheet)):
        if held.name == press.value:
            terms = _thing_terms(ctx, held.name, held.thing)
            form = _filled_form(interaction, ctx, "equipo poner", terms, character)
            await form.show(form.draft.root)
            return
    raise Refusal("button-stale")


@on_press(EditEntry)
async def edit_entry(interaction: Interaction, press: EditEntry) -> None:
    ctx = await load_context(interaction)
    ctx.require_gm()
    if (entry := ctx.table.library.get(press.slot)) is None:
        raise Refusal("button-stale")
    terms = _entry_terms(ctx, entry)
    form = _filled_form(interaction, ctx, "biblioteca guardar", terms, lead=entry.shelf.value)
    await form.show(form.draft.root)


def _filled_form(
    interaction: Interaction,
    ctx: Context,
    command: str,
    terms: Sequence[Term],
    character: Character | None = None,
    lead: str = "",
) -> OpenForm:
    """Return a filled form. A command for a character is sent only what changes."""
    syntax = next(each for each in syntaxes_at(ctx, command) if each.lead == lead)
    draft = CommandDraft(interaction.id, Call(command_named(interaction, command), {}), syntax)
    if character:
        draft.sends_only_changes = True
        draft.root.title += f" · {character.name}"
        draft.options["personaje"] = names.unique_name(ctx, character)
        # A count in a line adds more, which is no way to edit one.
        draft.root.fields = [f for f in draft.root.fields if f.slot not in ("personaje", "count")]

    vocabularies = draft.names_at(ctx)
    draft.root.fill(terms, vocabularies)
    # As the form will give them back, so that only a real change counts as one.
    draft.before = draft.root.to_terms(vocabularies)
    return OpenForm(interaction, ctx, draft)


def _sheet_terms(ctx: Context, character: Character) -> list[Term]:
    """Return a sheet's name, numbers, affinities and notes. Its lists are only added to."""
    rules = ctx.table.rules
    slots = sheets.dialect(rules.kind).grammars.edit.by_name
    # A number that is typed is the sheet's own, whatever state is moving it just now.
    sheet = replace(character.sheet, conditions={})
    terms = [Term("new-name", "new", {"name": character.name})]
    for code, value in ctx.game.schema.numbers(sheet).items():
        if code in slots:
            terms.append(Term(code, "number", {"value": value}))
        elif code in sheet.pool_specs and sheet.pool_specs[code].has_typed_size:
            terms.append(Term("score", "maximum", {"score": code, "value": value}))
        elif value:
            terms.append(Term("score", "equals", {"score": code, "int": value}))
    for slot, scale in AFFINITIES.items():
        if types := [each.name for each in sheet.affinities.values() if each.scale is scale]:
            terms.append(Term(slot, "listed", {"types": types}))
    terms += _profile_terms(character)
    if character.notes:
        terms.append(Term("notes", "text", {"text": character.notes}))
    return terms


def _profile_terms(character: Character) -> list[Term]:
    terms = []
    if character.portrait and not is_upload(character.portrait):
        terms.append(Term("portrait", "link", {"link": character.portrait}))
    for slot, text in profile_of(character).items():
        if text:
            code, hole = _PROFILE_FORMS.get(slot, ("text", "passage"))
            terms.append(Term(slot, code, {hole: text}))
    return terms


def _thing_terms(ctx: Context, name: str, thing: Thing) -> list[Term]:
    """Return all that a thing is, but for its count."""
    return [
        Term("name", "new", {"name": name}),
        *things.dialect(ctx.table.rules.kind).terms_of(thing),
        *detail_terms(thing),
    ]


def _entry_terms(ctx: Context, entry: Definition) -> list[Term]:
    """Return all that a library entry says, with its price and its description."""
    if entry.shelf.has_steps:
        steps = write_scene(ctx.game, entry)
        return [Term("name", "new", {"name": entry.name}), Term("steps", "text", {"text": steps})]
    if entry.shelf is Shelf.TABLE:
        rows = write_rows(entry.table)
        if len(rows) > MAX_PROSE:
            raise Refusal("table-past-form", limit=MAX_PROSE)
        return [Term("name", "new", {"name": entry.name}), Term("rows", "text", {"text": rows})]
    terms = [*restored(entry.terms, own_grammar(ctx.table.rules.kind, entry.shelf)).terms]
    if entry.price:
        terms.append(price_term(entry.price))
    if entry.notes:
        terms.append(Term("notes", "text", {"text": entry.notes}))
    return terms

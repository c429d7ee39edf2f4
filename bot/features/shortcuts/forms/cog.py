"""Open a command's form, fill it by taps, and run the command with its line."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import discord
from cachetools import TTLCache
from discord import AppCommandOptionType as Kind

from bot.core.context import Context
from bot.features.shortcuts.forms import questions
from bot.features.shortcuts.forms.cards import (
    FormSent,
    FormStep,
    Verb,
    form_card,
    sent_card,
    titles,
)
from bot.features.shortcuts.forms.draft import CODE, COMMENT, Draft, Page
from bot.gateway import sending
from bot.gateway.asking import load_context, load_context_or_none, run_once_per_message
from bot.gateway.fixes import Call, Command, command_named
from bot.gateway.forms import form_answers, send_form
from bot.gateway.registry import FORM_OPENERS, on_press, selected_values
from bot.gateway.sending import Interaction, end_trial, reply, turn_page, update_message
from bot.gateway.syntax import NAMING_OPTIONS, Syntax, syntaxes_at
from bot.gateway.taps import ignore_double_tap
from bot.grammar.holes import HOLES, MAX_NUMBER, Number
from bot.grammar.vocabulary import Names
from bot.text.line import fold
from bot.text.prose import FORM_MARK
from bot.ui.actions import Run
from bot.ui.card import Button, Card, Form
from bot.ui.fields import Field, Label, labels, title_of
from bot.ui.words import say, say_plain
from mechanics.refusal import Refusal
from mechanics.sheet import without

_HOURS_KEPT, _MOST_DRAFTS = 6, 1024


@lru_cache(maxsize=1)
def _drafts(_: discord.Client) -> TTLCache[tuple[int, int, int], Draft]:
    """Return the open forms, by their table, their author and their id."""
    return TTLCache(maxsize=_MOST_DRAFTS, ttl=_HOURS_KEPT * 3600)


async def open_blank(interaction: Interaction, call: Call) -> bool:
    """Open the form that a line asks for with `+`. Return False if it asks for none."""
    if "answer" in interaction.extras:
        # A chat message cannot be answered with a form.
        return False
    ctx, name = await load_context_or_none(interaction), call.command.qualified_name
    if not (ctx and (offered := syntaxes_at(ctx, name))):
        return False
    line = fold(" ".join(str(call.options.get(offered[0].option_in(call.command))).split()))
    for syntax in offered:
        if line == f"{syntax.lead} {FORM_MARK}".strip():
            end_trial(interaction)
            draft = new_draft(call, syntax)
            first = FormSent(keep(interaction, ctx, draft), "", Verb.GROUP, is_first=True)
            await _ask(interaction, ctx, draft, first)
            return True
    if line == FORM_MARK:
        offered[0].names_at(ctx, {})
        buttons = [
            Button(_title(name, each), Run(name, f"{each.lead} {FORM_MARK}")) for each in offered
        ]
        await reply(interaction, Card([say("form-which")], buttons), private=True)
    return line == FORM_MARK


FORM_OPENERS.append(open_blank)


def _title(command: str, syntax: Syntax) -> str:
    return title_of(syntax.grammars[0], f"{command} {syntax.lead}".strip())


def new_draft(call: Call, syntax: Syntax) -> Draft:
    """Return an empty form for a command, with the options that it came with."""
    command, page = call.command, Page.of(syntax.grammars[0])
    given = without(call.options, syntax.option_in(command), *command.extras["written_in"])
    extras = [*_option_fields(command, syntax)]
    if page.grammar.is_action or syntax.has_comment:
        label = _option_label(COMMENT, command.qualified_name)
        extras.append(Field(COMMENT, label, {"": ""}, {"text": HOLES["text"]}))
    page.fields = [*page.fields, *extras]
    for field in extras:
        if value := given.pop(field.slot, None):
            entry = page.add(field)
            entry.answers = {entry.keys[0]: say_plain("form-yes") if value is True else str(value)}
    name = command.qualified_name
    return Draft(name, _title(name, syntax), page, syntax.lead, given)


def _option_fields(command: Command, syntax: Syntax) -> Iterator[Field]:
    """Yield a field for each of a command's other options that a form can ask for."""
    skipped = syntax.option_in(command), *command.extras["written_in"]
    for option in command.parameters:
        name = option.name
        if option.type is Kind.user or name in skipped:
            continue
        label = _option_label(name, command.qualified_name)
        if option.choices:
            yield Field(name, label, {str(each.value): each.name for each in option.choices}, {})
        elif option.type is Kind.boolean:
            yield Field(name, label, {say_plain("form-yes"): say_plain("yes")}, {})
        elif option.type is Kind.integer:
            number = Number(may_be_signed=True, most=int(option.max_value or MAX_NUMBER))
            yield Field(name, label, {"": ""}, {"int": number})
        else:
            yield Field(name, label, {"": ""}, {"text": NAMING_OPTIONS.get(name, HOLES["text"])})


def _option_label(option: str, command: str = "") -> Label:
    written = labels()["options"]
    return Label.of(written.get(f"{command} {option}") or written[option])


def keep(interaction: Interaction, ctx: Context, draft: Draft) -> int:
    """Remember a new form, and return its id."""
    _drafts(interaction.client)[ctx.table.id, interaction.user.id, interaction.id] = draft
    return interaction.id


def _syntax(ctx: Context, draft: Draft) -> Syntax:
    return next(each for each in syntaxes_at(ctx, draft.command) if each.lead == draft.lead)


def names_of(ctx: Context, draft: Draft) -> Names:
    """Return the names that a form offers, or refuse someone who may not use its command."""
    return _syntax(ctx, draft).names_at(ctx, draft.options | draft.chosen_options())


async def _opened(interaction: Interaction, press: FormStep) -> tuple[Context, Draft]:
    ctx, drafts = await load_context(interaction), _drafts(interaction.client)
    key = ctx.table.id, interaction.user.id, press.draft
    if key not in drafts:
        raise _expired(form_answers(interaction) if isinstance(press, FormSent) else [])
    # Storing it again starts its hours afresh.
    draft = drafts[key] = drafts[key]
    return ctx, draft


def _expired(sent: Sequence[str]) -> Refusal:
    """Return the refusal of a form that is gone, which gives back what was just typed in it."""
    typed = [each for each in sent if each]
    return Refusal("form-expired", count=len(typed), typed=typed)


async def _ask(interaction: Interaction, ctx: Context, draft: Draft, press: FormSent) -> None:
    """Open the Discord form whose answers will come with a press. With no questions, the card."""
    names = names_of(ctx, draft)
    blanks = _blanks(draft, press, names)
    await sending.stop_clock(interaction)
    # A late answer can no longer be a Discord form, but the card leads to one.
    if not blanks or interaction.response.is_done():
        await _show(interaction, ctx, draft, press)
        return
    title = titles(draft, press.path)[-1]
    if press.verb is Verb.CHANGE and len(blanks) > 1:
        title = blanks[0].entry.field.label.text
    await send_form(interaction, Form(title, press, [each.question(names) for each in blanks]))


def _blanks(draft: Draft, press: FormSent, names: Names) -> Sequence[questions.Blank]:
    page = draft.page(press.path)
    if press.verb is Verb.CHANGE:
        return questions.blanks_of(page, page.entries[press.number])
    groups = [*questions.groups_of(draft, page).values()]
    return [*questions.group_blanks(page, groups[press.number], names)] if groups else []


async def _show(interaction: Interaction, ctx: Context, draft: Draft, press: FormStep) -> None:
    card = form_card(press.draft, draft, press.path, names_of(ctx, draft))
    if isinstance(press, FormSent) and press.is_first:
        await reply(interaction, card, private=True)
    else:
        await turn_page(interaction, card, 0)


@on_press(FormSent)
async def take_answers(interaction: Interaction, press: FormSent) -> None:
    ctx, draft = await _opened(interaction, press)
    blanks, sent = _blanks(draft, press, names_of(ctx, draft)), form_answers(interaction)
    if len(blanks) != len(sent):
        # The table has changed under it, so that it would now ask something else.
        raise _expired(sent)
    questions.answer(blanks, sent)
    await _show(interaction, ctx, draft, press)


@on_press(FormStep)
async def step(interaction: Interaction, press: FormStep) -> None:
    if press.verb is Verb.SAVE:
        ignore_double_tap(interaction)
    ctx, draft = await _opened(interaction, press)
    page, picked = draft.page(press.path), [int(each) for each in selected_values(interaction)]
    if press.verb is Verb.SAVE:
        await _save(interaction, ctx, draft, press)
    elif press.verb is Verb.GROUP:
        await _ask(interaction, ctx, draft, FormSent(**vars(press)))
    elif press.verb is Verb.ADD:
        entry = page.add(page.fields[picked[0]])
        await _open_entry(interaction, ctx, draft, press, page.entries.index(entry))
    elif press.verb is Verb.CHANGE:
        await _open_entry(interaction, ctx, draft, press, picked[0])
    else:
        if press.verb is Verb.REMOVE:
            page.entries[picked[0]].clear()
        if press.verb is Verb.LINE:
            draft.shows_line = not draft.shows_line
        await _show(interaction, ctx, draft, press)


async def _open_entry(
    interaction: Interaction, ctx: Context, draft: Draft, press: FormStep, number: int
) -> None:
    """Ask for an entry's answers, or go into its page. A switch is just turned on."""
    page = draft.page(press.path)
    entry, inner = page.entries[number], f"{press.path}.{number}".lstrip(".")
    if entry.page and entry.is_filled:
        await _show(interaction, ctx, draft, FormStep(press.draft, inner, Verb.SHOW))
    elif entry.page:
        await _ask(interaction, ctx, draft, FormSent(press.draft, inner, Verb.GROUP))
    elif entry.field.is_switch and not entry.is_filled:
        entry.answers = {CODE: next(iter(entry.field.codes))}
        page.put_first(entry)
        await _show(interaction, ctx, draft, press)
    else:
        await _ask(interaction, ctx, draft, FormSent(press.draft, press.path, Verb.CHANGE, number))


async def _save(interaction: Interaction, ctx: Context, draft: Draft, press: FormStep) -> None:
    """Run the form's command. If it refuses, the form stays as it is."""
    call = _call(command_named(interaction, draft.command), ctx, draft)
    run_once_per_message(interaction)
    # The command's own answers are then new messages, and this one can still be edited.
    await sending.acknowledge(interaction)
    try:
        await call.run(interaction)
    except Refusal as refusal:
        # Only a question about the line has a reason to show it.
        interaction.extras["call"] = call if refusal.fixes else None
        raise
    _drafts(interaction.client).pop((ctx.table.id, interaction.user.id, press.draft), None)
    await update_message(interaction, sent_card(draft))


def _call(command: Command, ctx: Context, draft: Draft) -> Call:
    """Return the command with the form's line and options."""
    names, extras = names_of(ctx, draft), draft.extras()
    options = draft.options | {_syntax(ctx, draft).option_in(command): draft.line(names)}
    for option in command.parameters:
        if option.name in extras:
            value = extras[option.name].term(names).value
            value = ", ".join(value) if isinstance(value, list) else value
            options[option.name] = True if option.type is Kind.boolean else value
        elif option.required and option.name not in options:
            raise Refusal(
                "form-lacks", labels=[_option_label(option.name, draft.command).text], count=1
            )
    return Call(command, options)

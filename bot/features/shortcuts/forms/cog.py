"""Open a command's form, fill it by taps, and run the command with its line."""

from collections.abc import Sequence
from functools import lru_cache

import discord
from cachetools import TTLCache

from bot.core.context import Context
from bot.features.shortcuts.forms import questions
from bot.features.shortcuts.forms.cards import FormSent, FormStep, Verb, form_card, sent_card
from bot.features.shortcuts.forms.options import CommandDraft, form_title
from bot.features.shortcuts.forms.pages import CODE, Entry, Page
from bot.gateway import sending
from bot.gateway.asking import is_saved, load_context, load_context_or_none, run_once_per_message
from bot.gateway.calls import Call
from bot.gateway.forms import send_form
from bot.gateway.registry import FORM_OPENERS, on_press
from bot.gateway.sending import Interaction, end_trial, reply, turn_page, update_message
from bot.gateway.syntax import syntaxes_at
from bot.gateway.taps import ignore_double_tap
from bot.grammar.vocabulary import Names
from bot.text.line import fold
from bot.text.prose import FORM_MARK
from bot.ui.actions import Run
from bot.ui.card import Button, Card, Form
from bot.ui.words import say
from mechanics.refusal import Refusal

_HOURS_KEPT = 6
_MOST_DRAFTS = 1024


@lru_cache(maxsize=1)
def _drafts(client: discord.Client) -> TTLCache[tuple[int, int, int], CommandDraft]:
    """Return a client's open forms, by their table, their author and their id."""
    return TTLCache(maxsize=_MOST_DRAFTS, ttl=_HOURS_KEPT * 3600)


class OpenForm:
    """A form during one interaction of its author's, which keeps it open for some more hours."""

    def __init__(self, interaction: Interaction, ctx: Context, draft: CommandDraft) -> None:
        self.interaction = interaction
        self.ctx = ctx
        self.draft = draft
        self.key = ctx.table.id, interaction.user.id, draft.id
        _drafts(interaction.client)[self.key] = draft

    @classmethod
    async def load(
        cls, interaction: Interaction, draft_id: int, answers: Sequence[str] = ()
    ) -> "OpenForm":
        """Return the form that a press is for. If it is gone, the refusal gives `answers` back."""
        ctx = await load_context(interaction)
        draft = _drafts(interaction.client).get((ctx.table.id, interaction.user.id, draft_id))
        if draft is None:
            raise _expired(answers)
        return cls(interaction, ctx, draft)

    @property
    def names(self) -> Names:
        return self.draft.names_at(self.ctx)

    async def show(self, page: Page) -> None:
        """Show a page's card, in place of the form's last one if it has one."""
        card = form_card(self.draft, page, self.names)
        if self.draft.has_card:
            await turn_page(self.interaction, card, 0)
        else:
            self.draft.has_card = True
            await reply(self.interaction, card, private=True)

    async def ask(self, page: Page, title: str, blanks: Sequence[questions.Blank]) -> None:
        """Open a Discord form for some blanks. If there are none, show the page's card."""
        await sending.stop_clock(self.interaction)
        # A late answer can no longer be a Discord form, but the card leads to one.
        if not blanks or self.interaction.response.is_done():
            await self.show(page)
            return
        self.draft.asked[self.interaction.id] = blanks
        press = FormSent(self.draft.id, self.draft.number_of(page), self.interaction.id)
        names = self.names
        await send_form(self.interaction, Form(title, press, [b.question(names) for b in blanks]))

    async def ask_group(self, page: Page, number: int = 0) -> None:
        """Ask one of a page's groups of questions."""
        groups = list(questions.groups_of(self.draft.command_name, page).values())
        blanks = questions.group_blanks(page, groups[number], self.names) if groups else []
        await self.ask(page, page.title, blanks)

    async def open_entry(self, page: Page, entry: Entry) -> None:
        """Ask for an entry's answers, or go into its page. A switch is just turned on."""
        if entry.page and entry.is_filled:
            await self.show(entry.page)
        elif entry.page:
            await self.ask_group(entry.page)
        elif entry.field.is_switch and not entry.is_filled:
            entry.answers[CODE] = next(iter(entry.field.codes))
            page.clear_duplicates(entry)
            await self.show(page)
        else:
            title = entry.label if len(entry.keys) > 1 else page.title
            await self.ask(page, title, questions.entry_blanks(page, entry, entry.keys))

    async def save(self) -> None:
        """Run the form's command. If that refuses, the form stays as it is."""
        interaction = self.interaction
        call = self.draft.to_call(self.names)
        run_once_per_message(interaction)
        # The command's own answers are then new messages, and this one can still be edited.
        await sending.acknowledge(interaction)
        try:
            await call.run(interaction)
        except Refusal as refusal:
            # Only a question about the line has a reason to show it.
            interaction.extras["call"] = call if refusal.fixes else None
            raise
        _drafts(interaction.client).pop(self.key, None)
        await update_message(interaction, sent_card(self.draft, is_saved(interaction)))


def _expired(answers: Sequence[str]) -> Refusal:
    typed = list(filter(None, answers))
    return Refusal("form-expired", count=len(typed), typed=typed)


async def open_blank(interaction: Interaction, call: Call) -> bool:
    """Open the form that a line asks for with `+`. Return False if it asks for none."""
    if "answer" in interaction.extras:
        # A chat message cannot be answered with a form.
        return False
    name = call.command.qualified_name
    ctx = await load_context_or_none(interaction)
    syntaxes = syntaxes_at(ctx, name)
    if not (ctx and syntaxes):
        return False

    line = fold(" ".join(str(call.options.get(syntaxes[0].option_in(call.command))).split()))
    by_line = {f"{syntax.lead} {FORM_MARK}".strip(): syntax for syntax in syntaxes}
    if line in by_line:
        end_trial(interaction)
        draft = CommandDraft(interaction.id, call, by_line[line])
        await OpenForm(interaction, ctx, draft).ask_group(draft.root)
        return True
    if line != FORM_MARK:
        return False

    # The command takes several kinds of line, and each has its form.
    if syntaxes[0].is_gms:
        ctx.require_gm()
    buttons = [Button(form_title(name, each), Run(name, text)) for text, each in by_line.items()]
    await reply(interaction, Card([say("form-which")], buttons), private=True)
    return True


FORM_OPENERS.append(open_blank)


@on_press(FormSent)
async def take_answers(interaction: Interaction, press: FormSent) -> None:
    form = await OpenForm.load(interaction, press.draft, press.values)
    questions.record_answers(form.draft.asked[press.asked], press.values)
    await form.show(form.draft.pages[press.page])


@on_press(FormStep)
async def take_step(interaction: Interaction, press: FormStep) -> None:
    if press.verb is Verb.SAVE:
        ignore_double_tap(interaction)
    form = await OpenForm.load(interaction, press.draft)
    page = form.draft.pages[press.page]
    picked = [int(value) for value in press.values]
    match press.verb:
        case Verb.SHOW:
            await form.show(page)
        case Verb.GROUP:
            await form.ask_group(page, press.group)
        case Verb.ADD:
            await form.open_entry(page, page.add(page.fields[picked[0]]))
        case Verb.CHANGE:
            await form.open_entry(page, page.entries[picked[0]])
        case Verb.REMOVE:
            page.entries[picked[0]].clear()
            await form.show(page)
        case Verb.LINE:
            form.draft.shows_line = not form.draft.shows_line
            await form.show(page)
        case Verb.SAVE:
            await form.save()

"""`/sistema`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

import discord
from cachetools import TTLCache

from bot.core.context import Attempt, Context, Result
from bot.core.registry import System
from bot.core.table import Character
from bot.features.shortcuts.forms.cog import OpenForm
from bot.features.shortcuts.forms.options import CommandDraft
from bot.games.own.reading.names import RESERVED
from bot.games.own.system import cards, play, starts, texts
from bot.games.own.system.cards import (
    PUT,
    Confirm,
    EditRule,
    OpenText,
    RemoveRule,
    ScoresSent,
    ShowRules,
    TextSent,
)
from bot.games.own.system.grammars import GRAMMARS, POOLS, ROLLS, SCORES, lead_of
from bot.games.own.system.play import RulesChanged, RulesOrder, editable_rules
from bot.games.own.system.reading import rule_terms, write_rule
from bot.gateway import drafts
from bot.gateway.asking import load_context, run_once_per_message, run_use_case
from bot.gateway.attachments import download
from bot.gateway.calls import Call, command_named
from bot.gateway.declaring import card_command, card_press
from bot.gateway.registry import FORM_OPENERS, command, on_press
from bot.gateway.sending import Interaction, reply, update_message
from bot.gateway.showing import notify_watchers, post_public_card, run_and_show
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from bot.gateway.syntax import Syntax, syntaxes_at
from bot.grammar.vocabulary import Names, Vocabulary
from bot.text.decoding import decode_text
from bot.text.line import key
from bot.text.prose import FORM_MARK
from bot.ui.card import Card, Form
from bot.ui.markup import escape
from bot.ui.steps import AskScores, UseStartingPoint
from bot.ui.words import say
from mechanics.own.rules import OwnRules, PoolRule, RollRule
from mechanics.refusal import Refusal

_MAX_MEGABYTES = 1
_AN_HOUR = 3600
# The longest value that a suggestion may have.
_SUGGESTION_ROOM = 100

# The rules that a proposal was made for, and each way that it offers to change them.
Proposal = tuple[OwnRules, Sequence[RulesOrder]]


@lru_cache(maxsize=1)
def _proposals(client: discord.Client) -> TTLCache[tuple[int, int], Proposal]:
    """Return a client's changes that wait for a tap, by their table and their id."""
    return TTLCache(maxsize=256, ttl=_AN_HOUR)


def _change(ctx: Attempt, order: RulesOrder) -> Result:
    return play.change(ctx, order, RESERVED)


def _preview(ctx: Context, order: RulesOrder) -> RulesChanged:
    """Return what an order would do."""
    event = _change(ctx.dry_run(), order).event
    assert isinstance(event, RulesChanged)
    return event


async def _carry_out(
    interaction: Interaction, ctx: Context, order: RulesOrder, lines: Sequence[texts.Numbered] = ()
) -> None:
    """Change the rules or, if that would lose something, show what and wait for a tap."""
    with texts.blaming_lines(lines):
        event = _preview(ctx, order)
        if not event.loses_something:
            await run_and_show(
                interaction, lambda now: _change_if_same(now, ctx.table.rules, order)
            )
            return

    ways = [order]
    if order.is_whole and event.removed:
        with suppress(Refusal):
            _preview(ctx, RulesOrder(order.put))
            ways.append(RulesOrder(order.put))
    _proposals(interaction.client)[ctx.table.id, interaction.id] = ctx.rules_of(OwnRules), ways
    card = cards.proposal_card(interaction.id, event, may_only_add=len(ways) > 1)
    await reply(interaction, card, private=True)


def _change_if_same(ctx: Attempt, seen: object, order: RulesOrder) -> Result:
    """Carry out an order, unless the rules are no longer those that it was tried on."""
    if editable_rules(ctx) != seen:
        raise Refusal("rules-moved")
    return _change(ctx, order)


@on_press(Confirm)
async def confirm(interaction: Interaction, press: Confirm) -> None:
    run_once_per_message(interaction)
    ctx = await load_context(interaction)
    editable_rules(ctx)
    proposal = _proposals(interaction.client).get((ctx.table.id, press.proposal))
    if proposal is None:
        raise Refusal("rules-proposal-expired")

    seen, ways = proposal
    outcome = await run_use_case(
        interaction, lambda ctx: _change_if_same(ctx, seen, ways[press.way])
    )
    await update_message(interaction, Card([say("rules-confirmed")]))
    await post_public_card(interaction, outcome)
    await notify_watchers(interaction, outcome)


async def _put_text(interaction: Interaction, text: str, is_whole: bool = False) -> None:
    ctx = await load_context(interaction)
    editable_rules(ctx)
    lines = texts.read_text(text)
    order = RulesOrder(tuple(line.rule for line in lines), is_whole=is_whole)
    await _carry_out(interaction, ctx, order, lines)


# By line, and by form


def _names_for_menus(ctx: Context, character: Character | None) -> Names:
    rules = ctx.rules_of(OwnRules)
    pools = [rule.name for rule in rules.all(PoolRule)]
    return {
        POOLS: Vocabulary.of(pools),
        SCORES: Vocabulary.of([name for name in rules.numbers if name not in pools]),
        ROLLS: Vocabulary.of([rule.name for rule in rules.all(RollRule) if rule.name]),
    }


def rule_syntax(game: System) -> list[Syntax]:
    if game is not System.OWN:
        return []
    return [
        Syntax([grammar], lead=lead_of(kind), is_gms=True, names=_names_for_menus)
        for kind, grammar in GRAMMARS.items()
    ]


def suggest_new_rule(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    editable_rules(ctx)

    def preview_line(line: str) -> str:
        try:
            rules = tuple(each.rule for each in texts.read_text(line))
        except Refusal as refusal:
            raise texts.first_cause(refusal) from None
        event = _preview(ctx, RulesOrder(rules))
        return say("rules-preview", count=len(event.replaced), lines=list(map(write_rule, rules)))

    return previews(typing.text, preview_line, examples("examples-rules"))


@command(PUT, syntax=rule_syntax, suggest={"regla": suggest_new_rule}, is_prose=True)
async def put(interaction: Interaction, regla: str) -> None:
    await _put_text(interaction, regla)


async def offer_kinds(interaction: Interaction, call: Call) -> bool:
    """Answer `/sistema poner +` with every way to add rules, and return whether it was that."""
    if call.command.qualified_name != PUT or (call.line or "").strip() != FORM_MARK:
        return False
    editable_rules(await load_context(interaction))
    await reply(interaction, cards.kinds_card(), private=True)
    return True


# Before the usual one, which knows only of the forms for one line.
FORM_OPENERS.insert(0, offer_kinds)


@on_press(EditRule)
async def edit_rule(interaction: Interaction, press: EditRule) -> None:
    ctx = await load_context(interaction)
    kind, terms = rule_terms(cards.rule_with_id(editable_rules(ctx), press.value))
    syntax = next(each for each in syntaxes_at(ctx, PUT) if each.lead == lead_of(kind))
    draft = CommandDraft(interaction.id, Call(command_named(interaction, PUT), {}), syntax)
    draft.reminder = say("rules-edit-reminder")
    draft.root.fill(terms, draft.names_at(ctx))
    await OpenForm(interaction, ctx, draft).show(draft.root)


# By text box, and by file


@on_press(OpenText)
async def open_text(interaction: Interaction, press: OpenText) -> Form:
    rules = editable_rules(await load_context(interaction))
    text = drafts.last_draft(interaction) if press.is_retry else ""
    if press.is_whole and not text:
        text = texts.write_text(rules.lines)
    return cards.text_form(press.is_whole, text)


@on_press(TextSent)
async def take_text(interaction: Interaction, press: TextSent) -> None:
    with drafts.keeping_draft(interaction, press.value, OpenText(press.is_whole, is_retry=True)):
        await _put_text(interaction, press.value, press.is_whole)


@command("sistema importar")
async def import_rules(interaction: Interaction, archivo: discord.Attachment) -> None:
    editable_rules(await load_context(interaction))
    text = decode_text(await download(archivo, _MAX_MEGABYTES))
    if "\0" in text:
        raise Refusal("rules-not-text")
    await _put_text(interaction, text, is_whole=True)


card_command("sistema exportar", cards.export_card)


# From a starting point


@on_press(UseStartingPoint)
async def use_starting_point(interaction: Interaction, press: UseStartingPoint) -> None:
    order = RulesOrder(starts.starting_rules(press.start), is_whole=True)
    await _carry_out(interaction, await load_context(interaction), order)


@on_press(AskScores)
async def ask_scores(interaction: Interaction, press: AskScores) -> Form:
    rules = editable_rules(await load_context(interaction))
    answers = drafts.last_draft(interaction).split("\n") if press.is_retry else []
    return cards.scores_form("" not in rules.rolls, answers)


@on_press(ScoresSent)
async def take_scores(interaction: Interaction, press: ScoresSent) -> None:
    ctx = await load_context(interaction)
    rules = editable_rules(ctx)
    with drafts.keeping_draft(interaction, "\n".join(press.values), AskScores(is_retry=True)):
        order = RulesOrder(starts.read_own_scores(rules, *press.values))
        await _carry_out(interaction, ctx, order)


# Seeing and removing


card_command("sistema ver", cards.rules_card)
card_press(ShowRules, lambda ctx, press: cards.rules_card(ctx, press.page))


def suggest_rule(typing: Typing) -> Iterator[Suggestion]:
    for rule in editable_rules(typing.at_table).lines:
        line = write_rule(rule)
        if key(typing.text) in key(line):
            # The first words of a long line name its rule as well as the whole does.
            value = (
                line
                if len(line) <= _SUGGESTION_ROOM
                else line[:_SUGGESTION_ROOM].rpartition(" ")[0]
            )
            yield escape(value), value


@command("sistema quitar", suggest={"regla": suggest_rule}, is_prose=True)
async def remove(interaction: Interaction, regla: str) -> None:
    ctx = await load_context(interaction)
    rules = editable_rules(ctx)
    await _carry_out(interaction, ctx, play.removal_of(rules, texts.find_rules(rules.lines, regla)))


@on_press(RemoveRule)
async def remove_chosen(interaction: Interaction, press: RemoveRule) -> None:
    ctx = await load_context(interaction)
    rules = editable_rules(ctx)
    removed = [cards.rule_with_id(rules, value) for value in press.values]
    await _carry_out(interaction, ctx, play.removal_of(rules, removed))

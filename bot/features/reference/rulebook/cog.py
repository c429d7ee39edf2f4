"""`/regla`."""

from collections.abc import Sequence

from bot.core.stored import Rules
from bot.features.reference.rulebook.cards import (
    OpenRule,
    ShareRule,
    browsing_card,
    rule_card,
    table_rules_card,
)
from bot.features.reference.rulebook.search import (
    chapter_openers,
    lines_with,
    names_a_game,
    search,
    topic_with_id,
)
from bot.gateway.asking import load_context_or_none
from bot.gateway.registry import command, on_press
from bot.gateway.sending import Interaction, reply
from bot.gateway.suggestions import Suggestion, Typing
from bot.gateway.taps import ignore_double_tap
from bot.ui.card import Card
from bot.ui.markup import escape
from bot.ui.style import style_of
from mechanics.refusal import Refusal


def suggest_topic(typing: Typing) -> list[Suggestion]:
    rules = typing.ctx.table.rules if typing.ctx else None
    if (own := _table_rules(rules)) is not None and not names_a_game(typing.text):
        return [(escape(line), line) for line in lines_with(typing.text, own)]
    return [(topic.full_name, topic.full_name) for topic in search(typing.text, rules)]


@command("regla", anywhere=True, suggest={"tema": suggest_topic})
async def find_rule(interaction: Interaction, tema: str) -> Card:
    rules = await _load_rules(interaction)
    if (own := _table_rules(rules)) is not None:
        lines = lines_with(tema, own)
        if lines or not names_a_game(tema):
            return table_rules_card(tema, lines, own)

    found = search(tema, rules)
    if not found:
        openers = chapter_openers(rules.kind if rules else None)
        raise Refusal("unknown-rule", fixes=[topic.full_name for topic in openers])
    return browsing_card(found[0], rules, found[1:])


@on_press(OpenRule)
async def open_rule(interaction: Interaction, press: OpenRule) -> Card:
    topic = topic_with_id(press.topic or press.value)
    return browsing_card(topic, await _load_rules(interaction))


@on_press(ShareRule)
async def share_rule(interaction: Interaction, press: ShareRule) -> None:
    ignore_double_tap(interaction)
    card = rule_card(topic_with_id(press.topic), await _load_rules(interaction))
    await reply(interaction, card, private=False)


def _table_rules(rules: Rules | None) -> Sequence[str] | None:
    return style_of(rules.kind).table_rules(rules) if rules else None


async def _load_rules(interaction: Interaction) -> Rules | None:
    ctx = await load_context_or_none(interaction)
    return ctx.table.rules if ctx else None

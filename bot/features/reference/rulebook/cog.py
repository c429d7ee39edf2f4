"""`/regla`."""

from collections.abc import Iterator

from bot.core.context import Context
from bot.core.stored import Rules
from bot.features.reference.rulebook.cards import OpenRule, ShareRule, browsing_card, rule_card
from bot.features.reference.rulebook.search import every_topic, openers, search
from bot.gateway.asking import load_context_or_none
from bot.gateway.registry import command, on_press, selected_values
from bot.gateway.sending import Interaction, reply, update_message
from bot.gateway.suggestions import Suggestion, Typing
from bot.gateway.taps import ignore_double_tap
from bot.ui.topics import Topic
from mechanics.refusal import Refusal


def _suggest(typing: Typing) -> Iterator[Suggestion]:
    return ((each.full_name, each.full_name) for each in search(typing.text, _rules(typing.ctx)))


@command("regla", anywhere=True, suggest={"tema": _suggest})
async def regla(interaction: Interaction, tema: str) -> None:
    rules = _rules(await load_context_or_none(interaction))
    found = search(tema, rules)
    if not found:
        starts = openers(rules.kind if rules else None)
        raise Refusal("unknown-rule", fixes=[each.full_name for each in starts])
    await reply(interaction, browsing_card(found[0], rules, found[1:]), private=True)


@on_press(OpenRule)
async def open_rule(interaction: Interaction, press: OpenRule) -> None:
    topic = _topic(press.topic or selected_values(interaction)[0])
    await update_message(
        interaction, browsing_card(topic, _rules(await load_context_or_none(interaction)))
    )


@on_press(ShareRule)
async def share(interaction: Interaction, press: ShareRule) -> None:
    ignore_double_tap(interaction)
    card = rule_card(_topic(press.topic), _rules(await load_context_or_none(interaction)))
    await reply(interaction, card, private=False)


def _rules(ctx: Context | None) -> Rules | None:
    return ctx.table.rules if ctx else None


def _topic(topic_id: str) -> Topic:
    if topic_id not in every_topic():
        raise Refusal("button-gone")
    return every_topic()[topic_id]

"""`/atacar` and `/usar`, typed or by taps."""

from collections.abc import Iterator
from functools import partial

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event
from bot.core.table import Character
from bot.features.amendments.corrections import play as corrections
from bot.features.amendments.corrections.cog import correct_by
from bot.features.combat.attacks import aiming, cards, fighters, picker, strikes
from bot.features.combat.attacks.cards import Amend, Arm, DamageLuck
from bot.features.combat.attacks.events import Targeted
from bot.features.combat.attacks.luck import boost_damage
from bot.features.combat.attacks.picker import NO_TARGET, SIDES
from bot.features.combat.attacks.play import Used
from bot.features.combat.attacks.reading import read_attack
from bot.features.resources.effects.cards import Apply
from bot.features.resources.effects.proposals import apply_pending
from bot.gateway.asking import load_context, run_once_per_message, run_use_case
from bot.gateway.declaring import action, amendment
from bot.gateway.registry import on_press, selected_values
from bot.gateway.sending import Interaction, reply, turn_page, update_message
from bot.gateway.showing import show_outcome
from bot.gateway.suggestions import Suggestion, Typing, previews
from bot.ui.card import MENU_ROOM, Card
from bot.ui.words import say
from mechanics.refusal import Refusal


def suggest(typing: Typing, is_use: bool) -> Iterator[Suggestion]:
    ctx = typing.at_table
    actor = typing.options.get("como") or None
    attacker = fighters.acting_character(ctx, actor)
    usual = [
        line for means, line in strikes.usual_attacks(ctx, attacker) if not (is_use and means.sort)
    ]

    def read(line: str) -> str:
        line = aiming.expand_macro(ctx, attacker, line).line
        return cards.preview(read_attack(ctx, line, None, actor, is_use).strike(ctx))

    return previews(typing.text, read, usual)


@on_press(Arm)
async def arm(interaction: Interaction, press: Arm) -> None:
    if target_id := press.target or int(next(iter(selected_values(interaction)), 0)):
        run_once_per_message(interaction)
        ctx = await run_use_case(interaction, lambda ctx: _attack_by_taps(ctx, press, target_id))
        await update_message(interaction, Card([say("attack-made")]))
        await show_outcome(interaction, ctx)
        return
    here = await load_context(interaction)
    attacker = _attacker(here, press)
    if press.line:
        card = picker.targets_card(here, attacker, press)
    else:
        card = picker.weapons_card(attacker, press, [*strikes.usual_attacks(here, attacker)])
    await turn_page(interaction, card, 0)


def _attack_by_taps(ctx: Attempt, press: Arm, target_id: int) -> Result:
    attacker = _attacker(ctx, press)
    if target_id in SIDES:
        targets = names.sides(ctx, attacker)[SIDES[target_id]]
        if not targets:
            raise names.nobody_here(ctx)
    else:
        targets = (
            []
            if target_id == NO_TARGET
            else [ctx.character_in_play(names.find_by_id(ctx, target_id).who)]
        )
    return aiming.attack_from_button(ctx, attacker, targets, press.line, press.finishes)


def _attacker(ctx: Context, press: Arm) -> Character:
    if not press.attacker:
        return fighters.acting_from_board(ctx)
    return ctx.controlled_character(names.find_by_id(ctx, press.attacker).who)


@on_press(Amend)
async def correct(interaction: Interaction, press: Amend) -> None:
    ctx = await load_context(interaction, press.entry)
    if picked := selected_values(interaction):
        await correct_by(interaction, ctx, press.entry, picked[0])
        return
    corrections.check_may_correct(ctx)
    event = ctx.action.event_as(Event)
    if isinstance(event, Targeted) and event.attack is None:
        raise Refusal("correct-older")
    who = event.who if isinstance(event, Targeted) else None
    is_friendly = isinstance(event, Targeted) and event.harm.is_beneficial
    others = (
        fighters.targets_to_offer(ctx, ctx.controlled_character(who), is_friendly)[:MENU_ROOM]
        if who
        else []
    )
    targets = [names.spelt(ctx, each) for each in others]
    card = cards.amend_card(press.entry, targets, has_roll=not isinstance(event, Used))
    await reply(interaction, card, private=True)


for name, option, is_use in (("atacar", "ataque", False), ("usar", "objeto", True)):
    suggester = {option: partial(suggest, is_use=is_use)}
    use_case = partial(aiming.attack_from_line, is_use=is_use)
    action(name, use_case, option, "objetivo", "como", suggest=suggester)
amendment(Apply, apply_pending)
amendment(DamageLuck, boost_damage)

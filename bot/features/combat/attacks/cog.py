"""`/atacar` and `/usar`, typed or by taps."""

from collections.abc import Iterator
from functools import partial

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.events import Event
from bot.core.game_parts import Combat
from bot.core.games import default_game
from bot.core.registry import System
from bot.core.table import Character
from bot.features.amendments.corrections import play as corrections
from bot.features.amendments.corrections.cog import correct_by
from bot.features.combat.attacks import aiming, cards, fighters, picker, strikes
from bot.features.combat.attacks.cards import Amend, Arm, DamageLuck, GroupArm
from bot.features.combat.attacks.events import Targeted
from bot.features.combat.attacks.groups import GroupAttacked
from bot.features.combat.attacks.luck import boost_damage
from bot.features.combat.attacks.picker import NO_TARGET, SIDES
from bot.features.combat.attacks.play import Used
from bot.features.combat.attacks.reading import read_attack
from bot.features.resources.effects.cards import Apply
from bot.features.resources.effects.proposals import apply_pending
from bot.gateway.asking import load_context, run_once_per_message, run_use_case
from bot.gateway.declaring import action_command, amend_press
from bot.gateway.registry import on_press
from bot.gateway.sending import Interaction, reply, turn_page, update_message
from bot.gateway.showing import show_outcome
from bot.gateway.suggestions import Suggestion, Typing, previews
from bot.gateway.syntax import Syntax
from bot.reading.attacks import USE, attack_names, dialect
from bot.ui.card import MENU_ROOM, Card
from bot.ui.words import say
from mechanics.refusal import Refusal


def attack_syntax(game: System, is_use: bool = False) -> list[Syntax]:
    """Return the line of an attack or, with `is_use`, of a thing's use."""
    if not isinstance(default_game(game), Combat):
        return []
    attack = dialect(game).grammar
    grammars = [USE, attack] if is_use else [attack]
    return [Syntax(grammars, names=lambda ctx, attacker: attack_names(ctx, attacker, is_use))]


def suggest_attack(typing: Typing, is_use: bool = False) -> Iterator[Suggestion]:
    ctx = typing.at_table
    acting_as = typing.given("como")
    if group := aiming.acting_group(ctx, acting_as):
        acting_as = names.unique_name(ctx, group[0])
    attacker = fighters.acting_character(ctx, acting_as)

    def preview_line(line: str) -> str:
        line = aiming.expand_macro(ctx, attacker, line).line
        return cards.preview(read_attack(ctx, line, None, acting_as, is_use).strike(ctx))

    usual = strikes.usual_attacks(ctx, attacker)
    lines = [line for means, line in usual if not (is_use and means.sort)]
    return previews(typing.text, preview_line, lines)


action_command(
    "atacar",
    partial(aiming.attack_from_line, is_use=False),
    "ataque",
    "objetivo",
    "como",
    suggest={"ataque": suggest_attack},
    syntax=attack_syntax,
)
action_command(
    "usar",
    partial(aiming.attack_from_line, is_use=True),
    "objeto",
    "objetivo",
    "como",
    suggest={"objeto": partial(suggest_attack, is_use=True)},
    syntax=partial(attack_syntax, is_use=True),
)
amend_press(Apply, lambda ctx, press: apply_pending(ctx, press.revision))
amend_press(DamageLuck, lambda ctx, press: boost_damage(ctx, press.revision))


@on_press(GroupArm)
@on_press(Arm)
async def attack_by_taps(interaction: Interaction, press: Arm) -> None:
    """Ask for the weapon, then for the target, and then attack."""
    if target_id := press.target or int(press.value or 0):
        run_once_per_message(interaction)
        ctx = await run_use_case(interaction, lambda ctx: _attack(ctx, press, target_id))
        await update_message(interaction, Card([say("attack-made")]))
        await show_outcome(interaction, ctx)
        return

    ctx = await load_context(interaction)
    attacker = _attacker(ctx, press)
    if press.line:
        card = picker.targets_card(ctx, attacker, press)
    else:
        card = picker.weapons_card(ctx, attacker, press)
    await turn_page(interaction, card)


def _attack(ctx: Attempt, press: Arm, target_id: int) -> Result:
    attacker = _attacker(ctx, press)
    if target_id == NO_TARGET:
        targets = []
    elif target_id in SIDES:
        targets = names.sides(ctx, attacker)[SIDES[target_id]]
        if not targets:
            raise names.nobody_here(ctx)
    else:
        targets = [ctx.character_in_play(names.find_by_id(ctx, target_id).who)]
    if isinstance(press, GroupArm):
        return aiming.group_attack_from_button(ctx, attacker, targets, press.line)
    return aiming.attack_from_button(ctx, attacker, targets, press.line, press.finishes)


def _attacker(ctx: Context, press: Arm) -> Character:
    if isinstance(press, GroupArm):
        ctx.require_gm()
    if not press.attacker:
        return fighters.acting_from_board(ctx)
    return ctx.controlled_character(names.find_by_id(ctx, press.attacker).who)


@on_press(Amend)
async def correct_by_taps(interaction: Interaction, press: Amend) -> None:
    """Offer menus of corrections, or make the one that was picked."""
    ctx = await load_context(interaction, press.entry)
    if press.value:
        await correct_by(interaction, ctx, press.entry, press.value)
        return

    corrections.check_may_correct(ctx)
    event = ctx.action.event_as(Event)
    if isinstance(event, GroupAttacked):
        event = ctx.story.joined[0].event
    targets = {}
    if isinstance(event, Targeted):
        if event.attack is None or event.who is None:
            raise Refusal("correct-older")
        attacker = ctx.controlled_character(event.who)
        others = fighters.targets_to_offer(ctx, attacker, event.harm.is_beneficial)
        for other in others[:MENU_ROOM]:
            name = names.unique_name(ctx, other)
            targets[name] = picker.target_name(other, attacker, name)
    card = picker.amend_card(press.entry, targets, has_roll=not isinstance(event, Used))
    await reply(interaction, card, private=True)

"""`/atacar`, and attacking with taps."""

from collections.abc import Iterator

from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.dice import Tray
from bot.core.events import Event
from bot.core.table import Character
from bot.features.attacks import cards
from bot.features.attacks import play as attacks
from bot.features.attacks.cards import NO_TARGET, Amend, Apply, Arm, DamageLuck
from bot.features.corrections import play as corrections
from bot.features.corrections.cog import correct_by
from bot.features.fights import play as fights
from bot.gateway.asking import count_once, look, store_of
from bot.gateway.declaring import action, amendment
from bot.gateway.registry import chosen, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import act
from bot.gateway.suggestions import Suggestion, Typing, previews
from bot.ui.card import MENU_ROOM
from mechanics.refusal import Refusal


def dry_run(interaction: Interaction, ctx: Context) -> Attempt:
    """An attempt that is never recorded, to see how an attack would be read."""
    return Attempt(table=ctx.table, actor=ctx.actor, id=0, tray=Tray(store_of(interaction).dice))


def suggest_attack(typing: Typing) -> Iterator[Suggestion]:
    ctx = dry_run(typing.interaction, typing.at_table)
    attacker = fights.fighter(ctx, typing.options.get("como") or None)
    usual = [line for _, line in ctx.game.usual_attacks(attacker.sheet)]
    return previews(
        typing.text, lambda line: cards.preview(attacks.tried(ctx, attacker, line)[1]), usual
    )


@on(Arm)
async def arm(interaction: Interaction, press: Arm) -> None:
    if target_id := press.target or int(next(iter(chosen(interaction)), 0)):
        count_once(interaction)
        await act(interaction, lambda ctx: _attack_by_taps(ctx, press, target_id))
        return
    ctx = await look(interaction)
    attacker = _attacker(ctx, press)
    if press.line:
        card = cards.targets_card(attacker, press, fights.targets(ctx, attacker))
    else:
        card = cards.weapons_card(attacker, press, [*ctx.game.usual_attacks(attacker.sheet)])
    await turn_page(interaction, card, 0)


def _attack_by_taps(ctx: Attempt, press: Arm, target_id: int) -> Result:
    target = None if target_id == NO_TARGET else _known(ctx, target_id)
    return attacks.from_line(ctx, _attacker(ctx, press), target, press.line, press.finishes)


def _attacker(ctx: Context, press: Arm) -> Character:
    if not press.attacker:
        return fights.at_the_card(ctx)
    return ctx.controlled(_known(ctx, press.attacker).who)


def _known(ctx: Context, character_id: int) -> Character:
    for character in names.known(ctx):
        if character.id == character_id:
            return character
    raise Refusal("button-gone")


@on(Amend)
async def correct(interaction: Interaction, press: Amend) -> None:
    ctx = await look(interaction, press.entry)
    if picked := chosen(interaction):
        await correct_by(interaction, ctx, press.entry, picked[0])
        return
    corrections.require_right(ctx)
    event = ctx.action.event_as(Event)
    others = fights.targets(ctx, ctx.controlled(event.roller))[:MENU_ROOM] if event.roller else []
    targets = [names.spelt(ctx, each) for each in others]
    await reply(interaction, cards.amend_card(press.entry, targets), private=True)


action("atacar", attacks.typed, "ataque", "objetivo", "como", suggest={"ataque": suggest_attack})
amendment(Apply, attacks.apply)
amendment(DamageLuck, attacks.boost_damage)

"""`/atacar` and `/area`, and attacking with taps."""

from collections.abc import Iterator

from bot.core import combat as arms
from bot.core import names
from bot.core.context import Attempt, Context, Result
from bot.core.table import Character
from bot.features.attacks import cards
from bot.features.attacks import play as attacks
from bot.features.attacks.cards import NO_TARGET, Amend, Apply, Arm, DamageLuck
from bot.features.attacks.play import Attacked
from bot.features.corrections import play as corrections
from bot.features.fights import play as fights
from bot.features.undo.cog import rewind
from bot.games.d6.areas import play as areas
from bot.games.d6.areas.cards import ApplyBlast
from bot.gateway.asking import count_once, look, store_of
from bot.gateway.registry import chosen, command, on
from bot.gateway.sending import Interaction, reply, turn_page
from bot.gateway.showing import act, amend, show
from bot.gateway.suggestions import Suggestion, Typing, examples, previews
from bot.ui.card import MENU_ROOM
from mechanics.d6.combat import Tactic
from mechanics.refusal import Refusal


def dry_run(interaction: Interaction, ctx: Context) -> Attempt:
    """A turn that is never recorded, to see how an attack would be read."""
    return Attempt(table=ctx.table, actor=ctx.actor, id=0, dice=store_of(interaction).dice)


def suggest_attack(typing: Typing) -> Iterator[Suggestion]:
    ctx = typing.at_table
    rules, attacker = ctx.table.rules, fights.fighter(ctx, typing.options.get("como") or None)
    ctx = dry_run(typing.interaction, ctx)

    def read(line: str) -> str:
        return cards.preview(arms.ready(rules, ctx, attacker, None, ctx.expanded(line)))

    return previews(typing.text, read, [line for _, line in arms.usual_attacks(rules, attacker)])


@command("atacar", suggest={"ataque": suggest_attack})
async def atacar(
    interaction: Interaction, ataque: str, objetivo: str | None = None, como: str | None = None
) -> None:
    await act(interaction, lambda ctx: attacks.typed(ctx, ataque, objetivo, como))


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
        card = cards.weapons_card(attacker, press, [*arms.usual_attacks(ctx.table.rules, attacker)])
    await turn_page(interaction, card, 0)


def _attack_by_taps(ctx: Attempt, press: Arm, target_id: int) -> Result:
    line = f"{press.line} {Tactic.FINISHER}" if press.finishes else press.line
    target = None if target_id == NO_TARGET else _known(ctx, target_id)
    return attacks.attack(ctx, _attacker(ctx, press), target, line)


def _attacker(ctx: Context, press: Arm) -> Character:
    if not press.attacker:
        return fights.at_the_card(ctx)
    return ctx.controlled(_known(ctx, press.attacker).who)


def _known(ctx: Context, character_id: int) -> Character:
    for character in names.known(ctx):
        if character.id == character_id:
            return character
    raise Refusal("button-gone")


@on(Apply)
async def apply(interaction: Interaction, press: Apply) -> None:
    await amend(interaction, lambda ctx: attacks.apply(ctx, press.revision), press.entry)


@on(DamageLuck)
async def damage_luck(interaction: Interaction, press: DamageLuck) -> None:
    await amend(interaction, lambda t: attacks.boost_damage(t, 1, press.revision), press.entry)


@on(Amend)
async def correct(interaction: Interaction, press: Amend) -> None:
    ctx = await look(interaction, press.entry)
    if picked := chosen(interaction):
        await show(
            interaction,
            await rewind(
                interaction, ctx, press.entry, lambda t: corrections.correct(t, picked[0])
            ),
        )
        return
    corrections.require_right(ctx)
    who = ctx.action.event_as(Attacked).subjects[0]
    others = fights.targets(ctx, ctx.controlled(who))[:MENU_ROOM]
    targets = [names.spelt(ctx, each) for each in others]
    await reply(interaction, cards.amend_card(press.entry, targets), private=True)


def suggest_area(typing: Typing) -> list[Suggestion]:
    return [(line, line) for line in examples("examples-area") if typing.text.lower() in line]


@command("area", suggest={"ataque": suggest_area})
async def area(interaction: Interaction, ataque: str, a: str, como: str | None = None) -> None:
    await act(interaction, lambda ctx: areas.strike(ctx, ataque, a, como))


@on(ApplyBlast)
async def apply_blast(interaction: Interaction, press: ApplyBlast) -> None:
    await amend(interaction, areas.apply, press.entry)

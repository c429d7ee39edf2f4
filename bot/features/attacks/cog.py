"""`/atacar` and `/area`, and attacking with taps."""

from collections.abc import Iterator

from bot.core import combat as arms
from bot.core import names
from bot.core.context import Deed, Scene, Turn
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


def rehearsal(interaction: Interaction, scene: Scene) -> Turn:
    """A turn that is never recorded, to see how an attack would be read."""
    return Turn(table=scene.table, actor=scene.actor, id=0, dice=store_of(interaction).dice)


def suggest_attack(typing: Typing) -> Iterator[Suggestion]:
    scene = typing.at_table
    rules, attacker = scene.table.rules, fights.fighter(scene, typing.options.get("como") or None)
    turn = rehearsal(typing.interaction, scene)

    def read(line: str) -> str:
        return cards.preview(arms.ready(rules, turn, attacker, None, scene.expanded(line)))

    return previews(typing.text, read, [line for _, line in arms.usual_attacks(rules, attacker)])


@command("atacar", suggest={"ataque": suggest_attack})
async def atacar(
    interaction: Interaction, ataque: str, objetivo: str | None = None, como: str | None = None
) -> None:
    await act(interaction, lambda turn: attacks.typed(turn, ataque, objetivo, como))


@on(Arm)
async def arm(interaction: Interaction, press: Arm) -> None:
    if target_id := press.target or int(next(iter(chosen(interaction)), 0)):
        count_once(interaction)
        await act(interaction, lambda turn: _attack_by_taps(turn, press, target_id))
        return
    scene = await look(interaction)
    attacker = _attacker(scene, press)
    if press.line:
        card = cards.targets_card(attacker, press, fights.targets(scene, attacker))
    else:
        card = cards.weapons_card(
            attacker, press, [*arms.usual_attacks(scene.table.rules, attacker)]
        )
    await turn_page(interaction, card, 0)


def _attack_by_taps(turn: Turn, press: Arm, target_id: int) -> Deed:
    line = f"{press.line} {Tactic.FINISHER}" if press.finishes else press.line
    target = None if target_id == NO_TARGET else _known(turn, target_id)
    return attacks.attack(turn, _attacker(turn, press), target, line)


def _attacker(scene: Scene, press: Arm) -> Character:
    if not press.attacker:
        return fights.at_the_card(scene)
    return scene.controlled(_known(scene, press.attacker).who)


def _known(scene: Scene, character_id: int) -> Character:
    for character in names.known(scene):
        if character.id == character_id:
            return character
    raise Refusal("button-gone")


@on(Apply)
async def apply(interaction: Interaction, press: Apply) -> None:
    await amend(interaction, lambda turn: attacks.apply(turn, press.revision), press.entry)


@on(DamageLuck)
async def damage_luck(interaction: Interaction, press: DamageLuck) -> None:
    await amend(interaction, lambda t: attacks.boost_damage(t, 1, press.revision), press.entry)


@on(Amend)
async def correct(interaction: Interaction, press: Amend) -> None:
    scene = await look(interaction, press.entry)
    if picked := chosen(interaction):
        await show(
            interaction,
            await rewind(
                interaction, scene, press.entry, lambda t: corrections.correct(t, picked[0])
            ),
        )
        return
    corrections.require_right(scene)
    who = scene.action.event_as(Attacked).subjects[0]
    others = fights.targets(scene, scene.controlled(who))[:MENU_ROOM]
    targets = [names.spelt(scene, each) for each in others]
    await reply(interaction, cards.amend_card(press.entry, targets), private=True)


def suggest_area(typing: Typing) -> list[Suggestion]:
    return [(line, line) for line in examples("examples-area") if typing.text.lower() in line]


@command("area", suggest={"ataque": suggest_area})
async def area(interaction: Interaction, ataque: str, a: str, como: str | None = None) -> None:
    await act(interaction, lambda turn: areas.strike(turn, ataque, a, como))


@on(ApplyBlast)
async def apply_blast(interaction: Interaction, press: ApplyBlast) -> None:
    await amend(interaction, areas.apply, press.entry)

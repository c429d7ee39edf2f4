"""Declaring commands and the handlers of presses. Their descriptions are in the catalogue."""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from enum import Enum
from functools import wraps
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.gateway import suggestions, typed, unsaid
from bot.gateway.errors import answer_error
from bot.gateway.fixes import Call, Command
from bot.gateway.limits import HEAVY, limits_of
from bot.gateway.obstacles import require_answerable
from bot.gateway.redrawing import redraw_tapped_copy, redraw_tapped_public_card
from bot.gateway.sending import Interaction, start_clock
from bot.text.prose import FORM_MARK
from bot.ui.presses import Press, read_press
from bot.ui.words import say_plain, term
from mechanics.refusal import Refusal

PressT = TypeVar("PressT", bound=Press)
Callback = Callable[..., Coroutine[Any, Any, None]]
Handler = Callable[[Interaction, PressT], Awaitable[None]]

COMMANDS: list[Command | app_commands.Group] = []
HANDLERS: dict[type[Press], Handler[Any]] = {}
# Each is shown a command whose line may ask for a form, and says whether it has opened one.
FORM_OPENERS: list[Callable[[Interaction, Call], Awaitable[bool]]] = []

_IN_SERVERS: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(guild=True),
    "allowed_installs": app_commands.AppInstallationType(guild=True),
}
_ANYWHERE: dict[str, Any] = {
    "allowed_contexts": app_commands.AppCommandContext(
        guild=True, dm_channel=True, private_channel=True
    ),
    "allowed_installs": app_commands.AppInstallationType(guild=True, user=True),
}


def command(
    name: str,
    *,
    anywhere: bool = False,
    choices: Mapping[str, Iterable[Enum]] = {},
    suggest: Mapping[str, suggestions.Suggester] = {},
    written_in: tuple[str, ...] = (),
    is_prose: bool = False,
    takes_several: bool = False,
) -> Callable[[Callback], Command]:
    """Declares `/name`, or `/group name`. Parameters are named as players see the options.

    `written_in` lists the options that the command writes into its line. With `is_prose`, that
    line is somebody's own words. With `takes_several`, it may hold several rolls.
    """

    def declare(callback: Callback) -> Command:
        message = f"command-{name.replace(' ', '-')}"
        options = list(inspect.signature(callback).parameters)[1:]
        app_commands.describe(**{each: say_plain(f"{message}.{each}") for each in options})(
            callback
        )
        offered = {
            option: [app_commands.Choice(name=str(term(each)), value=each.value) for each in values]
            for option, values in choices.items()
        }
        app_commands.choices(**offered)(callback)
        *group, last = name.split()
        suggesters = {**suggestions.BY_OPTION, **suggest}

        @wraps(callback)
        async def as_meant(interaction: Interaction, **given: Any) -> None:
            require_answerable(interaction)
            if typed.may_be_garbled(given):
                given = await _ungarbled(interaction, declared, suggesters, given)
            if FORM_MARK in map(_last_character, given.values()):
                for open_form in FORM_OPENERS:
                    if await open_form(interaction, Call(declared, given)):
                        return
            await callback(interaction, **given)
            await unsaid.say_now(interaction)

        declared: Command = app_commands.Command(
            name=last,
            description=say_plain(message),
            callback=_in_turn(as_meant) if name in HEAVY else as_meant,
            extras={"written_in": written_in, "is_prose": is_prose, "takes_several": takes_several},
            **({} if group else _ANYWHERE if anywhere else _IN_SERVERS),
        )
        for option, suggester in suggesters.items():
            if option in options:
                declared.autocomplete(option)(suggestions.completer(suggester, option))
        if group:
            _group(group[0], anywhere).add_command(declared)
        else:
            COMMANDS.append(declared)
        return declared

    return declare


def _last_character(option: object) -> str:
    return option.rstrip()[-1:] if isinstance(option, str) else ""


async def _ungarbled(
    interaction: Interaction,
    declared: Command,
    suggesters: Mapping[str, suggestions.Suggester],
    given: dict[str, Any],
) -> dict[str, Any]:
    for name, text in given.items():
        if isinstance(text, str) and (name in suggesters or not declared.extras["is_prose"]):
            given[name] = await suggestions.line_of(interaction, suggesters.get(name), text)
    meant = typed.unpasted(declared, given)
    # A refusal's fixes are for the line as it was meant.
    filled = [each.name for each in declared.parameters if meant.get(each.name) != each.default]
    interaction.extras["call"] = Call(declared, {name: meant.get(name) for name in filled})
    return meant


def _group(name: str, anywhere: bool) -> app_commands.Group:
    for known in COMMANDS:
        if isinstance(known, app_commands.Group) and known.name == name:
            return known
    places = _ANYWHERE if anywhere else _IN_SERVERS
    group = app_commands.Group(name=name, description=say_plain(f"command-{name}"), **places)
    COMMANDS.append(group)
    return group


def on_press(kind: type[PressT]) -> Callable[[Handler[PressT]], Handler[PressT]]:
    def register(handler: Handler[PressT]) -> Handler[PressT]:
        HANDLERS[kind] = _in_turn(handler) if kind.code in HEAVY else handler
        return handler

    return register


def _in_turn(callback: Callable[..., Awaitable[None]]) -> Callback:
    @wraps(callback)
    async def when_its_turn_comes(interaction: Interaction, *press: Press, **options: Any) -> None:
        async with limits_of(interaction).heavy(interaction):
            await callback(interaction, *press, **options)

    return when_its_turn_comes


async def route(interaction: Interaction) -> None:
    """Handles any button, menu or form, by its id alone."""
    start_clock(interaction)
    try:
        limits_of(interaction).count(interaction, "action")
        require_answerable(interaction)
        await _handle(interaction, read_press(str(_data(interaction)["custom_id"])))
    except Exception as error:
        await answer_error(interaction, error)


async def _handle(interaction: Interaction, press: Press) -> None:
    """Run a press's handler, and redraw the pressed card if it turns out to be outdated."""
    was_redrawn = await redraw_tapped_copy(interaction, press)
    try:
        await HANDLERS[type(press)](interaction, press)
    except discord.InteractionResponded:
        # A form must be the first response, and redrawing took that.
        if was_redrawn:
            raise Refusal("button-stale") from None
        raise
    except Refusal as refusal:
        if refusal.reason == "button-stale":
            await redraw_tapped_public_card(interaction, press)
        raise


def selected_values(interaction: Interaction) -> list[str]:
    """The values picked in a menu."""
    return list(_data(interaction).get("values", ()))


def _data(interaction: Interaction) -> Mapping[str, Any]:
    return interaction.data or {}

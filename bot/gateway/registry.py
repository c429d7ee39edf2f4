"""Declaring commands and the handlers of presses, and what is done around every one of them.

A handler either answers by itself, or returns a card that is then shown in private. That of a
press may also return a form to open.
"""

import inspect
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping
from enum import Enum
from functools import cache, wraps
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType, Choice, Group

from bot.gateway import suggestions, typed, unsaid
from bot.gateway.calls import Call, Command
from bot.gateway.errors import answer_error
from bot.gateway.forms import form_answers, send_form
from bot.gateway.limits import limits_of
from bot.gateway.obstacles import require_answerable
from bot.gateway.redrawing import redraw_tapped_copy, redraw_tapped_public_card
from bot.gateway.sending import Interaction, reply, start_clock, turn_page
from bot.gateway.syntax import SYNTAX_OF, SyntaxOf
from bot.text.prose import FORM_MARK
from bot.ui.card import Card, Form
from bot.ui.presses import Press, read_press
from bot.ui.words import say_plain, term
from mechanics.refusal import Refusal

Callback = Callable[..., Coroutine[Any, Any, Card | None]]
Handler = Callable[[Interaction, Any], Awaitable[Card | Form | None]]
MenuHandler = Callable[[Interaction, discord.Message], Awaitable[None]]
HandlerT = TypeVar("HandlerT", bound=Handler)

COMMANDS: dict[str, Command | Group] = {}
MESSAGE_MENUS: list[app_commands.ContextMenu] = []
HANDLERS: dict[type[Press], Handler] = {}
# Each is given a command whose line may ask for a form, and returns whether it opened one.
FORM_OPENERS: list[Callable[[Interaction, Call], Awaitable[bool]]] = []
# Each is given the client whenever it has connected to Discord anew.
AT_READY: list[Callable[[Any], Awaitable[None]]] = []
# Each is given the client, and the ids of a server, a channel and the messages deleted there.
AT_DELETION: list[Callable[[Any, int, int, set[int]], Awaitable[None]]] = []


def command(
    name: str,
    *,
    anywhere: bool = False,
    syntax: SyntaxOf | None = None,
    choices: Mapping[str, Iterable[Enum]] = {},
    suggest: Mapping[str, suggestions.Suggester] = {},
    written_in: tuple[str, ...] = (),
    is_prose: bool = False,
    takes_several: bool = False,
) -> Callable[[Callback], Command]:
    """Declare `/name` or `/group name`. The function's parameters are its options, in Spanish.

    Its descriptions are the catalogue's message `command-<name>`, with an attribute per option.

    Args:
        anywhere: It also works in direct messages, and where only its user installed the bot.
        syntax: The grammar of its line, which gives its form, completions and usage.
        choices: The values of each option that takes one of a list.
        suggest: The autocomplete of each option. `suggest_nothing` leaves a line to its grammar.
        written_in: The options that the command writes into its line.
        is_prose: Its line is somebody's own words.
        takes_several: Its line may hold several rolls.
    """
    *group_name, own_name = name.split()
    message = "-".join(["command", *name.split()])
    suggesters = {**suggestions.BY_OPTION, **suggest}
    if syntax:
        SYNTAX_OF[name] = cache(syntax)

    def declare(function: Callback) -> Command:
        @wraps(function)
        async def callback(interaction: Interaction, **given: Any) -> None:
            require_answerable(interaction)
            if typed.may_be_garbled(given):
                given = await _repair_options(interaction, declared, suggesters, given)
            if _may_ask_for_form(given) and await _open_form(interaction, Call(declared, given)):
                return
            if card := await function(interaction, **given):
                await reply(interaction, card, private=True)
            await unsaid.say_now(interaction)

        _describe_options(callback, message, choices)
        declared: Command = app_commands.Command(
            name=own_name,
            description=say_plain(message),
            callback=callback,
            extras={"written_in": written_in, "is_prose": is_prose, "takes_several": takes_several},
        )
        for option in suggesters.keys() & inspect.signature(function).parameters:
            declared.autocomplete(option)(suggestions.completer(suggesters[option], option))

        if group_name:
            _group_named(group_name[0], anywhere).add_command(declared)
        else:
            _add_top_level(declared, anywhere)
        return declared

    return declare


def message_menu(name: str) -> Callable[[MenuHandler], None]:
    """Declare an entry of every message's menu, whose label is the catalogue's message `name`."""

    def declare(function: MenuHandler) -> None:
        async def callback(interaction: Interaction, message: discord.Message) -> None:
            require_answerable(interaction)
            await function(interaction, message)

        menu = app_commands.ContextMenu(
            name=say_plain(name),
            callback=callback,
            allowed_installs=AppInstallationType(guild=True, user=False),
            allowed_contexts=AppCommandContext(guild=True, dm_channel=False, private_channel=False),
        )
        MESSAGE_MENUS.append(menu)

    return declare


def _describe_options(
    callback: Callback, message: str, choices: Mapping[str, Iterable[Enum]]
) -> None:
    """Give each of a callback's options its description, and its choices if it has any."""
    _, *options = inspect.signature(callback).parameters
    for option in options:
        app_commands.describe(**{option: say_plain(f"{message}.{option}")})(callback)
    for option, values in choices.items():
        offered = [Choice(name=str(term(value)), value=value.value) for value in values]
        app_commands.choices(**{option: offered})(callback)


def _group_named(name: str, anywhere: bool) -> Group:
    """Return a group of commands, which is declared along with the first of them."""
    group = COMMANDS.get(name)
    if not isinstance(group, Group):
        group = Group(name=name, description=say_plain(f"command-{name}"))
        _add_top_level(group, anywhere)
    return group


def _add_top_level(declared: Command | Group, anywhere: bool) -> None:
    # Discord takes these only from the top level: a subcommand works wherever its group does.
    declared.allowed_installs = AppInstallationType(guild=True, user=anywhere)
    declared.allowed_contexts = AppCommandContext(
        guild=True, dm_channel=anywhere, private_channel=anywhere
    )
    COMMANDS[declared.name] = declared


def _may_ask_for_form(options: Mapping[str, object]) -> bool:
    return any(
        isinstance(value, str) and value.rstrip().endswith(FORM_MARK) for value in options.values()
    )


async def _open_form(interaction: Interaction, call: Call) -> bool:
    """Open the form that a command's line asks for, and return whether there was one."""
    for open_form in FORM_OPENERS:
        if await open_form(interaction, call):
            return True
    return False


async def _repair_options(
    interaction: Interaction,
    declared: Command,
    suggesters: Mapping[str, suggestions.Suggester],
    given: dict[str, Any],
) -> dict[str, Any]:
    """Return the options as they were meant, after a client has pasted or edited them."""
    for name, text in given.items():
        if isinstance(text, str) and (name in suggesters or not declared.extras["is_prose"]):
            given[name] = await suggestions.line_of_label(interaction, suggesters.get(name), text)
    meant = typed.move_pasted_options(declared, given)

    # A refusal's fixes are for the line as it was meant.
    filled = [each.name for each in declared.parameters if meant.get(each.name) != each.default]
    interaction.extras["call"] = Call(declared, {name: meant.get(name) for name in filled})
    return meant


def on_press(kind: type[Press]) -> Callable[[HandlerT], HandlerT]:
    """Declare the handler of a kind of button, menu or form.

    A card that it returns takes the place of the pressed one, if that is private.
    """

    def register(handler: HandlerT) -> HandlerT:
        HANDLERS[kind] = handler
        return handler

    return register


async def route(interaction: Interaction) -> None:
    """Handle any button, menu or form, by its id alone."""
    start_clock(interaction)
    data: Mapping[str, Any] = interaction.data or {}
    try:
        limits_of(interaction).count(interaction, "action")
        require_answerable(interaction)
        values = form_answers(interaction) if "components" in data else data.get("values", ())
        await _handle_press(interaction, read_press(data["custom_id"], values))
    except Exception as error:
        await answer_error(interaction, error)


async def _handle_press(interaction: Interaction, press: Press) -> None:
    """Run a press's handler, and redraw the pressed card if it turns out to be outdated."""
    was_redrawn = await redraw_tapped_copy(interaction, press)
    try:
        answer = await HANDLERS[type(press)](interaction, press)
        if isinstance(answer, Form):
            await send_form(interaction, answer)
        elif answer:
            await turn_page(interaction, answer, press.page_number)
    except discord.InteractionResponded:
        # A form must be the first response, and redrawing took that.
        if was_redrawn:
            raise Refusal("button-stale") from None
        raise
    except Refusal as refusal:
        if refusal.reason == "button-stale":
            await redraw_tapped_public_card(interaction, press)
        raise

"""Tie a form to its Discord command: a field for each other option, and the call that it makes."""

from discord import AppCommandOptionType as OptionType
from discord.app_commands import Parameter

from bot.core.context import Context
from bot.features.shortcuts.forms.draft import COMMENT, Draft
from bot.features.shortcuts.forms.pages import Page
from bot.features.shortcuts.forms.questions import HEALTH_POOL
from bot.gateway.calls import Call
from bot.gateway.syntax import NAMING_OPTIONS, Syntax
from bot.grammar.holes import HOLES, MAX_NUMBER, Number
from bot.grammar.vocabulary import Names, Vocabulary
from bot.ui.fields import Field, Label, labels, title_of
from bot.ui.words import say_plain
from mechanics.refusal import Refusal
from mechanics.sheet import without

_UNASKED = (OptionType.user, OptionType.attachment)


class CommandDraft(Draft):
    """A draft that knows its command's options."""

    def __init__(self, draft_id: int, call: Call, syntax: Syntax) -> None:
        """Make a form that is empty, but for the options that the command came with."""
        command = call.command
        name = command.qualified_name
        root = Page(syntax.grammars[0], form_title(name, syntax))
        super().__init__(draft_id, name, syntax.lead, root)
        self.syntax = syntax
        self.command = command

        skipped = syntax.option_in(command), *command.extras["written_in"]
        fields = [
            self._option_field(option)
            for option in command.parameters
            if option.name not in skipped and option.type not in _UNASKED
        ]
        if self.root.grammar.is_action or syntax.has_comment:
            fields.append(Field(COMMENT, self._label(COMMENT), {"": ""}, {"text": HOLES["text"]}))
        self.root.fields += fields

        # Only the options that have no field stay here.
        self.options = without(call.options, *skipped)
        for field in fields:
            if value := self.options.pop(field.slot, None):
                entry = self.root.add(field)
                entry.answers[entry.keys[0]] = (
                    say_plain("form-yes") if value is True else str(value)
                )

    def _option_field(self, option: Parameter) -> Field:
        name, label = option.name, self._label(option.name)
        if option.choices:
            return Field(name, label, {str(each.value): each.name for each in option.choices}, {})
        if option.type is OptionType.boolean:
            return Field(name, label, {say_plain("form-yes"): say_plain("yes")}, {})
        if option.type is OptionType.integer:
            number = Number(may_be_signed=True, most=int(option.max_value or MAX_NUMBER))
            return Field(name, label, {"": ""}, {"int": number})
        return Field(name, label, {"": ""}, {"text": NAMING_OPTIONS.get(name, HOLES["text"])})

    def _label(self, option: str) -> Label:
        written = labels()["options"]
        return Label.of(written.get(f"{self.command_name} {option}") or written[option])

    def names_at(self, ctx: Context) -> Names:
        """Return the names that the form offers, or refuse someone who may not use its command."""
        names = self.syntax.names_at(ctx, self.options | self.answered_options())
        pool = ctx.game.blank.health_pool
        return {**names, HEALTH_POOL: Vocabulary(lambda: [(pool, pool)] if pool else [])}

    def to_call(self, names: Names) -> Call:
        """Return the command with the form's line and options, or refuse what is wrong in them."""
        options = self.options | {self.syntax.option_in(self.command): self.to_line(names)}
        extras = self.extras()
        for option in self.command.parameters:
            if option.name in extras:
                value = extras[option.name].to_term(names).value
                if isinstance(value, list):
                    value = ", ".join(value)
                options[option.name] = True if option.type is OptionType.boolean else value
            elif option.required and option.name not in options:
                raise Refusal("form-lacks", labels=[self._label(option.name).text], count=1)
        return Call(self.command, options)


def form_title(command: str, syntax: Syntax) -> str:
    """Return what the form for one kind of a command's line is called."""
    return title_of(syntax.grammars[0], f"{command} {syntax.lead}".strip())

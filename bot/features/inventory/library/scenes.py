"""Read and write a scene of an adventure, which has a step on each line.

    leer: La puerta cede con un quejido.
    pedir (El suelo podrido): ev gd9 si falla: pv -2d
    ir a: El sótano

Every line opens with a step's word, so a slip is refused, and never read out to the players.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from bot.core.adventures import (
    MAX_BUTTONS,
    MAX_LABEL,
    MAX_SCENE,
    Step,
    StepKind,
    scene_entry,
    steps_of,
)
from bot.core.context import Context
from bot.core.games import AnyGame
from bot.core.library import Definition, Shelf
from bot.core.table import Member, Table
from bot.features.inventory.library.step_lines import step_lines, table_line
from bot.grammar.writing import spell
from bot.reading.entries import checked_entry_name
from bot.reading.saved import MAX_WRITTEN, restored, saved
from bot.reading.shelves import StepLine
from bot.text.line import key, tidy
from bot.text.prose import LINE_BREAK
from bot.text.words import codes, spellings
from mechanics.dice.limits import MAX_LENGTH
from mechanics.refusal import Refusal

_PROSE = (StepKind.READ, StepKind.NOTE, StepKind.CLUE, StepKind.PRIVATE_CLUE, StepKind.QUEST)


def read_scene(game: AnyGame, shelf: Shelf, name: str, text: str) -> Definition:
    """Return the entry of a scene's lines, or refuse the first that is wrong, by its number."""
    _check_length(text)
    ctx = _empty_table(game)
    steps: list[Step] = []
    for number, line in enumerate(text.replace(LINE_BREAK, "\n").splitlines(), 1):
        if not (line := tidy(line, MAX_SCENE)):
            continue
        try:
            _add_step(steps, _read_step(ctx, line))
        except Refusal as problem:
            raise Refusal(
                "scene-line", number=number, text=line[:MAX_LABEL], problem=problem
            ) from None

    _check_steps(steps)
    scene = scene_entry(shelf, checked_entry_name(tidy(name)), steps)
    _check_length(write_scene(game, scene))
    return scene


def _check_length(text: str) -> None:
    if len(text) > MAX_SCENE:
        raise Refusal("scene-too-long", limit=MAX_SCENE, length=len(text))


def _empty_table(game: AnyGame) -> Context:
    """Return the GM at a table with no characters, since a scene is written for any party."""
    gm = Member(1, 1, "")
    table = Table(id=0, guild_id=0, name="", rules=game.rules, gms=(gm.id,), library=game.library)
    return Context(table=table, actor=gm)


def _add_step(steps: list[Step], step: Step) -> None:
    """Add a step. A text to read that follows another, and has no label, is its next paragraph."""
    if steps and step.kind is steps[-1].kind is StepKind.READ and not step.label:
        steps[-1] = replace(steps[-1], text=f"{steps[-1].text}\n\n{step.text}")
    else:
        steps.append(step)


def _check_steps(steps: Iterable[Step]) -> None:
    steps = list(steps)
    if not steps:
        raise Refusal("scene-form")
    buttons = [step for step in steps if step.kind is not StepKind.NOTE]
    if len(buttons) > MAX_BUTTONS:
        raise Refusal("scene-buttons", limit=MAX_BUTTONS)
    for step in buttons:
        if buttons.count(step) > 1:
            raise Refusal("step-repeated", text=_opening(step))


def _read_step(ctx: Context, line: str) -> Step:
    word, label, rest = _split_line(line)
    commands = step_lines(ctx.game)
    kinds = [kind for kind in StepKind if kind in (*_PROSE, *commands, StepKind.WAY)]
    code = codes("scene.step").get(key(word[:MAX_LABEL]))
    if code not in kinds:
        raise Refusal("step-word", all=[_word_for(kind) for kind in kinds])

    step = Step(StepKind(code), tidy(label, MAX_LABEL))
    takes_nothing = step.kind in commands and commands[step.kind] is None
    if takes_nothing == bool(rest):
        raise Refusal("step-takes-nothing" if rest else "step-empty", text=word)
    if command := commands.get(step.kind):
        return _with_terms(ctx, step, command, rest)
    return replace(step, text=checked_entry_name(rest) if step.kind is StepKind.WAY else rest)


def _split_line(line: str) -> tuple[str, str, str]:
    """Return a line's word, label and rest: `pista (Carta): Huye.` gives those three words."""
    opening, _, rest = line.partition(":")
    if "(" not in opening:
        return opening, "", rest.strip()
    word, _, rest = line.partition("(")
    label, bracket, rest = rest.partition(")")
    stray, _, rest = rest.partition(":")
    if stray.strip() or not bracket:
        raise Refusal("step-label")
    return word, label, rest.strip()


def _with_terms(ctx: Context, step: Step, command: StepLine, line: str) -> Step:
    """Return a step with its command's terms, which must be written back as the same."""
    reading = command.read(ctx, line)
    step = replace(step, text=reading.comment, terms=saved(reading.terms), grammar=reading.grammar)
    for each in step, replace(step, is_quoted=True):
        with suppress(Refusal):
            again = command.read(ctx, line_of(ctx.game, each))
            if (again, again.grammar, again.comment) == (reading, step.grammar, step.text):
                return each
    raise Refusal("line-tangled")


def line_of(game: AnyGame, step: Step) -> str:
    """Return what follows a step's colon: its words, or its command's canonical line."""
    command = step_lines(game).get(step.kind)
    if command is None:
        return step.text
    grammar = {each.name: each for each in command.grammars(game)}[step.grammar]
    line = spell(grammar, restored(step.terms, grammar).terms, {}, step.is_quoted)
    if step.kind is StepKind.TABLE:
        line = line.removeprefix(table_line(""))
    return f"{line} # {step.text}" if step.text else line


def write_scene(game: AnyGame, scene: Definition) -> str:
    """Return a scene's lines, which read back as the same steps."""
    lines = []
    for step in steps_of(scene):
        first, *paragraphs = line_of(game, step).split("\n\n")
        lines.append(f"{_opening(step)}: {first}" if first else _opening(step))
        lines += [f"{_word_for(step.kind)}: {paragraph}" for paragraph in paragraphs]
    return "\n".join(lines)


def _opening(step: Step) -> str:
    word = _word_for(step.kind)
    return f"{word} ({step.label})" if step.label else word


def _word_for(kind: StepKind) -> str:
    return spellings("scene.step")[kind][0]


def is_sound_scene(game: AnyGame, scene: Definition) -> bool:
    """Return whether a scene that comes from outside is within the limits, and can be written."""
    steps = steps_of(scene)
    _check_steps(steps)
    _check_length(write_scene(game, scene))
    commands = step_lines(game)
    for step in steps:
        if step.kind is StepKind.WAY:
            checked_entry_name(step.text)
        elif step.kind in _PROSE:
            if not step.text.strip():
                return False
        elif step.kind not in commands or len(line_of(game, step)) > MAX_WRITTEN + MAX_LENGTH:
            return False
        if step.label != tidy(step.label, MAX_LABEL):
            return False
    return scene_entry(scene.shelf, scene.name, steps) == replace(scene, notes="")

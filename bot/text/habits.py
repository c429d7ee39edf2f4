"""What people bring from other dice bots, around the notation itself.

A habit with one meaning is translated. Any other is refused by name, since it would otherwise
pass for a comment and give a different roll.
"""

import re

from bot.text.line import Line
from mechanics.dice.notation import DICE_TERM
from mechanics.refusal import Refusal

_DICE = re.compile(DICE_TERM)
_COMMAND = re.compile(r"(?:[/!.](?:r|roll|tirar|chequeo) )+")
_INLINE = re.compile(r"\[\[(.*?\]?)\]\]")
# Dice Maiden's comment. Before a sign or an operator, it may be a loose explosion instead.
_BANG = re.compile(r" !(?: (?![-+*/<>=])|(?=[a-z]{3}))")
_WHISPER = re.compile(r"/(?:gmroll|gr|sr|w gm) |p (?=[0-9]*d[0-9])")
_MULTIROLL = re.compile(r"!(?:rrr?|multiroll|iterroll) ([0-9]+) (.+?)(?:(?<=\w) ([0-9]+))?$")
_SHORTHAND = re.compile(
    r"(?:wng|dh)(?= (?:dn)?[0-9])|(?:dndstats|age|[0-9]+(?:cod|wod|hs[nk])\w*|sr[0-9]+)$"
    r"|(?:attack|skill|save)(?= ?[+-] ?[0-9]+$)"
)
_ADVANTAGE = re.compile(r"\b(?:con )?(adv|advantage|ventaja|ea|dis|disadvantage|desventaja)\b")
_PLAIN_D20 = re.compile(r"(?<!\w)[12]?d20(?![\w!])")
_OPERATOR = r"(?:k[hlm]?|[dp][hl]|p|r[ora]?|m[ia]|i[er]|tl?|[efb])[0-9]+"
_LAST_OPERATOR = r"(?:i?e|d[hl]|c)(?! ?[^\W\d]{2}| [aeouy] )"
_SPACED = re.compile(rf"(?<!\w)[0-9]*d[0-9]\w*((?: (?:{_OPERATOR}|{_LAST_OPERATOR})(?![\w<>]))+)")


def translated(line: Line) -> Line:
    """The line without another bot's command, inline brackets or comment mark."""
    if command := _COMMAND.match(line.body):
        line = Line.read(line.typed[command.end() :])
    if "[[" in line.body:
        line = _unwrapped(line)
    bang = _BANG.search(line.body)
    if bang and "¡" not in line.body and _DICE.search(line.body, 0, bang.start()):
        line = Line.read(f"{line.typed[: bang.start()]} # {line.typed[bang.end() :]}")
    return line


def _unwrapped(line: Line) -> Line:
    """In Roll20, whatever is outside `[[ ]]` is chat."""
    typed = line.typed[: len(line.body)]
    rolls, chat = _INLINE.findall(typed), _INLINE.sub("", typed).strip()
    if len(rolls) > 1:
        raise Refusal("several-rolls", fixes=rolls)
    if rolls and re.search(r"[0-9\[\]]", chat):
        raise Refusal("inline-roll", fixes=[re.sub(r"\[\[|\]\]", "", line.typed), *rolls])
    return Line.read(f"{rolls[0]} # {chat} {line.note}".rstrip("# ")) if rolls else line


def check_habits(line: Line) -> None:
    body = line.body
    if whisper := _WHISPER.match(body):
        # A corrected line would be rolled in public.
        raise Refusal("whispered-roll", text=whisper[0].strip())
    if shorthand := _SHORTHAND.match(body):
        meant = {"dndstats": "6x 4d6kh3"} | dict.fromkeys(("attack", "skill", "save"), "1d20")
        fixes = [line.swap(*shorthand.span(), meant[shorthand[0]])] if shorthand[0] in meant else []
        raise Refusal("other-shorthand", text=shorthand[0], fixes=fixes)
    _check_repeats(line)
    _check_several(line)
    if (word := _ADVANTAGE.search(body)) and (die := _PLAIN_D20.search(body)):
        raise _advantage_refusal(line, word, die)
    if spaced := _SPACED.search(body):
        glued = line.swap(*spaced.span(1), spaced[1].replace(" ", ""))
        raise Refusal("dice-loose-operator", text=spaced[1].strip(), fixes=[glued])


def _check_repeats(line: Line) -> None:
    if found := _MULTIROLL.match(line.body):
        target = f" >= {found[3]}" if found[3] else ""
        roll = line.typed[found.start(2) : found.end(2)]
        raise Refusal(
            "other-repeats", fixes=[line.swap(*found.span(), f"{found[1]}x {roll}{target}")]
        )
    if line.body.isdigit() and _DICE.match(line.note):
        raise Refusal("other-repeats", fixes=[f"{line.body}x {line.note}"])


def _check_several(line: Line) -> None:
    parts = [part.strip() for part in re.split("[;,|]", line.typed[: len(line.body)])]
    rolls = [part for part in parts if _DICE.search(part.lower())] if len(parts) > 1 else []
    # A comma inside brackets belongs to a label, or to a group of dice.
    is_cut = any(sum(map(roll.count, "([{")) != sum(map(roll.count, ")]}")) for roll in rolls)
    if len(rolls) > 1 and not is_cut:
        raise Refusal("several-rolls", fixes=rolls)


def _advantage_refusal(line: Line, word: re.Match[str], die: re.Match[str]) -> Refusal:
    dice = "3d20kh1" if word[1] == "ea" else "2d20kl1" if word[1][0] == "d" else "2d20kh1"
    # The word goes behind the `#`, which moves the die.
    noted = Line.read(line.commenting(*word.span()))
    moved = _PLAIN_D20.search(noted.body) or die
    fixes = [noted.swap(*moved.span(), dice), noted.typed]
    return Refusal("advantage-word", text=line.typed[word.start(1) : word.end()], fixes=fixes)

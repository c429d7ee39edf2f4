"""What people bring from other dice bots, around the notation itself.

A habit with one meaning is translated. Any other is refused by name, since it would otherwise
pass for a comment and give a different roll.
"""

import re
from itertools import pairwise

from bot.text.line import Line
from mechanics.dice.tokens import DICE_TERM
from mechanics.refusal import Refusal

_DICE = re.compile(DICE_TERM)
_COMMAND = re.compile(r"(?:[/!.](?:r|roll|tirar|chequeo) )+")
_INLINE = re.compile(r"\[\[(.*?\]?)\]\]")
# Dice Maiden's comment. Before a sign or an operator, it may be a loose explosion instead.
_COMMENT_MARK = re.compile(r" (?:!(?: (?![-+*/<>=])|(?=[a-z]{3}))|/[/*] ?(?=[a-z]{3,}(?![\w(])))")
_NEXT_ROLL = re.compile(rf";[^;!]*?{DICE_TERM}")
_WHISPER = re.compile(r"^/(?:gmroll|gr|sr|w gm) |^(?:(?:s|nr|ul) )*p(?![\w.'])|(?<=[0-9] )p$")
_DISPLAY_FLAGS = re.compile(r"(?:(?:s|nr|ul) )+(?=[0-9(]|d[0-9%])")
_MULTIROLL = re.compile(r"!(?:rrr?|multiroll|iterroll) ([0-9]+) (.+?)(?:(?<=\w) ([0-9]+))?$")
# Other bots' names for the roll of one game: in place of the dice, before them, or after them.
_SHORTHAND = re.compile(
    r"^(?:[0-9]+ )?[+-]?(?:dndstats|age|a5e|cpr|wit|gbs?|mm|mnm|dheart(?:gm)?|hs[nkh]|[0-9]*dp"
    r"|[0-9.]+(?:cod|wod|hs[nkh]|lf|yz|wh)\w*\+?|(?:conan|sil)(?:[0-9]\w*)?|cs [0-9]+|d6s[0-9]+"
    r"|(?:alien|sw|vtm|cpd|fitd|bnw|wfrp|ww|ol|essd?|tdh|ms|ex|sr|ed|dd|sp|snm|[bgw])[0-9]\w*!?)"
    r"(?=(?: ?[-+*] ?[0-9]+| [0-9]?[et]| ex[0-9]+)*$)"
    r"|^(?:wng|dh|gbs?)(?= (?:dn|w)?[0-9])|^(?:attack|skill|save)(?= ?[+-] ?[0-9]+$)"
)
_GAME_SUFFIX = re.compile(r"d[0-9]+ (cp[rd]|wit|gbs?|hs[nkh]|mnm|fitd|ww(?:c[0-9]+)?)\b")
_ADVANTAGE = re.compile(r"\b(?:con )?(adv|advantage|ventaja|ea|dis|disadvantage|desventaja)\b")
_PLAIN_D20 = re.compile(r"(?<!\w)[12]?d20(?![\w!]| [kd][hl]?[0-9]*\b)")
_PER_DIE = re.compile(r"(?<!\w)([0-9]+)d[0-9]+ ?(\+\+|--) ?([0-9]+)(?![\w.,])")
_POOLED = re.compile(
    r"(?<!\w)((?:[0-9]*d[0-9]+!? ?\+ ?)+([0-9]*)d[0-9]+!?) (k[hl]?([0-9]*))\b(?! [a-z])"
)
_PARTING = re.compile(r"[(\[{]|[)\]}]|[;|]|,(?![0-9]+(?![0-9d]))")


def translated(line: Line) -> Line:
    """The line without another bot's command, inline brackets or comment mark."""
    if command := _COMMAND.match(line.body):
        line = Line.read(line.typed[command.end() :])
    if "[[" in line.body:
        line = _unwrapped(line)
    mark = _COMMENT_MARK.search(line.body)
    # A comment ends at the `;` before another roll.
    if not mark or "¡" in line.body or _NEXT_ROLL.search(line.body, mark.end()):
        return line
    note = line.typed[mark.end() :].removesuffix("*/")
    is_after_dice = _DICE.search(line.body, 0, mark.start())
    return Line.read(f"{line.typed[: mark.start()]} # {note}") if is_after_dice else line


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
    if whisper := _WHISPER.search(body):
        # A corrected line would be rolled in public.
        raise Refusal("whispered-roll", text=whisper[0].strip())
    if flags := _DISPLAY_FLAGS.match(body):
        raise Refusal("dice-display-only", text=flags[0].strip(), fixes=[line.swap(*flags.span())])
    _check_shorthand(line)
    _check_repeats(line)
    _check_several(line)
    if (word := _ADVANTAGE.search(body)) and (die := _PLAIN_D20.search(body)):
        raise _advantage_refusal(line, word, die)
    if " k" in body or "--" in body or "++" in body:
        _check_reach(line)


def _check_shorthand(line: Line) -> None:
    if found := _SHORTHAND.match(line.body):
        meant = {"dndstats": "6x 4d6kh3"} | dict.fromkeys(("attack", "skill", "save"), "1d20")
        fixes = [line.swap(*found.span(), meant[found[0]])] if found[0] in meant else []
        raise Refusal("other-shorthand", text=found[0], fixes=fixes)
    if found := _GAME_SUFFIX.search(line.body):
        raise Refusal("other-shorthand", text=found[1])
    # Rollem's ways to roll are a word before a `#`, and its `s` hides the result.
    if line.note and re.fullmatch(r"s|ore|fortune|group\w*", line.body):
        reason = "whispered-roll" if line.body == "s" else "other-shorthand"
        raise Refusal(reason, text=f"{line.body}#")


def _check_reach(line: Line) -> None:
    """What may be meant for each die, or for all of them, and would not be read so."""
    if found := _PER_DIE.search(line.body):
        sign, number = found[2][0], int(found[3])
        dice = line.typed[found.start() : found.start(2)].strip()
        each = f"{dice} {sign} {int(found[1]) * number}"
        is_alone = found[0] == line.body
        meanings = [each if is_alone else f"({each})", f"{dice} {sign} {number}"]
        fixes = [line.swap(*found.span(), meaning) for meaning in meanings]
        raise Refusal("dice-doubled-sign", text=found[2], fixes=fixes)
    if (found := _POOLED.search(line.body)) and int(found[4] or 1) >= int(found[2] or 1):
        pools = found[1].replace(" ", "").split("+")
        are_single = all(die.startswith(("d", "1d")) for die in pools)
        group = line.swap(*found.span(), f"{{{', '.join(pools)}}}{found[3]}")
        raise Refusal("dice-loose-operator", text=found[3], fixes=[group] if are_single else [])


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
    body = line.body
    starts, depth = [0], 0
    for mark in _PARTING.finditer(body):
        # A comma inside brackets belongs to a label, or to a group of dice.
        depth = max(depth + (mark[0] in "([{") - (mark[0] in ")]}"), 0)
        is_parting = not depth and mark[0] in (";" if ";" in body else ",|")
        if is_parting and _DICE.search(body, starts[-1], mark.start()):
            starts.append(mark.end())
    if starts[1:] and not _DICE.search(body, starts[-1]):
        starts.pop()
    if starts[1:]:
        note = f" # {line.note}" if line.note else ""
        rolls = [line.typed[start : end - 1] for start, end in pairwise([*starts, len(body) + 1])]
        raise Refusal("several-rolls", fixes=[roll.strip() + note for roll in rolls])


def _advantage_refusal(line: Line, word: re.Match[str], die: re.Match[str]) -> Refusal:
    dice = "3d20kh1" if word[1] == "ea" else "2d20kl1" if word[1][0] == "d" else "2d20kh1"
    # The word goes behind the `#`, which moves the die.
    noted = Line.read(line.commenting(*word.span()))
    moved = _PLAIN_D20.search(noted.body) or die
    fixes = [noted.swap(*moved.span(), dice), noted.typed]
    return Refusal("advantage-word", text=line.typed[word.start(1) : word.end()], fixes=fixes)

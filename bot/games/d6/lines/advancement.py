"""Reading what is to be improved: `com`, `fis`, `dote evasion`."""

from bot.core.library import Library
from bot.games.d6.lines import words
from bot.games.d6.lines.feats import read_feat
from bot.games.d6.lines.house_feats import HouseFeats
from bot.text.cursor import Cursor
from bot.text.line import Line
from mechanics.d6.advancement import Upgrade
from mechanics.d6.creation import techniques
from mechanics.d6.rules import D6Rules
from mechanics.d6.sheet import D6Sheet
from mechanics.refusal import Refusal
from mechanics.sheet import Score

_OPENINGS = ("quiero", "subir", "sube", "subo", "mejorar", "aumentar", "comprar", "el", "la", "mi")


def read_upgrade(line: Line, sheet: D6Sheet, rules: D6Rules, library: Library) -> Upgrade:
    offered, house = techniques(sheet, rules), HouseFeats(sheet, rules, library)
    names = words.technique_names(offered)
    cursor = Cursor(line, splits_digits=True)
    cursor.skip(*_OPENINGS)
    if not (cursor.skip("dote", "dotes") or cursor.sees(house.named)):
        cursor.skip("atributo", "tecnica", "de")
        if code := cursor.take(words.ATTRIBUTES | names):
            if code not in (*words.ATTRIBUTES.values(), *offered):
                raise Refusal("technique-not-offered", score=Score(code))
            _check_one_step(cursor, code, sheet.scores.get(code, 0) + 1)
            return code
        if not cursor.sees(words.DOTES):
            fixes = cursor.fixes([*words.ATTRIBUTES, *names, *words.DOTES, *house.named])
            raise Refusal("improve-what", fixes=fixes)
    feat = read_feat(cursor, names, house)
    cursor.finish()
    return feat


def _check_one_step(cursor: Cursor, code: str, reached: int) -> None:
    """`com`, `com +1` and `com 4` from 3 all say the same."""
    cursor.skip("a")
    expected = 1 if cursor.skip("+") else reached
    sign = -1 if cursor.skip("-") else 1
    typed = cursor.number()
    if cursor or (typed is not None and sign * typed != expected):
        raise Refusal("one-step", score=Score(code), reached=reached, fixes=[code])

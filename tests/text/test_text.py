import json
import unicodedata
from pathlib import Path

import pytest

from bot.text import documents
from bot.text import line as text
from mechanics.refusal import Refusal
from tests.samples import D6_TABLE

SHEET = json.loads((Path(__file__).parents[1] / "features/sheets/files/d6-v1.json").read_bytes())


async def test_a_long_text_is_refused_before_it_is_normalised(console, tmp_path, monkeypatch):
    lengths, normalize = [], unicodedata.normalize

    def measured(form, typed):
        lengths.append(len(typed))
        return normalize(form, typed)

    accents = "\u0301\u0323" * 5_000
    (tmp_path / "a.json").write_text(json.dumps(SHEET | {"notas": accents}))
    monkeypatch.setattr(unicodedata, "normalize", measured)
    shown = await console.play(f"{D6_TABLE}eva> /ficha importar {tmp_path / 'a.json'}")
    assert "tiene 10000 caracteres, y el límite es 300" in shown
    assert max(lengths) < 1_000


def test_the_limit_is_of_the_text_once_its_accents_are_joined():
    assert text.tidy("e\u0301" * 300) == "é" * 300
    with pytest.raises(Refusal, match="line-too-long"):
        text.tidy("e\u0301" * 301)


def test_a_file_of_far_too_many_values_is_refused_unread(monkeypatch):
    monkeypatch.setattr(documents, "json", None)
    with pytest.raises(Refusal, match="file-not-a-sheet"):
        documents.read_document(json.dumps(SHEET | {"objetos": [[]] * 40_000}).encode())

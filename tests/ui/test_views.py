from pathlib import Path

import bot


def test_no_card_reads_past_what_its_viewer_may_know():
    root = Path(bot.__file__).parent
    drawing = [*root.rglob("cards.py"), *root.rglob("style.py"), *root.rglob("logs.py")]
    drawing += (root / "ui").glob("*.py")
    assert len(drawing) > 40
    assert not [path for path in drawing if ".truth" in path.read_text(encoding="utf-8")]

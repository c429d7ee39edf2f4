"""Campaign files, taken apart and put together again as docs/campaign-file.md describes."""

import gzip
import hashlib
import json
from pathlib import Path

from bot.features.data.campaigns.packing import pack, unpack
from bot.gateway.tree import import_features
from bot.store.batch import new_id
from tests.store.jobs import HERE

FIXTURES = Path(__file__).parent / "fixtures"
D6 = (FIXTURES / "v1-la-casa-del-risco.cubilete").read_bytes()


def opened(data):
    """The first line, the table and the list of cards."""
    head, table, *cards, _ = map(json.loads, gzip.decompress(data).splitlines())
    return head, table, cards


def sealed(head, table, cards):
    body = "".join(f"{json.dumps(line)}\n" for line in (head, table, *cards)).encode()
    seal = json.dumps({"sha256": hashlib.sha256(body).hexdigest()}).encode()
    return gzip.compress(body + seal, 1)


async def imported(database, data, origin=HERE):
    import_features()
    return await unpack(database, data, origin, new_id())


async def exported(database, ctx):
    return await pack(database, ctx, 10 << 20)

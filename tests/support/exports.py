"""Making a large export, and reading one back."""

import gzip
import json
import random


def unpacked(blob):
    return json.loads(blob if blob.startswith(b"{") else gzip.decompress(blob))


def long_notes(count):
    rng = random.Random(1)
    return "".join(f"; roll note:{rng.randbytes(90).hex()}" for _ in range(count))

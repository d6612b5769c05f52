"""A counter's serial is its one identity. Its name is only a label, which players may change."""

from typing import Annotated

from msgspec import Meta

# Counters are numbered from 1 as they are placed. A stored field of this type is renumbered along with its counters.
Serial = Annotated[int, Meta(title="serial")]
# This one still counts for something after its counter has gone, so renumbering makes it negative and keeps it.
LastingSerial = Annotated[int, Meta(title="lasting serial")]

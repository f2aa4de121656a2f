"""Print the tables of the speed page. Needs Debian's `weka`, and RAVDESS with its audio."""

import os
import platform
import sys

from benchmarks import interfaces, peers
from lexcomp.cache import versions

PARTS = {
    "peers": peers.against_peers,
    "scaling": peers.scaling,
    "chapters": interfaces.chapters,
    "builds": interfaces.builds,
    "readers": interfaces.readers,
    "methods": interfaces.methods,
}

print(
    f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}", versions()
)
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n\n| Work | Measured | Target |\n|---|---|---|")
    for row in PARTS[part]():
        print(f"| {' | '.join(row)} |", flush=True)

"""Print the tables of the speed page. That page says what they need."""

import os
import platform
import sys

from benchmarks import interfaces, mesh, peers, rockets, video
from lexcomp.cache import versions

PARTS = {
    "peers": peers.against_peers,
    "scaling": peers.scaling,
    "study": interfaces.study,
    "chapters": interfaces.chapters,
    "builds": interfaces.builds,
    "readers": interfaces.readers,
    "methods": interfaces.methods,
    "rockets": rockets.rockets,
    "meshes": mesh.meshes,
    "tracking": video.tracking,
    "video": video.commands,
}

print(
    f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}", versions()
)
for part in sys.argv[1:] or PARTS:
    print(f"\n## {part}\n\n| Work | Measured | Target |\n|---|---|---|")
    for row in PARTS[part]():
        print(f"| {' | '.join(row)} |", flush=True)

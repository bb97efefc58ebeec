"""The benchmarks: python -m tests.benchmarks [FOLDER OF CSV FILES] [--only PART ...] [--seed N]

They print Markdown tables and never fail on a time. Tables come from a fresh seed, which is printed.
"""

import argparse
import importlib
import os
import platform
import secrets
from pathlib import Path

PARTS = ("engine", "scaling", "memory", "features", "exercises", "page", "hall", "live")

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", type=Path)
parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
asked = parser.parse_args()
files = sorted(asked.folder.glob("*.csv")) if asked.folder else []

print(f"Seed {asked.seed}; Python {platform.python_version()}; {os.cpu_count()} cores, {platform.machine()}")
for part in asked.only:
    importlib.import_module(f"tests.benchmarks.{part}").run(asked.seed, files)

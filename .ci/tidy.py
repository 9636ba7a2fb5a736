#!/usr/bin/env python3
"""Runs clang-tidy on C++ sources. Usage: tidy.py BUILD_DIR FILE...

Most of its time goes on parsing headers, so the files of one folder and target are
first checked as one. Only if that finds anything is each checked by itself, which
gives the verdict and the right lines.
"""

import json
import os
import re
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BUILD = Path(sys.argv[1]).resolve()
BATCHES = BUILD / "batches"


def tidy(database: Path, file: Path, *options: str) -> str:
    """Gives the findings, which are empty if the file passes."""
    command = ["clang-tidy-22", "-p", str(database), "--quiet", *options, str(file)]
    run = subprocess.run(command, capture_output=True, text=True)
    return f"{run.stdout}{run.stderr}\n" if run.returncode else ""


def write_batches(files: list[Path]) -> dict[Path, list[Path]]:
    """Joins the sources' text, since some checks look at the main file alone."""
    database = json.loads((BUILD / "compile_commands.json").read_text())
    commands = {Path(entry["file"]): entry["command"] for entry in database}
    groups = defaultdict(list)
    for file in files:
        flags_and_target = re.sub(r"(\.dir)/.*", r"\1", commands[file])
        groups[file.parent, flags_and_target].append(file)
    BATCHES.mkdir(exist_ok=True)
    batches, entries = {}, []
    for number, ((_, command), members) in enumerate(groups.items()):
        batch = BATCHES / f"{number}.cpp"
        batch.write_bytes(b"".join(member.read_bytes() for member in members))
        batches[batch] = members
        command += f" -c {batch}"
        entries.append(
            {"directory": str(BUILD), "file": str(batch), "command": command}
        )
    (BATCHES / "compile_commands.json").write_text(json.dumps(entries))
    return batches


def main() -> int:
    batches = write_batches([Path(name).resolve() for name in sys.argv[2:]])
    largest_first = sorted(batches, key=lambda batch: -batch.stat().st_size)
    repeats = "--checks=-readability-duplicate-include"
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        suspects = []
        results = pool.map(lambda batch: tidy(BATCHES, batch, repeats), largest_first)
        for batch, findings in zip(largest_first, results):
            if findings:
                batch.with_suffix(".txt").write_text(findings)
                print(f"{batches[batch][0].parent}: see {batch.with_suffix('.txt')}")
                suspects += batches[batch]
        verdicts = "".join(pool.map(lambda file: tidy(BUILD, file), suspects))
    print(verdicts, end="")
    return 1 if verdicts else 0


if __name__ == "__main__":
    sys.exit(main())

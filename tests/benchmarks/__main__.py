"""Runs the benchmarks, all or those named, each in a process of its own."""

import subprocess
import sys

for name in sys.argv[1:] or (
    "window",
    "panels",
    "training",
    "effects",
    "evaluation",
    "processes",
    "reading",
    "exports",
    "check",
    "homework",
    "lecture",
):
    subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"], check=True)
    print(flush=True)

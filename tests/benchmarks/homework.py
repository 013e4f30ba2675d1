"""A class's sheets, key and solutions as PDF, beside pdflatex compiling the same three from LaTeX."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def seconds(folder, *command):
    start = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def main():
    for count in (20, 200):
        with tempfile.TemporaryDirectory() as folder:
            exercise = (sys.executable, "-m", "adaviz", "exercise", "--count", str(count))
            ours = seconds(folder, *exercise, "direct.pdf")
            size = sum(path.stat().st_size for path in Path(folder).iterdir()) / 1e6
            print(f"{count} sheets: PDF {ours:.1f} s, {size:.1f} MB")
            if shutil.which("pdflatex"):
                written = seconds(folder, *exercise, "a.tex")
                compiled = sum(
                    seconds(folder, "pdflatex", "-interaction=batchmode", name)
                    for name in ("a", "a-key", "a-solutions")
                )
                ratio = ours / (written + compiled)
                print(
                    f"  LaTeX {written:.1f} s, then pdflatex {compiled:.1f} s: PDF takes {ratio:.2f} of both"
                )


if __name__ == "__main__":
    main()

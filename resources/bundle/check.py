"""check.py FOLDER: runs the built program on each thing that it loads late, which PyInstaller could have missed."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

COMMANDS = [
    "--version",
    "train table.xlsx --learner naive-bayes --rounds 2",
    "train table.mat --learner linear-svm --rounds 2",
    "train gbk.csv --explain --language zh",
    "train dates.csv",
    "evaluate table.xlsx --rounds 2",
    "train wine --algorithm forest --rounds 2",
    "export moons curve.png --learner naive-bayes --rounds 2",
    "export iris errors.svg --view errors",
    "export iris effects.png --view effects --rounds 2",
    "export toy rounds.gif",
    "export moons player.html --view player --learner naive-bayes --rounds 2",
    "train table.xlsx --rounds 2 --save saved.adaviz",
    "predict saved.adaviz table.xlsx",
    "exercise sheets.pdf --count 1",
    "exercise sheets.html --count 1",
    "exercise sheets.tex --count 1",
]


def write_tables(folder: Path) -> None:
    from openpyxl import Workbook
    from scipy.io import savemat

    rows = [("长度", "类别"), *((x, "山鸢尾" if x < 5 else "变色鸢尾") for x in range(10))]
    (folder / "gbk.csv").write_text("".join(f"{x},{y}\n" for x, y in rows), "gbk")
    (folder / "dates.csv").write_text(
        "day,y\n" + "".join(f"{x + 1} March 2024,{x // 5}\n" for x in range(10))
    )
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(folder / "table.xlsx")
    savemat(folder / "table.mat", {"X": [[x] for x in range(10)], "y": [x // 5 for x in range(10)]})


def main(built: str) -> str | None:
    with TemporaryDirectory() as folder:
        write_tables(Path(folder))
        # With a PATH, a library that was left out could be found beside Python. The cache is for this processor only.
        environment = os.environ | {"PATH": "", "NUMBA_CACHE_DIR": str(Path(folder, "compiled"))}
        for command in COMMANDS:
            result = subprocess.run(
                [Path(built, "adaviz").resolve(), *command.split()],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
            )
            if result.returncode or b"Traceback" in result.stderr:
                return f"In the built folder, `adaviz {command}` failed:\n{result.stderr.decode(errors='replace')}"
    return None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

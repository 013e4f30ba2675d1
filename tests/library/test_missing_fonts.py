"""Drawing where the only font is DejaVu, as on Colab."""

import base64
import json
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from adaviz.cli import main
from adaviz.language import set_language
from adaviz.locate import EXAMPLE_LECTURE

DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")

PROGRAM = """
import json, os, sys
from pathlib import Path
from adaviz.drawing.application import start_headless
start_headless()
import adaviz
from adaviz.core.project import Project
from adaviz.core.view import View
from adaviz.drawing import passages, text
from adaviz.drawing.fonts import font_advice
from adaviz.drawing.theme import LIGHT
from adaviz.library import child
from adaviz.window.notices import current_notice
from adaviz.window.window import Window

def run_of(label):
    return adaviz.boost([1, 2, 3, 4], ["a", "a", label, label])

written, line = [], text.Writer.line
text.Writer.line = lambda self, rect, words, *a, **k: written.append(words) or line(self, rect, words, *a, **k)

def exported(suffix):
    written.clear()
    notes = child.save(child.PictureChoice(melons, size=(600, 400)), Path(sys.argv[1], "out" + suffix), True)
    return ["Noto Sans CJK" in " ".join(written), len(notes)]

melons = run_of("好瓜")
window = Window(Project(melons.document, View.whole(melons.document)), language="en")
found = {
    "advice": [font_advice(run_of(label).document.dataset) for label in ("好瓜", "좋은", "ดี", "é ≤ α\\u2068")],
    "ems": text.text_width(LIGHT, "好瓜坏瓜") / LIGHT.em,
    "fitted": [text.fitted(LIGHT, "一二三四五六", ems * LIGHT.em) for ems in (4, 6)],
    "lines": passages.wrapped("一二三四五六七", 3.4 * LIGHT.em, LIGHT),
    "exports": {suffix: exported(suffix) for suffix in (".png", ".pdf", ".gif", ".svg")},
    "window": current_notice(window.session).text,
}
adaviz.set_language("zh")
found["in Chinese"] = font_advice(run_of("b").document.dataset)
print(json.dumps(found), flush=True)
os._exit(0)
"""


@pytest.mark.skipif(sys.platform != "linux" or not DEJAVU.exists(), reason="needs fontconfig and DejaVu")
def test_missing_letters_get_their_room_and_the_font_is_named(tmp_path, monkeypatch):
    (tmp_path / "fonts").mkdir()
    shutil.copy(DEJAVU, tmp_path / "fonts")
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><dir>{tmp_path}/fonts</dir><cachedir>{tmp_path}</cachedir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(config))
    done = subprocess.run([sys.executable, "-c", PROGRAM, tmp_path], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    found = json.loads(done.stdout)
    chinese, korean, thai, latin = found["advice"]
    assert "fonts-noto-cjk" in chinese and korean == chinese
    assert "Thai" in thai and not latin
    assert found["ems"] == pytest.approx(4, abs=0.1)
    assert found["fitted"] == ["一二三…", "一二三四五六"]
    assert found["lines"] == ["一二三", "四五六", "七"]
    assert found["exports"] == {".png": [True, 1], ".pdf": [True, 1], ".gif": [True, 1], ".svg": [False, 0]}
    assert found["window"].startswith(chinese)
    assert found["in Chinese"] == chinese


def test_the_example_lecture_is_exported_in_the_chosen_language(tmp_path):
    out = tmp_path / "lecture.html"
    try:
        assert main(["export", str(EXAMPLE_LECTURE), str(out), "--scene", "8", "--language", "zh"]) == 0
    finally:
        set_language("en")
    packed = re.search('data-adaviz="(.*?)"', out.read_text("utf-8"))[1]
    (chapter,) = json.loads(zlib.decompress(base64.b64decode(packed)))["chapters"]
    assert re.search("[\u4e00-\u9fff]", chapter["title"])

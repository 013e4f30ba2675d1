"""Brings each catalogue up to date with the code and the lessons, compiles it, and lists what it lacks."""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

import adaviz
from adaviz.core.presets import PUBLIC_TABLES
from adaviz.files.lessons import read_lesson, shipped_paths, translatable
from adaviz.files.project import read_project
from adaviz.language import CONTEXT_END, in_context
from adaviz.locate import EXAMPLE_LECTURE

CATALOGUES = sorted(Path(__file__).parent.glob("*/LC_MESSAGES/adaviz.po"))
# Babel's own header has dates, which would change the file at every update.
_HEADER_FIELDS = ("Language", "Plural-Forms", "Content-Type")


class _Undated(Catalog):
    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [field for field in super().mime_headers if field[0] in _HEADER_FIELDS]


def english() -> Iterator[str | tuple[str, str]]:
    """Every message; one about a count is a singular and a plural."""
    # Not by Babel's extractor, which before Python 3.12 misses calls inside f-strings.
    for path in sorted(Path(adaviz.__file__).parent.rglob("*.py"), key=Path.as_posix):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            match call:
                case ast.Call(ast.Name("_" | "N_"), [ast.Constant(str(text)), *_]):
                    yield text
                case ast.Call(ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), *_]):
                    yield one, many
                case ast.Call(ast.Name("in_context"), [ast.Constant(str(context)), ast.Constant(str(text))]):
                    yield in_context(context, text)
    for table, load in PUBLIC_TABLES.items():
        yield from (in_context(table, name) for name in (*load().features, *load().class_names))
    for path in shipped_paths():
        yield from translatable(read_lesson(path))
    for scene in read_project(EXAMPLE_LECTURE).scenes:
        yield from filter(None, (scene.title, scene.caption, scene.answer, scene.notes))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(old: Catalog) -> Catalog:
    new = _Undated(old.locale, header_comment=old.header_comment, fuzzy=False)
    for text in english():
        context = None
        if isinstance(text, str) and CONTEXT_END in text:
            context, text = text.split(CONTEXT_END)
        known = old.get(text, context)
        message = new.add(text, known.string if known else "", context=context)
        message.flags = {"fuzzy"} if known and known.fuzzy else set()  # Babel takes "% o" for a format
    return new


def translations(catalogue: Catalog) -> Iterator[tuple[str, str]]:
    """The English and its translation, which is empty if it is missing or fuzzy."""
    for message in catalogue:
        source = message.id[-1] if message.pluralizable else message.id
        forms = [message.string] if isinstance(message.string, str) else message.string
        if source:
            yield from ((source, "" if message.fuzzy else form) for form in forms)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(output := BytesIO(), catalogue)
    return output.getvalue()


def main() -> int:
    lacking = []
    for path in CATALOGUES:
        catalogue = updated(read(path))
        write_po(output := BytesIO(), catalogue, width=0)
        path.write_bytes(output.getvalue().rstrip() + b"\n")
        path.with_suffix(".mo").write_bytes(compiled(catalogue))
        lacking += [f"{catalogue.locale}: {text!r}" for text, done in translations(catalogue) if not done]
    print(*lacking, f"{len(lacking)} untranslated", sep="\n")
    return bool(lacking)


if __name__ == "__main__":
    sys.exit(main())

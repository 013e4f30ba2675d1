"""Opening the player in a real browser."""

import pytest

from adaviz.cli import main


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a file or a piece of HTML offline. Any error of the script, or request, fails the test."""
    contexts, faults = [], []

    def open_page(what, **options):
        if isinstance(what, str):
            html, what = what, tmp_path / f"page{len(contexts)}.html"
            what.write_text(f"<!DOCTYPE html><meta charset=utf-8>{html}", encoding="utf-8")
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda asked: asked.url.startswith(("file:", "data:")) or faults.append(asked.url))
        page.goto(what.as_uri())
        if options.get("java_script_enabled", True):
            page.wait_for_function(
                "[...document.querySelectorAll('.adaviz-player')].every(player => player.shadowRoot)"
            )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def exported(qapp, tmp_path):
    def export(*words):
        assert (
            main(["export", *words[:1], str(tmp_path / "player.html"), "--view", "player", *words[1:]]) == 0
        )
        return tmp_path / "player.html"

    return export

"""The player in other people's pages, at an address, in the dark and on phones."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from adaviz.cli import main
from adaviz.core.document import Pinned
from adaviz.core.frame import Cursor
from adaviz.core.presets import PRESETS
from adaviz.core.project import ChartChoice, Project, Scene
from adaviz.core.view import Layers, View
from adaviz.drawing.theme import AUTOMATIC, DARK, LIGHT
from adaviz.features.canvas.regions import palette
from adaviz.features.export.player import run_player
from adaviz.features.figures.drawings import display_of
from adaviz.features.lectures.slides import SLIDE_PAGES
from adaviz.files.project import write_project
from adaviz.locate import EXAMPLE_LECTURE
from tests.features.export.test_player import contents, moment

PHONES = [(360, 640), (640, 360), (390, 844), (667, 375), (412, 915), (915, 412)]
HINTS = re.compile(r"\b(drag|click|hover|point here|pointer|menu|under more|pinch|esc)\b|›", re.IGNORECASE)
HOSTILE = """<style>body { margin: 21px; background: rgb(255, 250, 230); font: 30px serif; letter-spacing: 4px }
    div, svg, button, text { padding: 9px !important; fill: red !important; display: inline-block; color: red }</style>"""
HOST_STATE = """() => { const style = getComputedStyle(document.body), html = document.documentElement;
    return [style.margin, style.background, style.colorScheme, document.title, location.href, history.length, scrollY,
        html.getAttributeNames(), document.body.getAttributeNames(), document.styleSheets.length,
        document.querySelectorAll('meta[name=viewport], link').length] }"""
# Steps through every moment, and lists whatever would be hard to read or to reach.
PHONE_FAULTS = """async count => {
    const faults = new Set();
    const shadow = document.querySelector('.adaviz-player').shadowRoot;
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    for (let step = 0; step < count; step++) {
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: step ? 'PageDown' : 'Home', bubbles: true }));
        const where = shadow.querySelector('.av-title').textContent, zoom = each => {
            const matrix = each.getScreenCTM?.();
            return matrix ? Math.hypot(matrix.a, matrix.b) : 1;
        };
        for (const each of shadow.querySelectorAll('.av-frame *')) {
            if (!each.getClientRects().length || ![...each.childNodes].some(node => node.data?.trim())) continue;
            const size = parseFloat(getComputedStyle(each).fontSize) * zoom(each);
            if (size < 10.99) faults.add(`${where}: ${size} px: ${each.textContent}`);
        }
        for (const formula of shadow.querySelectorAll('.av-card svg[fill="#000"]'))  // set at 16 px
            if (16 * zoom(formula) < 10.99) faults.add(`${where}: a formula of ${16 * zoom(formula)} px`);
        for (const each of shadow.querySelectorAll(':is(button, .av-canvas):not([hidden])')) {
            const { left, right, bottom } = each.getBoundingClientRect(), name = each.getAttribute('class');
            if (left < 0 || right > innerWidth || bottom > innerHeight + 0.5) faults.add(`${where}: ${name} is out of view`);
            if (each.matches('button') && (each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight))
                faults.add(`${where}: ${each.textContent} is cut`);
        }
        const caption = shadow.querySelector('.av-caption:not([hidden])');
        if (caption && !shadow.querySelector('.av-words')) {
            const { top, bottom, height } = caption.getBoundingClientRect(), { scrollTop, scrollHeight } = caption;
            const header = shadow.querySelector('.av-header').getBoundingClientRect();
            if (top < header.bottom || bottom > innerHeight || height + 1 < Math.min(scrollHeight, 60))
                faults.add(`${where}: the words are out of view`);
            if (scrollHeight - scrollTop - height > 8 && getComputedStyle(caption.lastElementChild).visibility !== 'visible')
                faults.add(`${where}: nothing says that the words go on`);
        }
        if (document.documentElement.scrollWidth > innerWidth) faults.add(`${where}: too wide`);
    }
    return [...faults];
}"""


def project_of(preset, rounds=3, pinned=False, **parts):
    document = PRESETS[preset].document()
    settings = replace(document.settings, rounds=rounds)
    other = Pinned(replace(settings, learning_rate=0.2)) if pinned else None
    document = replace(document, settings=settings, pinned=other)
    return Project(document, View.whole(document), **{"cursor": Cursor(rounds)} | parts)


def lecture(*scenes):
    return replace(project_of("toy"), scenes=scenes)


def with_charts():
    return lecture(
        *(
            Scene(
                f"{page}, {alone}",
                project_of("toy", chart=ChartChoice(page, alone)),
                caption="Some words on $\\alpha_t$. " * 5,
            )
            for page in SLIDE_PAGES
            for alone in (False, True)
        ),
        Scene("Both", project_of("moons", pinned=True), caption="Two rates."),
        Scene("Table", project_of("wine")),
        Scene("Slope", project_of("wave", chart=ChartChoice("slope"))),
        Scene("Classes", project_of("wine", chart=ChartChoice("confusion"))),
    )


SOURCES = {
    "single": lambda: ["moons", "--rounds", "3"],
    "trees": lambda: ["moons", "--rounds", "2", "--depth", "4"],
    "comparison": lambda: project_of("moons", 2, pinned=True),
    "regression": lambda: ["wave", "--rounds", "2"],
    "effects": lambda: ["wine", "--rounds", "2", "--point", "62"],
    "charts": with_charts,
    "example": lambda: [str(EXAMPLE_LECTURE)],
    "words": lambda: lecture(
        Scene(
            "Why", project_of("toy"), caption="Weak <rules> & $$\\sum_t h_t$$", words_only=True, notes="Psst"
        ),
        Scene(
            "Ask",
            project_of("toy", cursor=Cursor(1)),
            "phases",
            Cursor(2),
            caption="Which points grow?",
            answer="The **wrong** ones.",
        ),
        Scene(
            "Ask again", project_of("toy", chart=ChartChoice("errors")), caption="Next?", answer="It falls."
        ),
    ),
}


@pytest.fixture(scope="module")
def player(qapp, tmp_path_factory):
    """Each of SOURCES is exported once."""
    folder = tmp_path_factory.mktemp("players")

    def file_of(name):
        path = folder / f"{name}.html"
        if not path.exists():
            source = SOURCES[name]()
            if isinstance(source, Project):
                write_project(folder / f"{name}.adaviz", source)
                source = [str(folder / f"{name}.adaviz")]
            assert main(["export", source[0], str(path), "--view", "player", *source[1:]]) == 0
        return path

    return file_of


def snippet(source):
    manual = (Path(__file__).parents[3] / "docs" / "exports.md").read_text("utf-8")
    return re.search("```html\n(.*?)```", manual, re.DOTALL)[1].replace("player.html", source)


def rounds(page):
    return [int(each.get_attribute("aria-valuenow")) for each in page.locator(".av-timeline").all()]


def ready(page):
    page.locator(".av-frame").last.wait_for()
    return page


@pytest.mark.parametrize("title", ["<title>Week 5</title>", ""])
def test_three_files_pasted_whole_disturb_nothing(visit, player, title):
    file, start = player("single").read_text("utf-8"), f"{title}{HOSTILE}<textarea></textarea>"
    bare = visit(start, color_scheme="dark").evaluate(HOST_STATE)
    page = visit(start + 3 * file, color_scheme="dark")
    bare[4] = page.url
    page.locator("textarea").press_sequentially("a b")
    page.keyboard.press("ArrowLeft")
    page.keyboard.type("c")
    assert page.locator("textarea").input_value() == "a cb" and rounds(page) == [0, 0, 0]
    page.locator(".av-canvas").first.click()
    page.keyboard.press("End")
    page.wait_for_timeout(200)  # in which a page of its own would write its address
    assert rounds(page) == [3, 0, 0] and page.evaluate(HOST_STATE) == bare
    page.get_by_role("button", name="Next round").nth(2).click()
    page.reload()
    page.wait_for_function("[...document.querySelectorAll('.adaviz-player')].every(each => each.shadowRoot)")
    assert rounds(page) == [3, 0, 1]


def test_the_hosts_style_does_not_reach_it(visit, player):
    file, plain = player("single").read_text("utf-8"), "<style>body { margin: 21px }</style>"
    pages = [
        visit(f"{style}<main style='position: fixed; inset: 0; background: #fff'>{file}</main>")
        for style in (plain, HOSTILE)
    ]
    assert pages[0].screenshot() == pages[1].screenshot()


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts" '])
def test_the_manuals_frame_fits_its_player(visit, player, sandbox):
    host = snippet(player("single").as_uri() + "#round=2").replace("<iframe ", f"<iframe {sandbox}")
    page = visit(f"<body style='margin: 0'>{host}<input autofocus>")
    frame = ready(page.frame_locator("iframe"))
    before = page.evaluate(HOST_STATE)
    assert rounds(frame) == [2] and page.evaluate("document.activeElement.localName") == "input"
    for width, height in [(1280, 720), (360, 640), (640, 360)]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(250)
        box, button = (frame.locator(name).bounding_box() for name in (".av-frame", ".av-next"))
        assert page.locator("iframe").bounding_box()["height"] == pytest.approx(box["height"], abs=1)
        assert button["y"] + button["height"] - box["y"] <= height
    page.evaluate("scrollTo(0, 0)")
    frame.get_by_role("button", name="Next round").click()
    assert rounds(frame) == [3] and page.evaluate(HOST_STATE) == before
    if not sandbox:
        page.reload()
        assert rounds(ready(frame)) == [3]


def test_an_address_leads_to_a_moment_and_follows_it(visit, player):
    page = visit(player("single"))
    address, pages_seen = page.url, page.evaluate("history.length")
    for key in ("ArrowRight", "PageDown"):
        page.keyboard.press(key)
    page.wait_for_url(f"{address}#round=2&phase=fit")
    page.reload()
    assert moment(ready(page)) == "Round 2 · Fit" and page.evaluate("history.length") == pages_seen
    for ending, expected in [
        ("round=1&phase=vote", "Round 1 · Vote"),
        ("round=x", "Round 1 · Vote"),
        ("round=99", "Round 3 · Combine"),
        ("round=2&phase=none", "Round 2 · Combine"),
        ("round=0", "Round 0"),
    ]:
        go_to(page, ending)
        assert moment(page) == expected


def go_to(page, ending):
    page.evaluate(
        "to => new Promise(done => { onhashchange = () => setTimeout(done); location.hash = to })", ending
    )


def test_a_hosts_address_reaches_one_player_and_its_anchors_stay_its_own(visit, player):
    page = visit(f"<p id='round=1'>Own</p>{2 * player('single').read_text('utf-8')}<p id=end>End</p>")
    for ending, expected in [
        ("round=2", [2, 0]),
        ("player=2&round=3", [2, 3]),
        ("round=1", [2, 3]),
        ("end", [2, 3]),
    ]:
        go_to(page, ending)
        assert rounds(page) == expected and page.url.endswith(ending)


def test_a_lecture_has_its_words_and_answers_on_the_next_click(visit, player):
    assert "Psst" not in str(contents(player("words").read_text("utf-8"))) + player("words").read_text(
        "utf-8"
    )
    page = visit(player("words"))
    assert (
        page.get_by_text("Weak <rules> &").is_visible() and page.locator(".av-caption .formula").is_visible()
    )
    assert not page.locator(".av-canvas").is_visible()
    page.get_by_role("button", name="Next scene").click()
    answer, card = page.get_by_text("The wrong ones."), page.locator(".av-card")
    assert (
        page.get_by_text("Which points grow?").is_visible()
        and not answer.is_visible()
        and not card.is_visible()
    )
    page.get_by_role("button", name="Show the answer").click()
    assert answer.is_visible() and card.is_visible() and moment(page) == "Round 1 · Combine"
    page.keyboard.press("ArrowRight")
    assert moment(page) == "Round 2 · Fit"
    page.wait_for_url(re.compile("#scene=2&step=3$"))
    page.reload()
    assert moment(ready(page)) == "Round 2 · Fit"
    page.locator("select").select_option(label="3. Ask again")
    page.set_viewport_size({"width": 360, "height": 640})
    page.locator(".av-narrow").wait_for()
    assert page.get_by_text("Next?").bounding_box()["y"] < 500
    assert "by round" not in page.locator(".av-canvas").text_content()
    page.keyboard.press("PageDown")
    assert "by round" in page.locator(".av-canvas").text_content()


def test_long_words_scroll_above_the_picture_and_the_answer_comes_into_view(visit, player):
    page = visit(player("example"), viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    caption, more = page.locator(".av-caption"), page.locator(".av-more")

    def in_caption(name):
        outer, inner = caption.bounding_box(), page.locator(name).bounding_box()
        return outer["y"] - 1 <= inner["y"] <= outer["y"] + outer["height"] - inner["height"] + 1

    go_to(page, "scene=14")
    picture = page.locator(".av-canvas").bounding_box()
    assert not in_caption(".av-question")
    more.tap()
    more.wait_for(state="hidden")
    assert page.locator(".av-canvas").bounding_box() == picture
    go_to(page, "scene=15")
    assert in_caption(".av-question")
    page.get_by_role("button", name="Show the answer").tap()
    assert in_caption(".av-answer") and page.evaluate("scrollY") == 0


@pytest.mark.parametrize("framed", [False, True])
def test_in_a_course_page_the_words_come_first_and_the_page_stays_put(visit, player, framed):
    file = player("example")
    guest = snippet(file.as_uri()) if framed else file.read_text("utf-8")
    page = visit(f"<h1 style='height: 200px'>Week 5</h1>{guest}", viewport={"width": 1280, "height": 720})
    inside = ready(page.frame_locator("iframe") if framed else page)
    for index in range(inside.locator("option").count()):
        inside.locator("select").select_option(index=index)
        if inside.locator(".av-canvas").is_visible():
            words, picture = (inside.locator(name).bounding_box() for name in (".av-question", ".av-canvas"))
            assert words["y"] + words["height"] <= min(picture["y"], 720)
    inside.locator("select").select_option(index=1)
    page.wait_for_timeout(200)
    page.evaluate("scrollTo(0, 120)")
    page.keyboard.press("PageDown")
    assert inside.locator(".av-title").text_content().startswith("3.") and page.evaluate("scrollY") == 120


def test_a_short_table_has_no_empty_panel_and_names_what_it_leaves_out(visit, player):
    page = visit(player("example"), viewport={"width": 360, "height": 640})
    go_to(page, "scene=8")
    note = page.get_by_text("Columns left out: train, Z.").bounding_box()
    picture = page.locator(".av-canvas").bounding_box()
    assert 0 <= picture["y"] + picture["height"] - note["y"] - note["height"] < 15


def colours_in(html):
    return set(re.findall('="(#[0-9a-f]{6})', html))


@pytest.mark.parametrize("name", SOURCES)
def test_every_colour_has_a_dark_one(player, name):
    data = contents(player(name).read_text("utf-8"))
    assert colours_in("".join(data["pieces"])) - data["darker"].keys() <= {"#000000"}  # Qt's unused default


def test_it_turns_dark_as_if_drawn_so_unless_a_theme_was_chosen(visit, player, exported):
    def shown(page):
        return page.locator(".av-canvas").inner_html(), page.locator("body").evaluate(
            "body => body.style.background"
        )

    page = visit(player("single"), reduced_motion="reduce")
    page.keyboard.press("End")
    light = shown(page)
    page.emulate_media(color_scheme="dark")
    page.locator(".av-darkened").wait_for()
    shades = {f"#{shade & 0xFFFFFF:06x}" for shade in palette(DARK, 2).ravel().tolist()}
    assert colours_in(shown(page)[0]) & shades and LIGHT.ink not in shown(page)[0]
    for theme, device, expected in [("light", "dark", light), ("dark", "light", shown(page))]:
        chosen = visit(exported("moons", "--rounds", "3", "--theme", theme, "--replace"), color_scheme=device)
        chosen.keyboard.press("End")
        assert shown(chosen) == expected


def test_a_cell_follows_jupyters_theme_and_no_address(visit, qapp):
    cell = run_player(replace(display_of(project_of("toy")), theme=AUTOMATIC), in_cell=True)
    page = visit(f"<body data-jp-theme-light=true>{cell}", color_scheme="dark")
    go_to(page, "round=1")
    assert rounds(page) == [3] and LIGHT.ink in page.locator(".av-card").inner_html()
    page.evaluate("document.body.dataset.jpThemeLight = false")
    assert LIGHT.ink not in page.locator(".av-card").inner_html()


def test_a_trees_leaves_are_listed(visit, player):
    page = visit(player("trees"))
    page.keyboard.press("End")
    count = int(re.search(r"(\d+) leaves", page.locator(".av-card").text_content())[1])
    assert page.locator(".av-leaves li").count() == count > 4


@pytest.mark.parametrize("name", SOURCES)
def test_it_offers_nothing_that_it_cannot_do(player, name):
    data = contents(player(name).read_text("utf-8"))
    words = " ".join(re.findall(">([^<]+)<", "".join(data["pieces"])))
    assert len(words) > 200 and not HINTS.search(words)


def test_the_card_points_only_at_curves_that_are_drawn(qapp):
    for strips in ("off", "errors"):
        data = contents(run_player(display_of(project_of("toy", layers=Layers(strips=strips))), in_cell=True))
        assert ("violet curves" in "".join(data["pieces"])) == (strips == "errors")


def test_a_run_of_one_class_does_not_ask_for_clicks(visit, qapp):
    project = project_of("toy")
    dataset = project.document.dataset
    document = replace(project.document, dataset=replace(dataset, targets=0 * dataset.targets))
    words = (
        visit(run_player(display_of(replace(project, document=document)))).locator(".av-frame").text_content()
    )
    assert "one class" in words and not HINTS.search(words)


@pytest.mark.parametrize("name", SOURCES)
def test_on_phones_all_is_legible_and_in_view(visit, player, name):
    page = visit(player(name), has_touch=True, is_mobile=True, reduced_motion="reduce")
    count = len(contents(player(name).read_text("utf-8"))["moments"])
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(PHONE_FAULTS, count) == [], (width, height)
        assert page.evaluate("innerWidth") == width

import html
import json
import os
import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from augment.edits import Edit, Span, apply_edits
from augment.formats.pages import page
from augment.formats.pages.charts import Bar, Chart, chart_svg
from augment.formats.pages.page import Example, Mark, Page, Table, edit_marks, render_page

MARKUP = "</script></title><b id=\"markup\">bold</b> & <!-- 'so' \u2028on"

# Uses the page as a reader would, then leaves what it saw in the document.
READER = """<script>
const texts = (selector) => [...document.querySelectorAll(selector)].map((n) => n.textContent);
function enter(selector, value) {
  const control = document.querySelector(selector);
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}
const seen = { linked: texts("#count"), bars: texts("svg .bar").length };
enter("#search", "");
seen.first = texts("#rows li").length;
document.getElementById("more").click();
seen.more = texts("#rows li").length;
enter("#search", "SAID THEY WERE");
seen.search = [...texts("#count"), location.hash];
for (const kind of [".edit", ".pronoun", ".referent", "del"]) seen[kind] = texts(`#rows ${kind}`);
enter("#search", "");
enter("select", document.querySelector("select").options[1].value);
seen.filtered = texts("#rows .text");
seen.heading = texts("h1");
seen.elements = texts("b").length;
seen.requests = performance.getEntriesByType("resource").length;
document.body.textContent = JSON.stringify(seen);
</script>"""


@pytest.fixture
def chromium():
    path = shutil.which("chromium")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not installed")
    return path


@pytest.mark.slow
def test_a_reader_can_search_and_filter_and_text_stays_text(tmp_path, chromium):
    edits = [Edit(11, 14, "they", "pronoun"), Edit(15, 18, "were", "verb")]
    edited = apply_edits("🌱 Zoë said she was late.", edits)
    marks = (*edit_marks(edited), Mark(Span(2, 5), "referent"), Mark(Span(11, 15), "pronoun"))
    report = Page(
        title=MARKUP,
        paragraphs=[MARKUP],
        charts=[Chart(MARKUP, (Bar(MARKUP, 1, MARKUP), Bar("other", 2)))],
        tables=[Table(MARKUP, [MARKUP], [[MARKUP]])],
        examples=[
            Example(MARKUP, MARKUP, facets={MARKUP: MARKUP}, note=MARKUP),
            *(Example(str(n), "Nothing happened.", facets={MARKUP: "plain"}) for n in range(150)),
            Example("last", edited.text, marks),
        ],
    )
    path = tmp_path / "report.html"
    path.write_text(render_page(report).replace("</body>", f"{READER}</body>"), encoding="utf-8")
    options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
    options += ["--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={tmp_path / 'profile'}"]
    command = [chromium, *options, "--dump-dom", f"{path.as_uri()}#search=nothing+happened"]
    document = subprocess.check_output(command, encoding="utf-8", timeout=300)
    assert json.loads(html.unescape(re.search(r"<body>(.*)</body>", document, re.S)[1])) == {
        "linked": ["150 of 152 rows"],
        "first": 100,
        "bars": 2,
        "more": 152,
        "search": ["1 of 152 rows", "#search=SAID+THEY+WERE"],
        ".edit": ["they", "were"],
        ".pronoun": ["they"],
        ".referent": ["Zoë"],
        "del": ["she", "was"],
        "filtered": [MARKUP],
        "heading": [MARKUP],
        "elements": 0,
        "requests": 0,
    }


def test_a_long_list_is_sampled_evenly_and_says_so(monkeypatch):
    monkeypatch.setattr(page, "MAX_EXAMPLES", 3)
    text = render_page(Page(title="", examples=[Example(f"row-{n}", "") for n in range(9)]))
    assert re.findall(r"row-\d", text) == ["row-0", "row-3", "row-6"]
    assert "An even sample of 3 of the 9 rows" in text


def test_the_first_examples_are_the_last_to_be_left_out(monkeypatch):
    monkeypatch.setattr(page, "MAX_EXAMPLES", 3)
    rows = [Example(f"row-{n}", "") for n in range(9)]
    text = render_page(Page(title="", first_examples=rows[7:], examples=rows[:7]))
    assert re.findall(r"row-\d", text) == ["row-7", "row-8", "row-0"]


def test_bars_are_in_proportion_on_both_sides_of_zero():
    chart = Chart("Drop", (Bar("a", -0.1, interval=(-0.2, 0)), Bar("b", 0.3)), ".0%")
    svg = ElementTree.fromstring(chart_svg(chart))
    (left, short), (zero, long) = [
        (float(bar.get("x")), float(bar.get("width"))) for bar in svg.findall(".//*[@class='bar']")
    ]
    assert left + short == pytest.approx(zero)
    assert long == pytest.approx(3 * short, abs=0.5)
    assert "a: -10% (-20% to 0%)" in svg.itertext()

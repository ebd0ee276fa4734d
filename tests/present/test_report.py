import pyarrow as pa
import pytest

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present.chart import PEAK, POINTS, make_chart
from hdpsum_core.present.report import INVENTORY, page_name
from hdpsum_core.store.tables import ASPECT_WEIGHTS
from tests.present.outputs import HOSTILE_NAMES, day, flood, news, run, store


def test_every_topic_gets_its_own_page_inside_the_folder(hostile_output, tmp_path):
    site = tmp_path / "a" / "b" / "site"
    run("report", hostile_output, "--to", site)
    pages = list(tmp_path.rglob("*.html"))
    assert {page.parent for page in pages} == {site}
    assert len({page.name.lower() for page in pages}) == len(HOSTILE_NAMES) + 1


def test_a_new_report_removes_its_own_stale_pages_and_nothing_else(small_output, empty_output, tmp_path):
    site, outside = tmp_path / "site", tmp_path / "outside.html"
    run("report", small_output, "--to", site)
    assert (site / page_name("flood")).exists()
    for file in outside, site / "notes.html":
        file.write_text("mine")
    with (site / INVENTORY).open("a") as inventory:
        inventory.write("../outside.html\n")
    run("report", empty_output, "--to", site)
    assert {page.name for page in tmp_path.rglob("*.html")} == {"index.html", "notes.html", "outside.html"}


def test_a_file_of_someone_else_is_never_replaced(small_output, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(HdpsumError, match="which no hdpsum report wrote"):
        run("report", small_output, "--to", tmp_path)
    with pytest.raises(HdpsumError, match="is a file"):
        run("report", small_output, "--to", tmp_path / "index.html")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]


def test_no_file_keeps_text_that_has_left_the_output(tmp_path):
    out, site = tmp_path / "out", tmp_path / "site"
    others = {f"topic {n}": news(0.1, f"Plain news {n}.") for n in range(20)}
    run("report", store(out, others | {"bank": news(0.9, "Quillfeather took the money.")}), "--to", site)
    holders = [file.name for file in site.iterdir() if "quillfeather" in file.read_text().lower()]
    assert len(holders) == 3  # the index, the story's page and one file of the search
    (site / "plotly.min.js").write_text("of an older report")
    with (site / INVENTORY).open("a") as inventory:
        inventory.write("plotly.min.js\n")

    run("report", store(out, {"bank": news(0.9, "The bank closed.")}), "--to", site)
    assert not any("quillfeather" in file.read_text().lower() for file in site.iterdir())
    assert not {"plotly.min.js", "search-1.js"} & {file.name for file in site.iterdir()}


def chart_of(tables):
    return make_chart(pa.Table.from_pylist(tables["aspect_weights"], ASPECT_WEIGHTS))


def test_a_curve_peaks_where_the_words_are():
    tables = flood(11)
    for row in tables["aspect_weights"]:
        row["words"] = 900 if (row["aspect_id"], row["epoch"]) == (2, day(5)) else 1
    chart = chart_of(tables)
    assert (chart.curves[2][0], chart.curves[2][POINTS // 2], chart.curves[2][-1]) == (0, PEAK, 0)
    assert chart.events[2] == [(0, day(0), "birth")]


def test_one_epoch_makes_no_chart():
    assert chart_of(flood(1)) is None


@pytest.mark.parametrize("span", [1, 5, 20, 80, 100, 400, 1500, 3000, 40_000])
def test_the_axis_has_a_few_dates_in_their_places(span):
    weights = [{"aspect_id": 1, "epoch": day(n), "words": 1} for n in (0, span)]
    ticks = chart_of({"aspect_weights": weights}).ticks
    assert 2 <= len(ticks) <= 6
    assert all(0 <= tick.place == round(100 * (tick.day - day(0)).days / span, 1) <= 100 for tick in ticks)


def test_a_stray_early_article_does_not_stretch_the_chart():
    tables = flood()
    tables["aspect_weights"].append({"aspect_id": 2, "epoch": day(-1000), "words": 1, "event": "birth"})
    chart = chart_of(tables)
    assert chart.shortened
    (birth,) = chart.events[2]
    assert birth.day == day(0)
    assert birth.place < 15

import pytest

from hdpsum_core.errors import HdpsumError
from hdpsum_core.present.chart import DAY_MILLISECONDS, POINTS, chart_data
from hdpsum_core.present.report import INVENTORY, page_name
from hdpsum_core.present.topic_view import TopicView
from hdpsum_core.store.reader import open_output
from tests.present.outputs import HOSTILE_NAMES, day, flood, run, store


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


def test_a_curve_peaks_where_the_words_are(tmp_path):
    tables = flood(11)
    for row in tables["aspect_weights"]:
        row["words"] = 900 if (row["aspect_id"], row["epoch"]) == (2, day(5)) else 1
    chart = chart_data(TopicView(open_output(store(tmp_path, {"flood": tables})), "flood"))
    rescue, inquiry = chart["lanes"]
    assert [part["label"] for part in rescue["parts"]] == ["boats", "shelters"]
    assert (inquiry["curve"][0], inquiry["curve"][POINTS // 2], inquiry["curve"][-1]) == (0, 100, 0)
    assert inquiry["events"] == [["2024-03-01", "birth"]]


def test_one_epoch_makes_no_chart(tmp_path):
    assert chart_data(TopicView(open_output(store(tmp_path, {"flood": flood(1)})), "flood")) is None


def test_a_stray_early_article_does_not_stretch_the_chart(tmp_path):
    tables = flood()
    tables["aspect_weights"].append({"aspect_id": 2, "epoch": day(-1000), "words": 1, "event": "birth"})
    chart = chart_data(TopicView(open_output(store(tmp_path, {"flood": tables})), "flood"))
    assert chart["shortened"]
    assert 29 <= (chart["times"][-1] - chart["times"][0]) / DAY_MILLISECONDS < 35
    assert chart["lanes"][1]["events"] == [["2024-03-01", "birth"]]

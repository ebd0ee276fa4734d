"""Which rows are one article, and which version of it is published. All through real runs."""

import random
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hdpsum_core
from hdpsum_core.articles import chunks
from hdpsum_core.articles.identity import without_credentials
from hdpsum_core.run import revising
from hdpsum_core.store.reader import open_output
from tests.articles.news import PLAIN, article, corrected, day, deliver, everything_in, listed, prose, quoted
from tests.outputs import published, run_in_process, write_jsonl

NOTICE = (
    "The council of {} warned residents on Tuesday to boil their tap water until further notice, after tests at the "
    "treatment works found traces of bacteria. Bottled water is being handed out at the library and the school, and "
    "engineers expect to flush the mains within the week."
)


def at_once_and_by_night(tmp_path, *nights):
    """Two outputs of the same rows: from one file, and from a run for each night."""
    deliver(tmp_path / "at-once", [row for rows in nights for row in rows])
    deliver(tmp_path / "by-night", *nights)
    assert published(tmp_path / "at-once", "articles") == published(tmp_path / "by-night", "articles")
    return tmp_path / "at-once", tmp_path / "by-night"


@pytest.mark.parametrize(
    "names",
    [
        lambda n: {"id": str(n % 10 + 1), "url": None},
        lambda n: {"id": str(n % 10 + 1001), "url": None},
        lambda n: {"id": str(n % 10 + 1)},
        lambda n: {"id": "always-the-same", "url": None},
        lambda n: {"id": None, "url": "https://news.example/feed.rss"},
        lambda n: {"id": None, "url": "https://news.example/latest"},
    ],
)
def test_unlike_texts_are_different_articles_with_ids_of_their_own(tmp_path, names):
    rows = [article(n, date=day(0), **names(n)) for n in range(20)]
    for output in at_once_and_by_night(tmp_path, rows[:10], rows[10:]):
        assert len(set(listed(output, "article_id"))) == published(output, "topics")[0]["articles"] == 20
        assert {row["article_id"] for row in published(output, "updates")} <= set(listed(output, "article_id"))


@pytest.mark.parametrize("names", [{"id": "1", "url": None}, {"id": None, "url": "https://news.example/rss"}])
def test_a_row_number_or_a_feed_does_not_make_one_article_of_notices_from_a_template(tmp_path, names):
    towns = [[article(0, text=NOTICE.format(town), **names)] for town in ("Ashby", "Corwen", "Dunmore")]
    for output in at_once_and_by_night(tmp_path, *towns):
        assert published(output, "topics")[0]["articles"] == 3


@pytest.mark.parametrize(
    "opening", ["", "Follow all the latest news from the flood here as it happens, with our reporters. "]
)
@pytest.mark.parametrize("article_id", [None, "live"])
def test_every_day_of_a_live_blog_stays(tmp_path, opening, article_id):
    days = [[article(0, id=article_id, date=day(n), text=opening + prose(n))] for n in range(4)]
    for output in at_once_and_by_night(tmp_path, *days):
        assert [str(each) for each in listed(output, "published")] == list(map(day, range(4)))


@pytest.mark.parametrize("names", [{}, {"id": None}, {"url": None}, {"id": "17", "url": None}])
def test_a_correction_replaces_its_article_and_the_old_text_never_comes_back(tmp_path, names):
    old = article(1, **names)
    new = corrected(old, title="Corrected")
    for output in at_once_and_by_night(tmp_path, [old, article(2)], [new], [old]):
        assert listed(output, "title") == ["Corrected", "Report 2"]
        assert old["text"].rpartition("The ")[2] not in quoted(output)


@pytest.mark.parametrize("lacking", ["id", "url"])
def test_a_correction_may_lack_the_id_or_the_url(tmp_path, lacking):
    for output in at_once_and_by_night(tmp_path, [article(1)], [corrected(article(1), title="New", **{lacking: None})]):
        assert listed(output, "title") == ["New"]


@pytest.mark.parametrize(("early", "late"), [(day(1), day(2)), (f"{day(1)}T09:00Z", f"{day(1)}T15:00Z")])
def test_an_older_version_that_arrives_late_loses(tmp_path, early, late):
    old = article(1, date=early)
    for output in at_once_and_by_night(tmp_path, [corrected(old, title="New", date=late)], [old]):
        assert listed(output, "title") == ["New"]


def test_a_stub_never_replaces_the_full_text(tmp_path):
    stub = article(1, text=article(1)["text"].split(". ")[0] + ".", title="Stub")
    for output in at_once_and_by_night(tmp_path, [article(1)], [stub]):
        assert listed(output, "title") == ["Report 1"]


@pytest.mark.parametrize("names", [{}, {"id": None}, {"url": None}, {"id": "17", "url": None}])
def test_a_date_alone_can_be_corrected(tmp_path, names):
    for output in at_once_and_by_night(tmp_path, [article(5, **names)], [article(5, date=day(1), **names)]):
        assert [str(row["epoch"]) for row in published(output, "updates") if row["position"] == 1] == [day(1)]


def test_the_topics_of_one_run_add_up_and_a_later_runs_replace_them(tmp_path):
    deliver(tmp_path, [article(1, topic="a"), article(2, topic="a"), article(1, topic="b")])
    assert listed(tmp_path, "article_id", "topic") == [("a1", "a"), ("a1", "b"), ("a2", "a")]
    deliver(tmp_path, [article(1, topic="c"), article(1, topic="b")])
    assert listed(tmp_path, "article_id", "topic") == [("a1", "b"), ("a1", "c"), ("a2", "a")]
    assert {row["article_id"] for row in published(tmp_path, "updates") if row["topic"] == "a"} == {"a2"}


def test_a_reprint_is_left_out_only_where_its_original_is_and_takes_its_place_when_that_goes(tmp_path):
    copy = article(2, text=article(1)["text"])
    deliver(tmp_path, [article(1), copy, copy | {"topic": "other"}])
    assert listed(tmp_path, "topic", "article_id", "reprint_of")[1:] == [("news", "a2", "a1"), ("other", "a2", None)]
    deliver(tmp_path, [article(1, text=f"{copy['text'].split('. ')[0]}. {prose('rewritten')}")])
    assert listed(tmp_path, "reprint_of", "topic") == [(None, "news"), (None, "news"), (None, "other")]
    assert {row["article_id"] for row in published(tmp_path, "updates") if row["topic"] == "news"} == {"a1", "a2"}


@pytest.mark.parametrize("in_one_run", [True, False])
def test_a_correction_that_no_longer_matches_takes_the_article_out_of_its_topic(tmp_path, in_one_run):
    (tmp_path / "topics.yaml").write_text("zeppelins: zeppelin")
    old = article(1, text=f"{prose(1)} The zeppelin landed at noon.")
    first, second = [old, article(2, text=f"A zeppelin rose. {prose(2)}")], [corrected(old)]
    source = write_jsonl(tmp_path / "first.jsonl", first + second * in_one_run)
    hdpsum_core.build(source, tmp_path / "out", topics=tmp_path / "topics.yaml", settings=PLAIN)
    deliver(tmp_path / "out", second)
    assert listed(tmp_path / "out", "article_id") == ["a2"]
    assert "noon" not in quoted(tmp_path / "out")


def test_an_article_dated_ahead_waits_for_its_day(tmp_path, monkeypatch):
    ahead = str(date.today() + timedelta(330))
    summary = deliver(tmp_path, [article(1), article(2, date=ahead), corrected(article(1), title="New", date=ahead)])
    assert summary.rows == {"read": 3, "in_topics": 1, "set_aside": 2}
    assert listed(tmp_path, "title") == ["Report 1"]
    assert not hdpsum_core.refresh([], tmp_path).committed

    class NextYear(datetime):
        @classmethod
        def now(cls, zone=UTC):
            return datetime.now(zone) + timedelta(330)

    monkeypatch.setattr(chunks, "datetime", NextYear)
    hdpsum_core.refresh([], tmp_path)
    assert listed(tmp_path, "title") == ["New", "Report 2"]


def test_credentials_in_a_url_reach_no_file(tmp_path):
    url = "https://reader:hunter2@news.example/1?page=2&api_key=sesame&X-Amz-Signature=abracadabra#top"
    deliver(tmp_path, [article(1, url=url, id=url)])
    assert listed(tmp_path, "url") == ["https://news.example/1?page=2#top"]
    assert not any(secret in everything_in(tmp_path) for secret in ("hunter2", "sesame", "abracadabra"))


@settings(derandomize=True)
@given(
    st.from_regex(
        r"https://[a-z.]{1,9}/[a-z@/]{0,9}(\?(id|p|keyword|author)=[a-z@]{0,5})?(#[a-z]{0,4})?", fullmatch=True
    )
)
def test_a_url_without_credentials_stays_as_it_is(url):
    assert without_credentials(url) == url


def test_the_source_and_kept_columns_are_published(tmp_path):
    rows = [article(1, outlet="The Bugle", desk="city"), article(2, outlet="The Echo")]
    run_in_process(
        tmp_path / "out",
        write_jsonl(tmp_path / "a.jsonl", rows),
        PLAIN | {"columns.source": "outlet", "columns.keep": ["desk"]},
    )
    deliver(tmp_path / "out", [rows[1] | {"desk": "sport"}])
    assert listed(tmp_path / "out", "source", "desk") == [("The Bugle", "city"), ("The Echo", "sport")]
    assert open_output(tmp_path / "out").read("articles")["desk"].to_pylist() == ["city", "sport"]


def deliveries(rng):
    """Rows in groups. Those of a group are tied versions, or rows of one run, and keep their order."""
    groups = []
    for number in range(14):
        names = rng.choice([{}, {}, {"id": None}, {"url": None}, {"id": str(number % 3), "url": None}])
        first = article(number, topic=rng.choice("ab"), **names)
        ties = [corrected(first, f"{number} {tie}", title=f"Tie {tie}") for tie in range(rng.randrange(3))]
        groups.append([first, *ties, *[first] * rng.randrange(2)])
        if rng.random() < 0.4 and "url" not in names:
            groups.append([corrected(first, "later", date=day(12), title="Later")])
        if rng.random() < 0.5:
            groups.append([article(100 + number, text=first["text"], topic=rng.choice("ab"))])
    return groups


@pytest.mark.parametrize("seed", range(3))
def test_any_files_orders_and_nights_end_with_the_same_articles(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    groups = deliveries(rng)
    retracted = rng.sample([group[0]["url"] for group in groups if group[0]["url"]], 3)
    (tmp_path / "retracted.txt").write_text("\n".join(retracted))
    monkeypatch.setattr(chunks, "MOST_SMALL_CHUNKS", 2)
    endings = []
    for attempt in range(4):
        monkeypatch.setattr(revising, "ROWS_PER_TASK", 7 if attempt % 2 else 1000)
        waiting, rows = [list(group) for group in groups], []
        while waiting := [group for group in waiting if group]:
            rows.append(rng.choice(waiting).pop(0))
        output = tmp_path / f"out{attempt}"
        cuts = [0, *sorted(rng.sample(range(1, len(rows)), attempt + 1)), len(rows)]
        retraction_night = rng.randrange(1, len(cuts) - 1)
        for night, (first, end) in enumerate(pairwise(cuts)):
            middle, folder = rng.randint(first, end), tmp_path / f"in{attempt}-{night}"
            write_jsonl(folder / "1.jsonl", rows[first:middle])
            write_jsonl(folder / "2.jsonl", rows[middle:end])
            if night:
                removal = tmp_path / "retracted.txt" if night == retraction_night else None
                summary = hdpsum_core.refresh(folder, output, remove=removal)
            else:
                summary = hdpsum_core.build(folder, output, settings=PLAIN)
            assert summary.exit_status == 0
            assert 2 * summary.rows["read"] == sum(summary.rows.values()) == 2 * (end - first)
        endings.append(published(output, "articles"))
    assert len(endings[0]) > 10
    assert not {row["url"] for row in endings[0]} & set(retracted)
    assert all(ending == endings[0] for ending in endings)

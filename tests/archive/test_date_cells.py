import time
from datetime import UTC, date, datetime, timedelta, timezone
from email.utils import format_datetime
from zoneinfo import ZoneInfo

import pyarrow as pa
import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from hdpsum_core.archive.date_cells import days_in_zone, read_date, read_day
from hdpsum_core.archive.schema import RowError
from hdpsum_core.errors import HdpsumError
from tests.archive.reading import as_csv, read

TODAY = date(2030, 1, 1)
TOKYO = ZoneInfo("Asia/Tokyo")
seeded = settings(derandomize=True, deadline=None, max_examples=150)
zones = st.integers(-48, 56).map(lambda quarters: timezone(timedelta(minutes=15 * quarters)))
moments = st.datetimes(datetime(1980, 1, 2), datetime(2029, 1, 1), timezones=zones)

MAY_5 = """
    2010-05-05 | 2010-05-05T23:59:59.999-11:00 | 2010-05-05 00:01:00+0900 | 2010/5/5 | 20100505 | 20100505T083000Z
    20100505083000 | 201005050830 | 20100505T083000.25Z | Wed May 5, 2010 5:19pm EDT | Wed, 05 May 2010 23:30:00 -0400
    Wed May 05 17:19:00 +0000 2010 | Wed May 05 17:19:00 IST 2010 | Wed May 05 2010 17:19:00 GMT-0400 (Eastern Time)
    May 5th, 2010 at 5 p.m. ET | Wed 5 May 2010 17.19 BST | 5-May-10 | 05MAY2010 | 5/5/10 5:19 PM | 05.05.2010 17:19
    40303 | 40303.72 | 40303,72 | 1273060800 | 1273060800.5 | 1273060800000 | 1273060800000000000 | ２０１０-０５-０５
    mar, 5 de mayo de 2010 | mercredi 5 mai 2010 à 17h19 | 5. Mai 2010, 17:19 Uhr | 2010年5月5日 | 17:19, 5 May 2010
    2010-W18-3 | 2010W183 | 2010-W18-3T17:19:00Z | 5 mai 2010 à 9 h 05 | 05/05/2010 14h30min | 5 mei 2010
    5 мая 2010 г. | 5 maja 2010 | 5 Mayıs 2010 | 2010. május 5. | 5 Μαΐου 2010 | May 5, 2010 • 12-minute read
    9:15 updated 5 May 2010 | 5 May 2010 · 31 views
    Posted 5 May 2010, last updated 9 May 2010 | Updated: May 9, 2010 / Published: May 5, 2010 | Updated May 5, 2010
    Publié le 5 mai 2010 à 08h00, mis à jour le 6 mai 2010 | 05.05.2010, aktualisiert am 07.05.2010
"""


def day_of(*arguments):
    return read_day(*arguments).published


@pytest.mark.parametrize("spelled", [part.strip() for line in MAY_5.strip().splitlines() for part in line.split("|")])
def test_usual_spellings(spelled):
    assert day_of(spelled, None, None, TODAY) == date(2010, 5, 5)


@pytest.mark.parametrize("spelled", ["10:30 Oct 5, 2010", "05oct2010", "5 out. 2010"])
def test_a_month_is_no_zone_or_ordinal(spelled):
    assert day_of(spelled, None, None, TODAY) == date(2010, 10, 5)


@pytest.mark.parametrize(
    "spelled",
    ["2010", "2010-05", "May 2010", "May-10", "May 5", "2010-02-30", "13/13/2010", "2010-W05", "2010-W54-1",
     "May 5 · 10 min read", "May 5 | Updated May 8, 2010", "5 listopada 2010", "17:19", "1.27E+12",
     "10 days 12 hours ago", "0", "0001-01-01", "1899-12-30", "9999-12-31", "123456", "1" * 500],
)  # fmt: skip
def test_no_day_is_made_up(spelled):
    with pytest.raises(RowError):
        day_of(spelled, "dmy", None, TODAY)


@pytest.mark.parametrize(
    ("spelled", "day"),
    [
        ("Wed May 5, 2010 5:19pm EDT", 6),
        ("May 5, 2010 12:19am EDT", 5),
        ("May 5, 2010 11:19 a.m. ET", 6),
        ("20100505T160000Z", 6),
        ("1273075200", 6),
        ("2010-05-05 23:00", 5),
        ("2010-05-05", 5),
    ],
)
def test_a_timezone_moves_only_moments_whose_offset_is_known(spelled, day):
    assert day_of(spelled, None, TOKYO, TODAY) == date(2010, 5, day)


def test_an_unknown_zone_is_not_guessed():
    with pytest.raises(RowError, match="unknown time zone: IST"):
        day_of("2010-05-05 23:00 IST", None, TOKYO, TODAY)


def test_the_machines_zone_plays_no_part(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Pacific/Kiritimati")
        time.tzset()
        day = day_of("1273100399", None, None, TODAY)
    time.tzset()
    assert day == date(2010, 5, 5)


@seeded
@given(moments)
def test_a_moment_is_its_publishers_day_or_the_chosen_zones(moment):
    for spelled in (moment.isoformat(), str(moment), format_datetime(moment), moment.strftime("%Y%m%dT%H%M%S%z")):
        assert day_of(spelled, None, None, TODAY) == moment.date()
        assert day_of(spelled, None, TOKYO, TODAY) == moment.astimezone(TOKYO).date()
    for ticks in (1, 1000):
        assert day_of(str(int(moment.timestamp()) * ticks), None, None, TODAY) == moment.astimezone(UTC).date()


@seeded
@given(st.dates(date(1970, 1, 2), TODAY), st.sampled_from(["en_US", "en_GB", "es", "fr", "it", "de", "pt"]))
def test_each_languages_own_formats(day, locale):
    for width in ("short", "medium", "long", "full"):
        assert day_of(format_date(day, width, locale), "mdy" if locale == "en_US" else "dmy", None, TODAY) == day


@seeded
@given(st.text("0123456789-/.:+ TZpmMay٣²", max_size=30) | st.text(max_size=20))
def test_any_text_gives_a_day_or_a_reason(spelled):
    try:
        assert any(read_date(spelled))
    except RowError as problem:
        assert str(problem).partition(":")[0] in ("unreadable date", "placeholder date", "unknown time zone")


@pytest.fixture
def dated(save):
    return lambda name, *days, column="date": save(name, as_csv([{column: day, "text": "Words."} for day in days]))


@pytest.mark.parametrize(("last", "first_day"), [("25/04/2020", "2020-04-03"), ("04/25/2020 1:00", "2020-03-04")])
def test_one_late_date_settles_the_whole_column(dated, last, first_day):
    assert set(read(dated("a.csv", *["03/04/2020"] * 2000, last)).days[:-1]) == {first_day}


def test_an_unsettled_order_asks_for_the_setting(dated):
    path = dated("a.csv", "04/04/2020", "03/04/2020")
    with pytest.raises(HdpsumError, match=r"a\.csv: the date 03/04/2020 \(row 3\).*date_order=dmy"):
        read(path)
    assert read(path, date_order="mdy").days == ["2020-04-04", "2020-03-04"]


def test_a_column_in_both_orders(dated):
    path = dated("a.csv", "25/04/2020", "04/25/2020", "03/04/2020")
    with pytest.raises(HdpsumError, match=r"both 25/04/2020 \(row 2\) and 04/25/2020 \(row 3\)"):
        read(path)
    assert read(path, date_order="dmy").causes == [(3, "date in the wrong day-month order")]


def test_a_setting_that_the_column_contradicts_is_refused(dated):
    with pytest.raises(HdpsumError, match=r"date_order is dmy, but 04/25/2020 .* can only be mdy"):
        read(dated("a.csv", "04/25/2020", "03/04/2020"), date_order="dmy")


def test_the_order_carries_over_to_like_files_and_later_nights(dated):
    history, tonight = dated("history.csv", "25/03/2020"), dated("tonight.csv", "03/04/2020")
    assert read(history, tonight).days == ["2020-03-25", "2020-04-03"]
    saved = read(history).plan.date_orders
    later = read(tonight, saved=saved)
    assert (later.days, later.plan.date_orders) == (["2020-04-03"], saved)
    with pytest.raises(HdpsumError, match="date_order"):
        read(dated("other.csv", "03/04/2020", column="published"), saved=saved)


def test_each_file_keeps_its_own_order_and_then_lends_none(dated):
    both = read(dated("uk.csv", "25/03/2020", "03/04/2020"), dated("us.csv", "03/25/2020", "03/04/2020"))
    assert both.days == ["2020-03-25", "2020-04-03", "2020-03-25", "2020-03-04"]
    with pytest.raises(HdpsumError, match="date_order"):
        read(dated("tonight.csv", "03/04/2020"), saved=both.plan.date_orders)


def test_the_zone_can_be_applied_after_reading(save):
    cells = ["2010-05-05T23:30:07-04:00", "2010-05-05 23:30", "1273100399", "2010-05-05"]
    path = save("a.csv", "date,text\n" + "".join(f"{cell},Words.\n" for cell in cells))
    plain = read(path)
    assert plain.column("moment") == [1273116607, None, 1273100399, None]
    written, moment = pa.array(plain.column("written")), pa.array(plain.column("moment"))
    for zone in None, "Asia/Tokyo", "Pacific/Honolulu":
        assert days_in_zone(written, moment, zone).to_pylist() == read(path, timezone=zone).column("published")

"""The report as a reader meets it: opened from disk in headless Chromium, with no network."""

import re
import shutil
from datetime import date

import pytest
from playwright.sync_api import expect, sync_playwright

from hdpsum_core.present import safe
from hdpsum_core.present.report import page_name
from tests.present.outputs import (
    ESCAPES,
    HOSTILE_NAMES,
    MARKUP,
    day,
    flood,
    news,
    run,
    sentence,
    store,
    without_models,
    without_sentences,
)

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")

PHONE = {"width": 390, "height": 740}
DESKTOP = {"width": 1280, "height": 720}
BANKRUPTCY = "Norvane Brothers filed for bankruptcy."
FILED = 200  # its day


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        arguments = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)


@pytest.fixture
def page(browser):
    """Fails the test on any script error, refused resource or request that leaves the disk."""
    page, faults = browser.new_page(offline=True, has_touch=True), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    page.close()
    assert not faults


def bank():
    """An update on each of 300 days, and an entry on every tenth. Only articles and updates are of "rumours"."""
    tables = flood(300)
    tables["topics"][0]["title"] = "The fall of Norvane"
    tables["timelines"] = [
        sentence(f"Entry {n}.", n, date=day(n), date_rank=2 + n // 10, aspect_id=(11, 12, 2)[n // 10 % 3])
        for n in range(0, 300, 10)
    ]
    tables["timelines"][FILED // 10] |= {"text": BANKRUPTCY, "date_rank": 1}
    tables["updates"][2 * 33] |= {"text": "Zoë Hayward resigned in 東京都.", "aspect_id": 3}
    tables["articles"] = [sentence(None, 44, about=True, aspect_id=3, title="Whispers of a sale")]
    return tables


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    topics = {"bank": bank(), "flood": flood(), "no-models": without_models(), "silent": without_sentences()}
    topics |= {f"fair {n}": news(0.01, f"Brothers sold jam {n}.", number=299) for n in range(13)}
    added = {"topic": "flood", "kind": "entry_added", "date": day(29), "text": "Entry 29 from the café."}
    folder = tmp_path_factory.mktemp("site")
    run("report", store(tmp_path_factory.mktemp("out"), topics, [added]), "--to", folder)
    return folder.as_uri()


@pytest.fixture
def story(page, site):
    page.goto(f"{site}/{page_name('bank')}")
    return page


def days(page):
    """The numbers of the timeline's days that are shown."""
    dates = page.locator(".day:visible").evaluate_all("days => days.map(day => day.id)")
    return [(date.fromisoformat(shown) - day(0)).days for shown in dates]


def lane(page, label):
    return page.locator(".lane:visible", has_text=label).first


def overflows(page):
    return page.evaluate("() => document.documentElement.scrollWidth > innerWidth")


def test_the_index_is_the_digest_above_the_stories(page, site):
    page.goto(f"{site}/index.html")
    expect(page.locator("h1")).to_have_text("Wednesday 25 December 2024")
    expect(page.locator(".story")).to_have_text([re.compile(r"The fall of Norvane\s+Fresh news 299")])
    expect(page.locator(".story")).to_be_in_viewport()
    expect(page.locator(".card")).to_have_count(17)
    page.locator("#folded").get_by_role("link", name="fair 12").click()
    expect(page.locator(".target")).to_contain_text("Brothers sold jam 12.")


@pytest.mark.parametrize("screen", [PHONE, DESKTOP])
def test_the_main_events_come_first_and_the_full_timeline_follows(story, screen):
    story.set_viewport_size(screen)
    events = story.locator("#main-events .news")
    expect(events).to_have_text([BANKRUPTCY, "Entry 0.", "Entry 10.", "Entry 20.", "Entry 30."])
    expect(events.first).to_be_in_viewport(ratio=1)
    tops = [story.locator(part).bounding_box()["y"] for part in ("#main-events", "#chapters", "#timeline")]
    assert tops == sorted(tops)
    assert days(story) == list(range(0, 300, 10))
    assert not overflows(story)


@pytest.mark.parametrize("typed", ["Hayward", "hayw", "ZOE", '"norvane brothers"', "京都", "whispers", "rumours"])
def test_search_covers_what_the_stories_say(page, site, typed):
    page.goto(f"{site}/index.html")
    page.get_by_label("Search the stories").fill(typed)
    expect(page.locator(".card h3")).to_have_text(["The fall of Norvane"])
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{page_name('bank')}#q=*")
    assert days(page) == {'"norvane brothers"': [FILED], "whispers": [44], "rumours": [33, 44]}.get(typed, [33])
    expect(page.locator(".day:visible").first).to_be_in_viewport()
    page.go_back()
    expect(page.get_by_label("Search the stories")).to_have_value(typed)
    expect(page.locator(".card")).to_have_count(1)


def test_the_index_can_be_browsed_by_time_and_size(page, site):
    page.goto(f"{site}/index.html")
    page.locator("#order").select_option("largest")
    sizes = page.locator(".card").evaluate_all("cards => cards.map(card => Number(card.dataset.articles))")
    assert sizes == sorted(sizes, reverse=True)
    page.locator("#order").select_option("newest")
    starts = page.locator(".card").evaluate_all("cards => cards.map(card => card.dataset.began)")
    assert starts == sorted(starts, reverse=True)
    page.locator("#period").select_option(f"{day(299):%Y-%m}")
    expect(page.locator("#found")).to_have_text("14 of 17 stories")


def test_a_search_that_finds_nothing_says_why(page, site):
    page.goto(f"{site}/index.html#q=hayward+zeppelin")
    expect(page.locator("#found")).to_contain_text("No story mentions “zeppelin”. The search covers")
    page.get_by_label("Search the stories").fill("hayward jam")
    expect(page.locator("#found")).to_contain_text("No story has all these words.")
    page.get_by_label("Search the stories").fill("")
    expect(page.locator(".card")).to_have_count(17)


def test_a_view_has_an_address_and_back_returns_to_it(story, browser):
    lane(story, "inquiry").click()
    story.get_by_label("Month").select_option("2024-04")
    story.get_by_role("navigation").get_by_role("link", name="Chapters").click()
    assert days(story) == [50]
    copy = browser.new_page(offline=True)
    copy.goto(story.url)
    assert days(copy) == [50]
    expect(copy.get_by_label("Month")).to_have_value("2024-04")
    copy.close()

    story.get_by_role("link", name="← Stories").click()
    story.go_back()
    assert days(story) == [50]
    story.go_back()
    story.go_back()
    assert days(story) == list(range(20, 300, 30))
    story.go_back()
    assert len(days(story)) == 30
    expect(lane(story, "inquiry")).to_be_in_viewport()


def test_an_entry_has_an_address_even_if_it_is_folded_away(story):
    story.locator("#main-events time").first.click()
    assert story.url.endswith(f"#{day(FILED)}")
    expect(story.locator(".target .entry")).to_be_in_viewport()
    address = story.url.replace(str(day(FILED)), str(day(123)))
    story.goto("about:blank")
    story.goto(address)
    expect(story.get_by_text("Fresh news 123.")).to_be_in_viewport()
    story.goto(address.replace(str(day(123)), str(day(999))))  # a day that is gone leads to a neighbour
    expect(story.locator(".target", has_text="Fresh news 299.")).to_be_in_viewport()


def test_a_mangled_address_shows_the_whole_timeline(story):
    story.goto(story.url + "#story=%22]&from=2024-99-99&until=<b>&days=-1&at=%")
    assert len(days(story)) == 30


def test_a_range_has_entries_and_updates_together_in_order(story):
    story.get_by_label("Month").select_option("2024-04")
    assert days(story) == list(range(31, 61))
    story.get_by_label("From").fill(str(day(39)))
    story.get_by_label("Until").fill(str(day(40)))
    told = ["Fresh news 39.", "Old news 39.", "Entry 40.", "Fresh news 40.", "Old news 40."]
    expect(story.locator(".days .news:visible")).to_have_text(told)
    expect(story.locator(".day:visible", has_text="Major")).to_have_id(str(day(39)))
    story.get_by_label("Until").fill(str(day(1)))
    expect(story.locator("#shown")).to_have_text("No day has such news.")


def test_hidden_days_leave_a_sign_that_opens_them(story):
    expect(story.locator("#shown")).to_have_text("The 30 most important of 300 days with news")
    expect(story.locator(".gap")).to_have_text(["9 more days with news"] * 30)
    story.locator(".gap a").nth(1).click()
    assert days(story) == list(range(11, 20))
    story.keyboard.press("Escape")
    story.get_by_label("Days").press("Home")
    story.keyboard.press("ArrowRight")
    assert days(story) == [0, FILED]
    expect(story.locator(".gap")).to_have_text(["199 more days with news", "99 more days with news"])


@pytest.mark.parametrize("screen", [PHONE, DESKTOP])
@pytest.mark.parametrize("depth", [0.05, 0.95])
def test_one_tap_picks_the_curve_under_it_and_shows_the_result(story, screen, depth):
    story.set_viewport_size(screen)
    curve = lane(story, "rescue").locator("svg")
    curve.scroll_into_view_if_needed()
    box, steps = curve.bounding_box(), story.evaluate("() => history.length")
    story.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + depth * box["height"])
    expect(story.locator("#filter-label")).to_have_text("rescue")
    expect(story.locator(".day:visible .news").first).to_be_in_viewport(ratio=1)
    assert story.evaluate("() => history.length") == steps + 1


def test_each_sub_story_that_is_offered_has_its_own_timeline(story, site):
    story.get_by_text("All sub-stories").click()
    timelines = {}
    for link in story.locator("#tree .lane").all():
        link.click()
        timelines[story.locator("#filter-label").text_content()] = days(story)
    assert timelines == {
        "rescue": [n for n in range(0, 300, 10) if n % 30 != 20],
        "boats": list(range(0, 300, 30)),
        "shelters": list(range(10, 300, 30)),
        "inquiry": list(range(20, 300, 30)),
        "rumours": [33, 44],
    }
    story.goto(f"{site}/{page_name('flood')}#story=11")
    assert days(story) == list(range(0, 30, 2))  # its own, and those of the sub-story merged into it
    expect(story.locator(".lane", has_text="rumours")).to_have_count(0)


def test_a_printout_has_the_whole_chart_and_the_sources_addresses(story):
    story.emulate_media(media="print", color_scheme="dark")
    story.set_viewport_size({"width": 700, "height": 1000})  # A4 less its margins
    panel, curve = (story.locator(part).first.bounding_box() for part in ("#chart", "#chart path"))
    assert curve["width"] > panel["width"] / 2
    assert curve["x"] + curve["width"] <= panel["x"] + panel["width"] <= 700
    after = story.locator(".entry cite a").first.evaluate("link => getComputedStyle(link, '::after').content")
    assert "https://example.org/0" in after
    expect(story.locator("body")).to_have_css("color", "rgb(29, 35, 43)")
    expect(story.locator("#controls")).to_be_hidden()


def test_the_keyboard_goes_on_from_the_timeline_after_a_pick(story):
    lane(story, "inquiry").press("Enter")
    story.keyboard.press("Tab")
    expect(story.get_by_label("Month")).to_be_focused()


def test_stories_with_changes_without_sub_stories_and_without_sentences(page, site):
    page.goto(f"{site}/{page_name('flood')}")
    expect(page.locator(".entry", has_text="Just added").locator("cite a")).to_have_attribute(
        "href", "https://example.org/29"
    )
    page.goto(f"{site}/{page_name('no-models')}")
    assert days(page) == [0, 1, 2]
    expect(page.locator("#chapters")).to_have_count(0)
    page.goto(f"{site}/{page_name('silent')}")
    page.get_by_role("link", name="Timeline").click()
    expect(page.locator("#timeline")).to_contain_text("No sentence")


def test_hostile_text_stays_text_even_without_the_content_policy(page, hostile_output, tmp_path):
    run("report", hostile_output, "--to", tmp_path)
    for file in tmp_path.glob("*.html"):
        file.write_text(file.read_text().replace("Content-Security-Policy", "none"))
    page.set_viewport_size(PHONE)
    page.goto(f"{tmp_path.as_uri()}/index.html")
    for titles in ".card h3", ".story h2, #folded a":
        assert sorted(page.locator(titles).all_text_contents()) == sorted(map(safe.plain, HOSTILE_NAMES))
    assert not overflows(page)
    page.get_by_label("Search the stories").fill(MARKUP)
    expect(page.locator(".card h3")).to_have_text([MARKUP])
    for name in MARKUP, ESCAPES, "x" * 400:
        page.goto(f"{tmp_path.as_uri()}/{page_name(name)}")
        page.locator(".lane").first.click()
        page.get_by_label("Find").fill(safe.plain(name))
        for place in "h1", ".lead", ".entry .news", "cite", ".update", ".label", ".headline", "#filter", "#changes":
            assert safe.plain(name) in page.locator(place).first.text_content()
        expect(page.locator("body img, body script, body b")).to_have_count(0)
        links = page.locator("cite a").evaluate_all("links => links.map(link => link.origin)")
        assert set(links) == {"https://example.org"}
        assert page.evaluate("() => window.hacked") is None
        assert not overflows(page)

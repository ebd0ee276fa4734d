"""The report as a reader meets it: opened from disk in headless Chromium, with no network."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from hdpsum_core.present import safe
from hdpsum_core.present.report import page_name
from tests.present.outputs import ESCAPES, HOSTILE_NAMES, MARKUP, run

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not installed")

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        arguments = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-gpu"]
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)


@pytest.fixture
def page(browser):
    """Fails the test on any script error, refused resource or request that leaves the disk."""
    page, faults = browser.new_page(offline=True), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture(scope="module")
def site(small_output, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    run("report", small_output, "--to", folder)
    return folder.as_uri()


def entries(page):
    return [int(text.split()[-4]) for text in page.locator(".entry .news:visible").all_text_contents()]


def chart_labels(page):
    page.wait_for_selector("#chart .annotation-text")
    return [text[2:] for text in page.locator("#chart .annotation-text").all_text_contents()]


def overflows(page):
    return page.evaluate("() => document.documentElement.scrollWidth > innerWidth")


def test_by_keyboard_from_the_index_to_one_sub_story(page, site):
    page.goto(f"{site}/index.html")
    expect(page.locator(".card").first).to_contain_text("Fresh news 29.")
    page.keyboard.press("Tab")
    page.keyboard.type("SURGE 29")
    expect(page.locator(".card:visible h2")).to_have_text(["flood"])
    page.keyboard.press("Enter")
    page.wait_for_url(f"**/{page_name('flood')}")
    assert entries(page) == list(range(10, 30))

    for _ in range(7):  # five links, the tree's heading, its first sub-story
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#filter")).to_contain_text("All about rescue")
    assert entries(page) == [n for n in range(30) if n % 4 != 3][-20:]
    page.keyboard.press("Escape")
    page.get_by_label("Days").press("Home")
    page.keyboard.press("ArrowRight")
    assert entries(page) == [28, 29]
    expect(page.locator("#shown")).to_have_text("top 2 of 30")


def test_the_tree_and_the_chart_filter_the_timeline(page, site):
    page.goto(f"{site}/{page_name('flood')}")
    assert sorted(chart_labels(page)) == ["inquiry", "rescue"]
    page.locator("#chart .annotation-text", has_text="rescue").click()
    expect(page.get_by_role("button", name="rescue")).to_have_attribute("aria-pressed", "true")
    assert sorted(chart_labels(page)) == ["boats", "rescue", "shelters"]
    page.get_by_role("button", name="boats").click()
    assert entries(page) == list(range(0, 30, 2))  # its own, and those of the aspect merged into it
    page.get_by_role("button", name="Show all").click()
    assert len(entries(page)) == 20

    expect(page.locator(".entry", has_text="Just added").get_by_role("link")).to_have_attribute(
        "href", "https://example.org/29"
    )
    expect(page.locator("#updates mark:visible")).to_have_text([f"Fresh news {n}." for n in (29, 28, 27)])
    page.locator(".month summary").click()
    expect(page.locator("#updates .update:visible")).to_have_count(30)


def test_on_a_phone_with_and_without_sub_stories(page, site):
    page.set_viewport_size(PHONE)
    page.goto(f"{site}/{page_name('flood')}")
    assert len(chart_labels(page)) == 2
    assert not overflows(page)
    page.locator("#tree > summary").click()
    page.get_by_role("button", name="inquiry").click()
    assert entries(page) == list(range(3, 30, 4))

    page.goto(f"{site}/{page_name('no-models')}")
    assert entries(page) == [0, 1, 2]
    expect(page.locator("#chart, #tree, mark")).to_have_count(0)
    page.goto(f"{site}/{page_name('silent')}")
    expect(page.locator("#timeline")).to_contain_text("No sentence")


def test_hostile_text_stays_text_even_without_the_content_policy(page, hostile_output, tmp_path):
    run("report", hostile_output, "--to", tmp_path)
    for file in tmp_path.glob("*.html"):
        file.write_text(file.read_text().replace("Content-Security-Policy", "none"))
    page.set_viewport_size(PHONE)
    page.goto(f"{tmp_path.as_uri()}/index.html")
    assert sorted(page.locator(".card h2").all_text_contents()) == sorted(map(safe.plain, HOSTILE_NAMES))
    assert not overflows(page)
    for name in MARKUP, ESCAPES, "x" * 400:
        page.goto(f"{tmp_path.as_uri()}/{page_name(name)}")
        assert chart_labels(page) == [safe.plain(name)] * 2
        page.locator("#tree > summary").click()
        page.locator("#tree button").first.click()
        for place in "h1", ".entry .news", "cite", "mark", "#tree .label", "#filter", "#changes":
            assert safe.plain(name) in page.locator(place).first.text_content()
        expect(page.locator("body img, body script, body b")).to_have_count(0)
        links = page.locator("cite a").evaluate_all("links => links.map(link => link.origin)")
        assert set(links) == {"https://example.org"}
        assert page.evaluate("() => window.hacked") is None
        assert not overflows(page)

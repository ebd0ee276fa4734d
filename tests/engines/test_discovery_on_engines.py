"""Discovery gives the same stories on every engine, however its tasks are bundled."""

from hdpsum_core.engines.local import LocalEngine
from hdpsum_core.run import commands, discovery
from hdpsum_core.run.request import Request
from tests.outputs import all_published, write_jsonl
from tests.routing.discover.news import FERRY, STRIKE, VOLCANO, story, strays, topics


def test_a_build_and_a_night_find_the_same_stories(new_engine, tmp_path, monkeypatch):
    archive = write_jsonl(tmp_path / "archive.jsonl", [*story(FERRY, 10), *story(VOLCANO, 10, 30), *strays(30, 60)])
    night = write_jsonl(tmp_path / "night.jsonl", [*story(STRIKE, 6, 60), *story(VOLCANO, 2, 36, 10)])

    def run(output, engine):
        commands.build(Request(str(output), [str(archive)], settings={"aspects": False}, discover=True), engine())
        commands.refresh(Request(str(output), [str(night)]), engine())
        return all_published(output)

    expected = run(tmp_path / "one", lambda: LocalEngine(cores=1))
    monkeypatch.setattr(discovery, "ARTICLES_WORTH_A_TASK", 20)
    assert run(tmp_path / "many", new_engine) == expected
    assert len(topics(tmp_path / "many")) == 3

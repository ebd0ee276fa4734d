import pytest

from hdpsum_core.errors import HdpsumError
from hdpsum_core.settings import ARTICLE_COLUMNS, Settings, read_changes
from hdpsum_core.store.tables import ARTICLES
from tests.outputs import ROOT


def test_set_overrides_the_config_and_both_get_their_types(tmp_path):
    config = tmp_path / "settings.yaml"
    config.write_text("language: no\nseed: 3\ntimeline:\n  max_dates: 5\nsampler.depth: 3\n")
    settings = Settings().changed(read_changes(config, ["seed = 7", "aspects=false", "timeline.max_dates="]))
    assert (settings.language, settings.seed, settings.aspects, settings.sampler.depth) == ("no", 7, False, 3)
    assert settings.timeline.max_dates is None


@pytest.mark.parametrize(
    ("assignments", "message"),
    [
        (["timeline.metod=lead"], "did you mean timeline.method"),
        (["sampler.depth=4"], "sampler.depth=4"),
        (["timezone=Mars/Olympus"], "not a time zone"),
        (["columns.keep=desk,Title"], "has its own column title"),
        (["encoding=base64"], "not an encoding"),
        (["seed"], "KEY=VALUE"),
        (["aspects=false", "timeline.method=thdt"], "thdt needs the models"),
    ],
)
def test_a_wrong_setting_is_named_in_one_line(assignments, message):
    with pytest.raises(HdpsumError, match=message) as raised:
        Settings().changed(read_changes(None, assignments))
    assert "\n" not in str(raised.value)


def test_the_example_file_gives_the_defaults_and_the_manual_lists_every_setting():
    assert Settings().changed(read_changes(ROOT / "conf/settings.yaml", [])) == Settings()
    manual = (ROOT / "docs/settings.md").read_text("utf-8")
    assert [name for name in Settings().flat() if f"`{name}`" not in manual] == []


@pytest.mark.parametrize("text", ["seed: 1\nseed: 2", "update: {}\nupdate: {}", "update: {kappa: 1}\nupdate.kappa: 2"])
def test_a_repeated_key_is_refused(tmp_path, text):
    (tmp_path / "settings.yaml").write_text(text)
    with pytest.raises(HdpsumError, match="is given twice"):
        read_changes(tmp_path / "settings.yaml", [])


def test_no_kept_column_can_take_the_name_of_a_published_one():
    assert set(ARTICLE_COLUMNS) == set(ARTICLES.names)

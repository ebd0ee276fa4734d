import pytest

from tests.present import outputs
from tests.present.outputs import day, store


@pytest.fixture(scope="session")
def small_output(tmp_path_factory):
    """Two snapshots. The second adds an entry to "flood" and drops "gone"."""
    location = tmp_path_factory.mktemp("small")
    topics = {"flood": outputs.flood(), "no-models": outputs.without_models(), "silent": outputs.without_sentences()}
    store(location, topics, [{"topic": name, "kind": "topic_added", "date": day(0)} for name in [*topics, "gone"]])
    added = {"topic": "flood", "kind": "entry_added", "date": day(29), "text": "Entry 29 from the café."}
    return store(location, topics, [added, {"topic": "gone", "kind": "topic_dropped"}])


@pytest.fixture(scope="session")
def hostile_output(tmp_path_factory):
    names = outputs.HOSTILE_NAMES
    changes = [{"topic": name, "kind": "entry_added", "date": day(0), "text": name} for name in names]
    return store(tmp_path_factory.mktemp("hostile"), {name: outputs.hostile(name) for name in names}, changes)


@pytest.fixture(scope="session")
def empty_output(tmp_path_factory):
    return store(tmp_path_factory.mktemp("empty"), {})

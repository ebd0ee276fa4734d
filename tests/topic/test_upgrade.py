import pyarrow as pa

from hdpsum_core.store.tables import UPDATES
from hdpsum_core.topic.upgrade import upgraded_updates
from tests.summarize.timeline_news import day, segment

BURST, FLOOD, REPAIR = "The dam burst at dawn.", "Water filled the lower town.", "Crews mended the dam wall."


def test_an_update_stays_whole_unless_a_sentence_of_it_has_left():
    quoted = [(0, BURST), (0, FLOOD), (1, REPAIR), (1, "A reprint said that the dam was sound.")]
    updates = pa.Table.from_pylist([{"epoch": day(offset), "text": text} for offset, text in quoted], UPDATES)
    upgraded = upgraded_updates(updates, [segment([(0, f"{BURST} {FLOOD}"), (1, REPAIR)])])
    assert upgraded.select(["text", "aspect_id"]).to_pydict() == {"text": [BURST, FLOOD], "aspect_id": [1, 2]}

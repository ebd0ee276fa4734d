"""What a run does about edits: which topics they make work for, and what becomes of one that matches nothing."""

import difflib
import heapq
import logging
from collections.abc import Iterable, Sequence, Set
from functools import partial

from hdpsum_core.articles.retractions import StruckText
from hdpsum_core.edits.edit import Edit, of_kind
from hdpsum_core.edits.sentences import folded_words
from hdpsum_core.errors import HdpsumError
from hdpsum_core.routing.discover.state import load_stories
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.jobs import PageResult
from hdpsum_core.store.manifest import Manifest
from hdpsum_core.store.reader import Output
from hdpsum_core.store.saved_topic import PendingWork
from hdpsum_core.text.schema import Text
from hdpsum_core.topic.attempts import Failure

SHOWN_CHARACTERS = 160
SHORTLIST = 50  # of the sentences that share most words, for the slower comparison

log = logging.getLogger(__name__)


def work_for_edits(run: RunContext) -> dict[str, PendingWork]:
    """The topics whose edits change. A ban changes what can be chosen, so its topic's summaries are chosen again."""
    work: dict[str, PendingWork] = {}
    for edit in (run.saved_edits.edits ^ run.edits.edits) | run.suspect_edits:
        own = PendingWork(reedit=True, reselect=edit.kind == "ban")
        work[edit.topic] = work.get(edit.topic, PendingWork()) | own
    return work


def note_quoting_edits(run: RunContext, struck: StruckText, words_held: Set[str]) -> None:
    """A name goes if it has a word that only retracted text had. Another edit goes if it then matches nothing."""
    own_words = set(struck.words) - words_held
    names = of_kind(run.edits.edits, "title", "rename")
    run.edits = run.edits.without({edit for edit in names if own_words.intersection(folded_words(edit.text))})
    wording = f" {' '.join(struck.words)} "
    sentences = of_kind(run.edits.edits, "ban", "pin")
    run.suspect_edits |= {edit for edit in sentences if f" {' '.join(folded_words(edit.text))} " in wording}
    run.suspect_edits |= {edit for edit in of_kind(run.edits.edits, "exclude") if edit.text in struck.names}


def words_of_names(run: RunContext) -> set[str]:
    """The folded words of the titles and labels that editors gave, and of the discovered stories' ids."""
    edited = {word for edit in of_kind(run.edits.edits, "title", "rename") for word in folded_words(edit.text)}
    stories = load_stories(run.blobs, run.start.discovery.stories if run.start.discovery else None)
    return edited.union(*(story.id_words for story in stories))


def check_edits(run: RunContext, pages: dict[int, PageResult], manifest: Manifest) -> None:
    """Refuse a new edit that matches nothing. One that was accepted before must never block a night."""
    results = {name: result for page in pages.values() for name, result in page.results.items()}
    missing = {name for page in pages.values() for name in page.missing} | run.definitions.retired.keys()
    for topic, own in run.edits.by_topic().items():
        result = results.get(topic)
        new = [edit for edit in own if edit not in run.saved_edits.edits]
        if isinstance(result, Failure):
            if new:
                raise HdpsumError(f"--edits: {new[0]} cannot be checked, since the topic failed: {result.cause}")
            run.edits = run.edits.without(run.suspect_edits.intersection(own))
            continue
        unmatched = own if topic in missing else result.unmatched_edits if result else ()
        for edit in unmatched:
            if edit in run.suspect_edits:
                run.edits = run.edits.without({edit})
            elif edit in new:
                [nearest] = run.engine.map([partial(_nearest, Output(run.folder, manifest), edit)])
                raise HdpsumError(f"--edits: {edit} matches nothing, so nothing was committed; {nearest}")
            else:
                log.warning("The edit of %s no longer matches anything.", edit)


def _nearest(output: Output, edit: Edit) -> str:
    """What the editor may have meant."""
    if edit.topic not in output.topics:
        return _the_nearest("topic", edit.topic, output.topics)
    if edit.kind == "rename":
        aspects = output.read("aspects", [edit.topic]).to_pylist()
        near = heapq.nsmallest(3, aspects, key=lambda row: abs(row["aspect_id"] - edit.aspect_id))
        listed = ", ".join(f"{row['aspect_id']} ({row['label']})" for row in near)
        return f"the nearest sub-stories are {listed}" if near else "the topic has no sub-stories"
    if edit.kind == "exclude":
        articles = output.read("articles", [edit.topic])
        return _the_nearest(
            "article", edit.text, [*articles["url"].drop_null().to_pylist(), *articles["article_id"].to_pylist()]
        )
    saved, blobs = output.saved_topic(edit.topic)
    wanted = folded_words(edit.text)
    texts = (blobs.get(segment.blob, Text).sentences["text"].to_pylist() for segment in saved.segments)
    sentences = (sentence for of_segment in texts for sentence in of_segment)
    shortlist = heapq.nlargest(SHORTLIST, sentences, key=lambda each: _shared_words(wanted, each))
    return _the_nearest("sentence", edit.text, shortlist, opening=len(edit.text))


def _shared_words(wanted: Sequence[str], sentence: str) -> int:
    return len(set(wanted).intersection(folded_words(" ".join(sentence.split()[: 2 * len(wanted)]))))


def _the_nearest(what: str, given: str, choices: Iterable[str], opening: int | None = None) -> str:
    def likeness(choice: str, quickly: bool = False) -> float:
        matcher = difflib.SequenceMatcher(None, given.casefold(), choice[:opening].casefold())
        return matcher.quick_ratio() if quickly else matcher.ratio()

    nearest = max(heapq.nlargest(SHORTLIST, choices, key=partial(likeness, quickly=True)), key=likeness, default=None)
    return f"the nearest {what} is {nearest[:SHOWN_CHARACTERS]!r}" if nearest else f"there is no {what} at all"

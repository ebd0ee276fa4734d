"""The matches of a query among the articles that an output holds."""

from collections.abc import Sequence
from functools import partial

from hdpsum_core.arrays import first_of_each
from hdpsum_core.articles.chunks import Chunk, Fate, has_fate, load_chunk_list
from hdpsum_core.articles.members import MEMBERS, as_members
from hdpsum_core.engines.base import Engine
from hdpsum_core.previews.search import Found, Search
from hdpsum_core.run.bundles import share_chunks
from hdpsum_core.store.blobs import FolderBlobs
from hdpsum_core.store.folder import Folder
from hdpsum_core.store.format1 import Format1
from hdpsum_core.store.manifest import Manifest
from hdpsum_core.store.tables import conform

ONLY_TOPICS = (
    "This output has format 1, which keeps only the text of its topics, without reprints or sources. "
    "To search every article, preview the input files, or refresh the output first."
)
LOST_FILES = "Some input files were gone when this output was upgraded. Only their articles in topics were searched."


def search_output(engine: Engine, folder: Folder, manifest: Manifest, search: Search) -> Found:
    """Try the query on the current articles of one snapshot."""
    blobs = FolderBlobs(folder, manifest.snapshot)
    if manifest.format_1:
        return _search_topics(blobs, manifest.format_1, search)
    chunks = load_chunk_list(blobs, manifest.articles)
    bundles = [[chunks[number] for number in bundle] for bundle in share_chunks(engine, chunks, range(len(chunks)))]
    found = search.joined(engine.map([partial(_search_chunks, blobs, bundle, search) for bundle in bundles]))
    return found._replace(notes=[LOST_FILES] if manifest.lost_files else [])


def _search_chunks(blobs: FolderBlobs, chunks: Sequence[Chunk], search: Search) -> Found:
    parts = []
    for chunk in chunks:
        heads = blobs.get_rows(chunk.heads)
        texts = blobs.get_rows(chunk.texts)
        is_current = has_fate(heads, Fate.CURRENT)
        is_match = is_current & search.matching(texts)
        members = as_members(heads.filter(is_match), texts.filter(is_match), search.settings)
        parts.append(search.found(members, searched=int(is_current.sum())))
    return search.joined(parts)


def _search_topics(blobs: FolderBlobs, old: Format1, search: Search) -> Found:
    """Format 1 has no article store, so each topic's sentences stand in for its articles."""
    from hdpsum_core.run.migration import saved_articles, sources_of

    parts = []
    seen: set[int] = set()  # keys, since an article may be in several topics
    for topic in old.topics.values():
        for blob, kind in sources_of(topic):
            articles = conform(saved_articles(blobs, blob, kind), MEMBERS)
            keys = articles["key"].to_numpy()
            articles = articles.filter(first_of_each(keys) & [key not in seen for key in keys.tolist()])
            seen.update(keys.tolist())
            parts.append(search.found(articles.filter(search.matching(articles)), len(articles)))
    return search.joined(parts)._replace(notes=[ONLY_TOPICS])

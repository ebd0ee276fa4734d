"""Which topics a run must work on. The others are not so much as opened."""

from hdpsum_core.routing.discover.state import Discovered
from hdpsum_core.run.context import RunContext
from hdpsum_core.run.editing import work_for_edits
from hdpsum_core.run.jobs import Order
from hdpsum_core.run.migration import work_left_over
from hdpsum_core.run.routing import Routing
from hdpsum_core.run.topics import SizedOrder
from hdpsum_core.store.format1 import Format1Topic
from hdpsum_core.store.pages import PAGES, page_of
from hdpsum_core.store.saved_topic import PendingWork, SavedTopic


def pending_work(run: RunContext, discovered: Discovered) -> dict[str, PendingWork]:
    """By topic, the work that follows from the request and from earlier failures, whatever tonight's articles are."""
    if run.work_for_all == PendingWork():
        saved = run.saved_topics(number for number, page in run.start.pages.items() if page.has_pending_work)
    else:
        saved = run.saved_topics(range(PAGES))
    work = {}
    for name, topic in saved.items():
        left_over = work_left_over(topic) if isinstance(topic, Format1Topic) else topic.pending or PendingWork()
        work[name] = run.work_for_all | left_over
    for name, own in work_for_edits(run).items():
        work[name] = work.get(name, PendingWork()) | own
    work |= {name: PendingWork(rebuild=True) for name in (*run.new_queries, *discovered.renamed.values())}
    work |= {name: PendingWork(reedit=True) for name in discovered.merged}
    gone = {*run.definitions.retired, *discovered.renamed}
    return {name: each for name, each in work.items() if each != PendingWork() and name not in gone}


def give_orders(
    run: RunContext, work: dict[str, PendingWork], routing: Routing, is_retracting: bool
) -> list[SizedOrder]:
    """An order for each topic that has pending work, or articles that join it or leave it."""
    names = sorted({*work, *routing.moves})
    saved = run.saved_topics(map(page_of, names))
    orders = []
    for name in names:
        topic = saved.get(name, SavedTopic())
        # A topic that is not up to date may hold any article that the store once had.
        is_behind = topic.pending is not None or work.get(name, PendingWork()).needs_all_members
        is_quiet = name not in routing.with_news and not is_retracting
        order = Order(
            name=name,
            pending=work.get(name, PendingWork()),
            rows=routing.moves[name].rows if name in routing.moves else 0,
            must_purge=name in routing.purged or (is_retracting and is_behind),
            only_upgrades=is_quiet and work.get(name) == PendingWork(upgrade=True),
            saved=topic if isinstance(topic, Format1Topic) else None,
        )
        orders.append(SizedOrder(order, topic.words))
    return orders


def dropped_topics(run: RunContext) -> list[str]:
    """The topics that the output has, and that this run retires."""
    saved = run.saved_topics(map(page_of, run.request.drop_topics))
    return sorted(name for name in saved.keys() & run.request.drop_topics if name in run.definitions.retired)

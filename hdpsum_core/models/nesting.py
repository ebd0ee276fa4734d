"""From flat aspects to a tree: leaves that share documents get a common parent."""

import numpy as np

from hdpsum_core.models.corpus import ROOT, Corpus, owners_of
from hdpsum_core.models.counts import tally
from hdpsum_core.models.kernels.regrouping import add_pair_products
from hdpsum_core.models.options import Options
from hdpsum_core.models.scope import Sample
from hdpsum_core.models.search import lifted
from hdpsum_core.models.tree import pruned

SMALLEST_GROUP = 0.01  # of the tokens in leaves; a smaller one joins the group that it meets most, against chance

COMPANION_SHARE = 2 / 3  # a lone leaf joins a group that has this much of its meetings with other leaves
LARGEST_HOME = 0.5  # of the tokens. A larger group has most of any leaf's meetings by chance, and would take them all


def nest(options: Options, corpus: Corpus, sample: Sample, rng: np.random.Generator) -> Sample:
    """A sample of depth 1 as one of `options.depth`."""
    if options.depth == 1:
        return sample
    sample = sample._replace(
        parents=pruned(sample.parents, np.bincount(sample.assignments.tokens, minlength=len(sample.parents)))
    )
    leaves = np.flatnonzero(sample.parents == ROOT)
    steps = _agglomerate(_shared_documents(corpus, sample, leaves))
    parents, tops = sample.parents, leaves
    # The last step gives the top level. A level between is cut where the number of groups is halfway, by ratio.
    for wanted in np.geomspace(max(len(leaves), 1), max(len(leaves) - len(steps) + 1, 1), options.depth)[1:]:
        names, groups = np.unique(steps[max(len(leaves) - round(wanted), 0)], return_inverse=True)
        new_tops = len(parents) + groups
        parents = np.append(parents, np.full(len(names), ROOT, np.int32))
        parents[tops], tops = new_tops, new_tops
    concentrations = np.repeat(sample.concentrations, options.depth, axis=1)
    return lifted(options, Sample(parents, sample.assignments, concentrations), rng)


def _shared_documents(corpus: Corpus, sample: Sample, leaves: np.ndarray) -> np.ndarray:
    """The chance that two tokens from one document lie in these two leaves."""
    counts = tally(owners_of(corpus.token_starts()), sample.assignments.tokens)
    documents, nodes, sizes = counts.where(counts.aspects != ROOT)
    shared = np.zeros((len(leaves), len(leaves)))
    shares = sizes / np.sqrt(np.bincount(documents, sizes)[documents])
    add_pair_products(documents, np.searchsorted(leaves, nodes), shares, shared)
    shared += np.triu(shared, 1).T
    return shared / max(shared.sum(), 1)


def _agglomerate(shared: np.ndarray) -> list[np.ndarray]:
    """Each leaf's group after every step of joining two."""
    steps, groups = [np.arange(len(shared))], np.arange(len(shared))
    while pair := _next_pair(shared, np.bincount(steps[-1])[groups] == 1):
        stays, goes = pair
        shared[stays] += shared[goes]
        shared[:, stays] += shared[:, goes]
        steps.append(np.where(steps[-1] == groups[goes], groups[stays], steps[-1]))
        shared, groups = np.delete(np.delete(shared, goes, 0), goes, 1), np.delete(groups, goes)
    return steps


def _next_pair(shared: np.ndarray, lone: np.ndarray) -> tuple[int, int] | None:
    """Greedy modularity: the groups that meet most in excess of chance. When none do, strays find a home."""
    if len(shared) < 2:
        return None
    sizes = shared.sum(axis=0)
    excess = shared - np.outer(sizes, sizes)
    np.fill_diagonal(excess, -np.inf)
    if excess.max() > 0:
        return divmod(int(excess.argmax()), len(shared))
    abroad = shared - np.diag(shared.diagonal())
    companions = lone[:, None] & (abroad > COMPANION_SHARE * abroad.sum(axis=1, keepdims=True))
    companions &= np.add.outer(sizes, sizes) <= LARGEST_HOME
    if companions.any():
        return divmod(int(companions.argmax()), len(shared))
    crumb = int(sizes.argmin())
    return (int((excess[crumb] / sizes).argmax()), crumb) if sizes[crumb] < SMALLEST_GROUP else None

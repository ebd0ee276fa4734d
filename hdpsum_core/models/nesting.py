"""From flat aspects to a tree: leaves that share documents get a common parent."""

import numpy as np

from hdpsum_core.models.corpus import ROOT, Corpus, owners_of
from hdpsum_core.models.counts import tally
from hdpsum_core.models.kernels.regrouping import add_pair_products
from hdpsum_core.models.options import Options
from hdpsum_core.models.scope import Sample

LIFTED_SHARE = 0.25  # of a node's tokens start in its new parent; sampling then sorts the shared from the specific


def nest(options: Options, corpus: Corpus, sample: Sample, rng: np.random.Generator) -> Sample:
    """A sample of depth 1 as one of `options.depth`."""
    leaves = np.flatnonzero(sample.parents == ROOT)
    steps = _agglomerate(_shared_documents(corpus, sample, leaves))
    parents, tops = sample.parents, leaves
    for level in range(options.depth - 1, 0, -1):
        # The last step is the top level. A level between is cut where the number of groups is halfway, by ratio.
        wanted = (len(leaves) - len(steps) + 1) ** (1 - (level - 1) / (options.depth - 1))
        wanted *= len(leaves) ** ((level - 1) / (options.depth - 1))
        names, groups = np.unique(steps[len(leaves) - round(wanted)], return_inverse=True)
        new_tops = len(parents) + groups
        parents = np.append(parents, np.full(len(names), ROOT, np.int32))
        parents[tops], tops = new_tops, new_tops
    tokens = sample.assignments.tokens
    for _ in range(options.depth - 1 if options.background else 0):
        tokens = np.where((parents[tokens] > ROOT) & (rng.random(len(tokens)) < LIFTED_SHARE), parents[tokens], tokens)
    concentrations = np.repeat(sample.concentrations, options.depth, axis=1)
    return Sample(parents, sample.assignments._replace(tokens=tokens), concentrations)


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
    """Each leaf's group after every step of greedy modularity: join groups while they meet more than by chance."""
    excess = shared - np.outer(shared.sum(axis=0), shared.sum(axis=0))
    np.fill_diagonal(excess, -np.inf)
    steps = [np.arange(len(shared))]
    while excess.max(initial=0) > 0:
        stays, goes = np.unravel_index(excess.argmax(), excess.shape)
        excess[stays] = excess[:, stays] = excess[stays] + excess[goes]
        excess[goes] = excess[:, goes] = -np.inf
        steps.append(np.where(steps[-1] == goes, stays, steps[-1]))
    return steps

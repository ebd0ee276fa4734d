"""Everything that the rest of hdpsum asks of a model. The functions are pure, and serve both models."""

from hdpsum_core.models.backfill import backfill_shard, merge_backfill
from hdpsum_core.models.fitting import extend, fit, forget
from hdpsum_core.models.model import Model
from hdpsum_core.models.queries import epoch_counts, novelty, posteriors, sentence_aspects, tree_of, word_counts
from hdpsum_core.models.sharding import Report, aliases, merge_reports, rounds, settle, start_shards, sweep_shard
from hdpsum_core.models.stored import model_from_arrays, report_from_arrays, to_arrays

__all__ = [
    "Model", "Report", "aliases", "backfill_shard", "epoch_counts", "extend", "fit", "forget", "merge_backfill",
    "merge_reports", "model_from_arrays", "novelty", "posteriors", "report_from_arrays", "rounds", "sentence_aspects",
    "settle", "start_shards", "sweep_shard", "to_arrays", "tree_of", "word_counts",
]  # fmt: skip

import subprocess
import sys

import pytest

from hdpsum_core.models.options import FLAT_VARIANTS, TREE_VARIANTS
from hdpsum_core.settings import TIMELINE_METHODS, UPDATE_METHODS
from hdpsum_core.summarize.timeline import methods as timeline_methods
from hdpsum_core.summarize.update import methods as update_methods


@pytest.mark.parametrize(
    ("registry", "module", "variants"),
    [(TIMELINE_METHODS, timeline_methods, TREE_VARIANTS), (UPDATE_METHODS, update_methods, FLAT_VARIANTS)],
)
def test_every_method_has_its_function_and_its_model(registry, module, variants):
    assert all(callable(getattr(module, method.function)) for method in registry.values())
    assert {name for name, method in registry.items() if method.needs_models} == variants.keys()


def test_updates_import_nothing_from_timelines():
    code = "import sys, hdpsum_core.summarize.update.select; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "hdpsum_core.summarize.timeline" not in loaded

import subprocess
import sys

import pytest


def hdpsum_without(package, *arguments):
    code = f"import sys; sys.modules[{package!r}] = None; from hdpsum_core.cli import main; main(sys.argv[1:])"
    return subprocess.run([sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.parametrize(("package", "kind"), [("nltk", "timelines"), ("rouge_metric", "updates")])
def test_scoring_without_the_extra_says_in_one_line_how_to_install_it(tmp_path, package, kind):
    result = hdpsum_without(package, "evaluate", kind, tmp_path)
    [line] = result.stderr.splitlines()
    assert "pip install '.[evaluate]'" in line
    assert result.returncode == 2


def test_training_needs_no_extra(tmp_path):
    result = hdpsum_without("nltk", "train", tmp_path, "--to", tmp_path / "weights.json")
    assert "no reference timelines" in result.stderr

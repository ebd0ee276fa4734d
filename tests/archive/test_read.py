import subprocess
import sys

from tests.archive.reading import NEWS, as_lines


def test_ascii_input_with_dates_in_digits_loads_no_decoder_and_no_locale(save):
    code = "import sys; from tests.archive.reading import read; assert read(sys.argv[1]).articles; print(*sys.modules)"
    command = [sys.executable, "-c", code, save("news.jsonl", as_lines(NEWS[1:2]))]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"ftfy", "chardet", "babel", "lxml", "openpyxl"} & set(loaded)

import json
from pathlib import Path

from pagecomb import Result


def test_a_result_of_format_1_opens_whole():
    saved = json.loads((Path(__file__).parent / "samples" / "result-1.json").read_text(encoding="utf-8"))
    assert Result.from_dict(saved).to_dict() == saved

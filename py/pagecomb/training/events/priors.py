"""What is expected of each feature before any page is seen. It decides where the corpus has few examples."""

from __future__ import annotations

# fmt: off
PRIORS: dict[str, dict[str, float]] = {
    "name": {
        "none": -3, "zone:h1": 1, "first_h1": 0.5, "in_title": 1, "opens_text": 2, "source:labelled": 3, "site_name": -1,
        "stock_phrase": -2, "zone:nav": -1, "zone:footer": -1, "zone:aside": -1, "has_label": -2, "sentence": -1,
        "source:quoted": 0.5, "source:invited": 1, "source:subject": 0.5, "cue:kind": 0.5, "cue:invite": -1,
    },
    "day": {
        "lead:when": 1.5, "lead:start": 1, "lead:new": 3, "lead:old": -3, "lead:posted": -3, "lead:deadline": -3,
        "lead:end": -2, "lead:hours": -1, "lead:tickets": -1, "lead:others": -1, "hint:posted": -1, "near:invite": 1,
        "near:past": -0.5, "round_time": 1, "odd_time": -1, "below": -1, "above": -1, "chrome": -1, "in_title": 1,
        "under_others": -1, "posting_day": -1, "before_posting": -1, "inside_range": -1, "relative": -1.5,
    },
    "time": {
        "none": -1, "lead:start": 2, "lead:when": 1, "lead:doors": -1, "lead:end": -2, "lead:deadline": -2,
        "lead:hours": -2, "lead:posted": -3, "said_to_be_doors": -1.5, "said_to_start": 1, "chosen_day": 1,
        "day_distance": -1, "other_day_between": -1.5, "odd": -2, "midnight": -2,
    },
    "place": {
        "labelled": 3, "withheld": 5, "cue:venue": 1, "street": 1, "postcode": 0.5, "hinted": 1, "map_link": 1,
        "contact": -2, "stock_phrase": -2, "phrase_with_day": 1, "phrase_after_date": 1, "phrase_invites": 0.5,
    },
    "description": {
        "length": 1, "first_prose": 1, "prose_above": -1, "under_about": 2, "summary": 1, "chrome": -2, "is_name": -2,
        "labelled": -1, "is_date": -2, "is_place": -2, "dates": -2, "above": -1,
    },
    "verdict": {
        "bias": -3, "timed": 1, "place_labelled": 2, "day:lead:when": 1, "day:lead:posted": -2, "day:lead:hours": -2,
        "day:lead:deadline": -1, "day:odd_time": -1, "day:near:invite": 1, "day:near:past": -1, "count:invite": 1,
        "kind_in_name": 1, "listing:odds": 1, "listing:holds_day": 1,
    },
    "trust": {"bias": 2, "event": 1, "day": 2, "time": 2, "inferred:day_order": -1},
}
# fmt: on

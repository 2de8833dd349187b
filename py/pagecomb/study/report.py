"""The study as one self-contained HTML file."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from pagecomb.study import plots
from pagecomb.study.comparison import AT_RANDOM, BY_SITE, FOLDS, MODELS, Comparison
from pagecomb.study.fields import FIELDS
from pagecomb.study.table import Table

# Alperovich (2017), by the same protocol on other pages.
PUBLISHED_F1 = {"name": 0.86, "date": 0.91, "location": 0.82, "description": 0.86}

_LEAST_PROJECTED = 10  # rows


def write_report(
    name: str, table: Table, comparisons: Mapping[str, Comparison | None], harvest: Mapping[str, Mapping[str, int]]
) -> str:
    """`harvest` holds the counts of the harvest that made the corpus, by stage, and is empty for any other."""
    funnels = {f"Harvest: {stage}": counts for stage, counts in harvest.items()}
    funnels |= {"Study: pages": table.pages, "Study: labelled values": table.values}
    template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
    return (
        jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
        .from_string(template)
        .render(
            name=name,
            folds=FOLDS,
            models=MODELS,
            funnels={title: plots.funnel(counts) for title, counts in funnels.items() if any(counts.values())},
            kinds=[_section(kind, rows, comparisons[kind]) for kind, rows in table.rows.groupby("kind", sort=False)],
        )
    )


def summarise(comparison: Comparison) -> list[dict[str, Any]]:
    """For each field: every model's F1 by site, their mean, and the mean when folds ignore sites."""
    summary = []
    for field, part in comparison.scores.groupby("field", sort=False):
        f1 = part.pivot(index="model", columns="split", values="f1")
        summary.append({
            "field": field,
            "rows": part["rows"].max(),
            "by_site": f1[BY_SITE].to_dict(),
            "mean": f1[BY_SITE].mean(),
            "mean_at_random": f1[AT_RANDOM].mean(),
            "published": PUBLISHED_F1.get(field),
        })  # fmt: skip
    return summary


def _section(kind: str, rows: pd.DataFrame, comparison: Comparison | None) -> dict[str, Any]:
    fields = FIELDS[kind]
    rendered = rows[rows["x"].notna()]
    centres = rendered.assign(x=rendered["x"] + rendered["width"] / 2, y=rendered["y"] + rendered["height"] / 2)
    return {
        "kind": kind,
        "elements": len(rows),
        "pages": rows["page"].nunique(),
        "sites": rows["site"].nunique(),
        "rendered": rendered["page"].nunique(),
        "distributions": plots.distributions(rows, fields),
        "order_map": plots.page_map(rows, fields, "depth", "position"),
        "pixel_map": None if rendered.empty else plots.page_map(centres, fields, "x", "y"),
        "projections": plots.projections(rows, fields) if len(rows) >= _LEAST_PROJECTED else None,
        "importance": comparison and plots.importance(comparison.importance, fields),
        "scores": comparison and plots.scores(comparison.scores, fields),
        "summary": comparison and summarise(comparison),
    }

"""The report's plots, each as a `data:` URL."""

from __future__ import annotations

import base64
import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.preprocessing import StandardScaler

from pagecomb.study.comparison import AT_RANDOM, BY_SITE
from pagecomb.study.fields import NO_FIELD
from pagecomb.study.vectors import SEED, Vectoriser

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7")  # distinct also to the colour-blind
_GREY = "#a6a6a6"
_WIDTH = 11  # inches
_DOTS_PER_INCH = 130
_SHOWN = ("length", "digits", "capitals", "punctuation", "depth", "siblings", "children", "like_lines")
_SHOWN_IF_RENDERED = ("font_size", "font_weight", "width", "height")
_MOST_POINTS = 1500
_PERPLEXITY = 30
_TOP_FEATURES = 10


def funnel(counts: Mapping[str, int]) -> str:
    """What remains after each reason for dropping, down to `kept`."""
    reasons = [(reason, count) for reason, count in counts.items() if count and reason != "kept"]
    figure, (axes,) = _figure(1, 1, 0.5 + 0.3 * (len(reasons) + 2))
    left = sum(counts.values()) - np.cumsum([0, *(count for _, count in reasons)])
    names = ["all", *(reason for reason, _ in reasons)]
    axes.barh(names, left, color=_COLOURS[0])
    bars = axes.barh(names, [0, *(count for _, count in reasons)], left=left, color="#dddddd")
    notes = [f"{left[0]:,}", *(f"−{count:,} → {rest:,}" for (_, count), rest in zip(reasons, left[1:], strict=True))]
    axes.bar_label(bars, notes, padding=4)
    axes.bar_label(axes.barh("kept", left[-1], color=_COLOURS[2]), [f"{left[-1]:,}"], padding=4)
    axes.set_xlim(0, 1.2 * max(left[0], 1))
    axes.invert_yaxis()
    return _data_url(figure)


def distributions(rows: pd.DataFrame, fields: Sequence[str]) -> str:
    names = [name for name in (*_SHOWN, *_SHOWN_IF_RENDERED) if rows[name].notna().any()]
    colours = _colours(fields)
    figure, grid = _figure(len(names) // 4, 4, len(names) // 2)
    for number, (axes, name) in enumerate(zip(grid, names, strict=True)):
        values = [rows.loc[rows["field"] == field, name].dropna() for field in colours]
        boxes = axes.boxplot(
            values,
            orientation="horizontal",
            showfliers=False,
            patch_artist=True,
            widths=0.6,
            medianprops={"color": "k"},
        )
        for box, colour in zip(boxes["boxes"], colours.values(), strict=True):
            box.set(facecolor=colour, linewidth=0)
        axes.set_yticks(range(1, len(colours) + 1), [field if number % 4 == 0 else "" for field in colours])
        axes.set(title=name, xscale="log" if name == "length" else "linear")
        axes.invert_yaxis()
    return _data_url(figure)


def page_map(rows: pd.DataFrame, fields: Sequence[str], across: str, down: str) -> str:
    """A map for each field, with the top of the page at the top."""
    colours = _colours(fields)
    figure, grid = _figure(1, len(colours), 3.6, sharex=True, sharey=True)
    for axes, (field, colour) in zip(grid, colours.items(), strict=True):
        own = _sample(rows[rows["field"] == field])
        axes.scatter(own[across], own[down], s=16, color=colour, alpha=0.35, linewidths=0)
        axes.set(title=field, xlabel=across)
    grid[0].set_ylabel(down)
    grid[0].invert_yaxis()
    return _data_url(figure)


def projections(rows: pd.DataFrame, fields: Sequence[str]) -> str:
    rows = _sample(rows)
    vectors = StandardScaler().fit_transform(Vectoriser(rows).vectors(rows))
    methods = {
        "PCA": PCA(2, random_state=SEED),
        "t-SNE": TSNE(perplexity=min(_PERPLEXITY, (len(rows) - 1) / 3), max_iter=500, random_state=SEED),
    }
    figure, grid = _figure(1, 2, 4.6)
    for axes, (name, method) in zip(grid, methods.items(), strict=True):
        points = method.fit_transform(vectors)
        for field, colour in reversed(_colours(fields).items()):
            own = points[(rows["field"] == field).to_numpy()]
            axes.scatter(own[:, 0], own[:, 1], s=12, color=colour, alpha=0.7, linewidths=0, label=field)
        axes.set(title=name, xticks=[], yticks=[])
    figure.legend(
        *grid[0].get_legend_handles_labels(), loc="outside right center", frameon=False, reverse=True, markerscale=2
    )
    return _data_url(figure)


def importance(shares: pd.DataFrame, fields: Sequence[str]) -> str:
    figure, grid = _figure(1, len(shares.columns), 3, sharex=True)
    for axes, field in zip(grid, shares.columns, strict=True):
        top = shares[field].nlargest(_TOP_FEATURES)[::-1]
        axes.barh(top.index, top, color=_colours(fields)[field])
        axes.set_title(field)
    return _data_url(figure)


def scores(table: pd.DataFrame, fields: Sequence[str]) -> str:
    by_field = table.groupby("field", sort=False)
    figure, grid = _figure(1, len(by_field), 2.6, sharex=True, sharey=True)
    for axes, (field, part) in zip(grid, by_field, strict=True):
        fair, loose = (part[part["split"] == split] for split in (BY_SITE, AT_RANDOM))
        axes.scatter(loose["f1"], loose["model"], facecolors="none", edgecolors="#555555", s=60, label=AT_RANDOM)
        axes.scatter(fair["f1"], fair["model"], color=_colours(fields)[field], label=BY_SITE)
        axes.set(title=field, xlabel="F1")
        axes.margins(0.15)
        axes.grid(axis="y", color="#eeeeee")
        axes.set_axisbelow(True)
    grid[0].invert_yaxis()
    figure.legend(*grid[0].get_legend_handles_labels(), loc="outside right center", frameon=False, reverse=True)
    return _data_url(figure)


def _colours(fields: Sequence[str]) -> dict[str, str]:
    return {**dict(zip(fields, _COLOURS, strict=False)), NO_FIELD: _GREY}


def _sample(rows: pd.DataFrame) -> pd.DataFrame:
    return rows.sample(min(len(rows), _MOST_POINTS), random_state=SEED)


def _figure(down: int, across: int, height: float, **sharing: Any) -> tuple[Figure, list[Axes]]:
    figure = Figure((_WIDTH, height), _DOTS_PER_INCH, layout="constrained")
    grid = list(figure.subplots(down, across, squeeze=False, **sharing).flat)
    for axes in grid:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, grid


def _data_url(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()

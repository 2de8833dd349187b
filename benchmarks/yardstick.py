"""Runs the yardstick, the scorer that comes with the reference corpus, on pagecomb and its peers."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from tooling.setup import ROOT, npm

Figures = dict[str, float]

PAGECOMB = [sys.executable, "-m", "pagecomb"]
TODAY = "2026-12-01"  # fixed, so that the figures don't drift with the calendar
_CLIPPER_PACKAGES = ("@julianpoy/recipe-clipper", "playwright-core")
_CLIPPER_FOLDER = ROOT / "dist" / "peers"


@dataclass(frozen=True)
class Yardstick:
    folder: Path

    def score(self, pages: Path, command: list[str], options: list[str]) -> Figures:
        return json.loads(self._last_line("score.py", pages, command, options))  # type: ignore[no-any-return]

    def score_ingredients(self, lines: Path) -> Figures:
        command = [*PAGECOMB, "ingredients", "--format", "jsonl"]
        return json.loads(self._last_line("ingredients.py", lines, command, []))  # type: ignore[no-any-return]

    def score_cases(self, cases: Path) -> Figures:
        right, _, count, *_ = self._last_line("cases.py", cases, extractor(today=None), []).split()
        return {"right": int(right) / int(count), "pages": int(count)}

    def peer(self, name: str, corpus: Path) -> list[str]:
        if name == "classic method":
            return [sys.executable, str(ROOT / "examples" / "classic_recipes.py"), str(corpus / "train")]
        if name == "RecipeClipper":
            if not _CLIPPER_FOLDER.exists():
                install = [npm(), "install", "--silent", "--prefix", str(_CLIPPER_FOLDER), *_CLIPPER_PACKAGES]
                subprocess.run(install, check=True)
            return ["node", str(self.folder / "peers" / "recipe_clipper.cjs")]
        script = {"recipe-scrapers": "recipe_scrapers_generic.py", "extruct": "extruct_events.py"}[name]
        return [sys.executable, str(self.folder / "peers" / script)]

    def _last_line(self, script: str, labels: Path, command: list[str], options: list[str]) -> str:
        call = [sys.executable, "-B", str(self.folder / script), str(labels), "--run", shlex.join(command), *options]
        environment = os.environ | {"NODE_PATH": str(_CLIPPER_FOLDER / "node_modules")}
        output = subprocess.run(call, env=environment, stdout=subprocess.PIPE, text=True, check=False).stdout
        if not output:
            sys.exit(f"{script} gave no figures for {labels}")
        return output.splitlines()[-1]


def extractor(*options: str, today: str | None = TODAY) -> list[str]:
    return [*PAGECOMB, "extract", "--format", "jsonl", *(["--today", today] if today else []), *options]

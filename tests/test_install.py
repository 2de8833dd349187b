"""Installed away from the checkout, the package runs with its models."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted changes are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("py", "models", "bookmarklet"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=no"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        subprocess.run([*git, *command], check=True)
    return folder


def wheel(repository, folder):
    subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder, repository], check=True)
    return next(folder.glob("*.whl"))


def git_url(repository, _):
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("package", [wheel, git_url])
def test_a_clean_environment_extracts_and_names_a_missing_extra(repository, samples, tmp_path, package):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    programs = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin")
    subprocess.run([*PIP, "--python", tmp_path / "env", "install", package(repository, tmp_path)], check=True)

    def pagecomb(*arguments):
        return subprocess.run([programs / "pagecomb", *arguments], cwd=tmp_path, capture_output=True, check=False)

    soup, fair = json.loads(
        pagecomb("extract", "--format", "json", samples / "bramboracka.html", samples / "repair-cafe.html").stdout
    )
    assert (soup["recipes"][0]["title"], fair["events"][0]["name"]) == ("Bramboračka s houbami", "Spring Repair Café")
    (tmp_path / "corpus" / "recipes").mkdir(parents=True)
    assert b"from the train extra" in pagecomb("train", "corpus", "--only", "recipes").stderr

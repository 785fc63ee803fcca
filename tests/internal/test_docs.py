"""The snippets of the migration guide run, and the links of all pages lead somewhere."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("migration_guide/**/*.md")]


def snippets(page):
    return re.findall(r"^```(python|sh)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def name(page):
    return os.path.relpath(page, ROOT)


@pytest.mark.parametrize("page", [one for one in PAGES if "migration_guide" in one.parts and snippets(one)], ids=name)
def test_the_snippets_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("train.py").write_text(snippets(page)[0][1], "utf-8")
    scope = {}
    for language, code in snippets(page):
        if "onnxruntime" in code:
            pytest.importorskip("onnxruntime")
        if language == "python":
            exec(compile(code, page.name, "exec"), scope)
        for line in code.splitlines() if language == "sh" else ():
            done = subprocess.run([sys.executable, "-m", "paddle_compat", *shlex.split(line)[1:]], capture_output=True)
            assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([\w./]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]

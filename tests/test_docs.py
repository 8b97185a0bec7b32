"""The manual's links lead somewhere, and its example prints what it says."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
_CODE_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def prose(page):
    return _CODE_BLOCK.sub("", page.read_text("utf-8"))


def links(page):
    """Each link within the repository, as a file and an anchor that may be empty."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading_that_exist(page):
    broken = [
        (path.name, anchor)
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    readme = ROOT / "README.md"
    assert {*PAGES} - {path for path, _ in links(readme)} == {readme}


def test_the_engines_example_prints_what_its_page_says():
    blocks = dict(_CODE_BLOCK.findall((ROOT / "docs" / "engine.md").read_text("utf-8")))
    assert (
        subprocess.check_output([sys.executable, "-c", blocks["python"]], cwd=ROOT, text=True)
        == blocks["text"]
    )

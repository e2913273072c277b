"""Every link, anchor and picture of the manual leads somewhere."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *(ROOT / "docs").rglob("*.md")]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_resolve_and_reach_every_page_and_picture():
    broken, reached = [], set()
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', prose(page)):
            name, _, anchor = link.partition("#")
            target = (page.parent / name if name else page).resolve()
            reached.add(target)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []
    assert {path.resolve() for path in (ROOT / "docs").rglob("*") if path.suffix in (".md", ".png")} <= reached

import re

import pytest
from manual import FENCE, PAGES, ROOT


def prose(page):
    return FENCE.sub("", page.read_text())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        file = page.parent / name if name else page
        assert file.exists()
        assert not anchor or anchor in anchors(file)


def test_the_gallery_has_every_example():
    gallery = (ROOT / "docs/gallery.md").read_text()
    assert [path.name for path in ROOT.glob("examples/*.c") if path.name not in gallery] == []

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


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/*.md")), ids=lambda page: page.name)
def test_a_page_opens_with_words_and_the_readme_leads_to_it(page):
    opening = page.read_text().split("# ", 1)[1].split("\n\n")[1]
    assert not opening.startswith(("```", "!", "#", "|"))
    assert f"(docs/{page.name})" in (ROOT / "README.md").read_text()


def test_the_gallery_has_every_example():
    gallery = (ROOT / "docs/gallery.md").read_text()
    assert [path.name for path in ROOT.glob("examples/*.c") if path.name not in gallery] == []

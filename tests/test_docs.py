import re
from pathlib import Path

import pytest

from askless.server.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(encoding="utf-8"), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_settings_page_gives_every_setting_with_its_default():
    rows = re.findall(
        r"^\| `--([\w-]+)` \| (?:`(.*?)` )?\|", prose(ROOT / "docs/settings.md"), re.M
    )
    listed = {flag.replace("-", "_"): default for flag, default in rows}
    assert listed.keys() == Settings.model_fields.keys()
    assert Settings(**{name: text for name, text in listed.items() if text}) == Settings()

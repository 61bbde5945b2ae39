"""Checks that hold for every page."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe()


def assert_accessible(page):
    """axe finds nothing serious, in either theme."""
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        serious = [
            (page.url, scheme, found["id"], [node["html"][:160] for node in found["nodes"][:3]])
            for found in AXE.run(page).response["violations"]
            if found["impact"] in ("serious", "critical")
        ]
        assert serious == []
    page.emulate_media(color_scheme="light")


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url


def enlarge_text(page):
    page.evaluate("document.documentElement.style.fontSize = '200%'")

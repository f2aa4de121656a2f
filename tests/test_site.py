"""The built book in a browser that can load local files and nothing else."""

import functools
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
import yaml
from bs4 import BeautifulSoup
from playwright.sync_api import sync_playwright

from lexcomp.paths import BOOK

pytestmark = pytest.mark.site
SITE = BOOK / "_build" / "html"
TOC = yaml.safe_load((BOOK / "_toc.yml").read_text())
PAGES = [TOC["root"], *(entry["file"] for part in TOC["parts"] for entry in part["chapters"])]
STRAY = [
    "Warning:",
    "Traceback",
    "it/s]",
    "{glue",
    "{eq}",
    "{cite",
    ":::",
    "$$",
    "np.float",
    " nan ",
    str(BOOK),
]


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)


@functools.cache
def anchors(file):
    return {tag["id"] for tag in BeautifulSoup(file.read_text(), "html.parser").select("[id]")}


def visit(browser, name, width=1280):
    page, problems = browser.new_page(viewport={"width": width, "height": 900}, offline=True), []
    page.on("requestfailed", lambda request: problems.append(request.url))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.goto((SITE / f"{name}.html").as_uri())
    return page, problems


@pytest.mark.parametrize("width", [1280, 375])
@pytest.mark.parametrize("name", PAGES)
def test_page(browser, name, width):
    page, problems = visit(browser, name, width)
    with page:
        page.wait_for_function(
            "[...document.querySelectorAll('.math')].every(m => m.querySelector('mjx-container'))"
        )
        assert not page.locator("mjx-merror").count() and not problems
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        images = page.eval_on_selector_all(
            "article img", "all => all.map(m => [m.naturalWidth, m.alt])"
        )
        assert all(pixels > 0 and " " in alt for pixels, alt in images)
        text = page.inner_text("article")
        assert [mark for mark in STRAY if mark in text] == []
        for link in map(
            urlparse, page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")
        ):
            if link.scheme == "file":
                file = Path(unquote(link.path))
                assert file.exists() and (
                    not link.fragment or unquote(link.fragment) in anchors(file)
                )


@pytest.mark.parametrize("name", ["01_data", "03_whitening", "06_blind_em"])
def test_a_player_moves_without_a_kernel(browser, name):
    with visit(browser, f"chapters/{name}")[0] as page:
        page.click(".player button")
        page.wait_for_selector(".player img:nth-of-type(2)", state="visible")
        assert page.locator(".player img:visible").count() == 1


def test_a_downloaded_notebook_runs(tmp_path):
    shutil.copy(SITE / "_sources/chapters/05_bilinear.ipynb", tmp_path / "in.ipynb")
    subprocess.run(
        [sys.executable, "-m", "papermill", "in.ipynb", "out.ipynb"], cwd=tmp_path, check=True
    )
    assert "image/png" in (tmp_path / "out.ipynb").read_text()

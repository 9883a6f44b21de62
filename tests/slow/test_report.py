import shutil

import pandas as pd
from helpers import shell
from playwright.sync_api import sync_playwright

MARKUP = "<img src=x onerror=\"document.title='ran'\">"


def test_the_report_works_offline_in_a_browser(checkout):
    pairs = pd.read_parquet(checkout / "data/pairs.parquet")
    pairs.assign(first=pairs["first"] + MARKUP).to_parquet(checkout / "data/pairs.parquet")
    shell("python -m pipeline.report", checkout)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet).new_page(offline=True)
        problems = []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("requestfailed", lambda request: problems.append(request.url))
        page.goto((checkout / "reports/report.html").as_uri())

        def column(number):
            return page.locator(f"#leaderboard tbody tr:visible td:nth-child({number})").all_inner_texts()

        for descending in (True, False):
            page.get_by_role("button", name="mse").click()
            errors = [float(cell.split()[0]) for cell in column(9) if cell]
            assert len(errors) > 2 and errors == sorted(errors, reverse=descending)
        page.fill("#filter", "FAST")
        assert column(1) == ["fast"]
        assert MARKUP in page.locator("summary").first.inner_text()
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        assert (page.title(), problems) == ("Parecido report", [])

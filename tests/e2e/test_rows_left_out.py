"""The Data view shows the rows that may not be data, and the learner has the last word."""

import pytest
from e2e.driver import SimPage
from playwright.sync_api import expect

SHOPS = b"shop,staff,sales\nAll Sorts,2,30\nB,3,42\nC,5,61\nD,6,80\nTotal,16,213\nMean,9,9\n"


@pytest.mark.full
def test_a_row_is_taken_back_and_another_left_out(new_page, site):
    page = SimPage(new_page(), "training-process-animator").open(site)
    view = page.tool("data")
    view.locator("input[type=file]").set_input_files(
        {"name": "shops.csv", "mimeType": "text/csv", "buffer": SHOPS}
    )
    status, rows = view.get_by_role("status"), view.get_by_role("listitem")
    expect(status).to_contain_text("Row 6 was left out")
    expect(rows).to_contain_text(["Left out: Row 6, “Total,16,213”", "Used as data: Row 7"])
    expect(view.get_by_role("heading")).to_contain_text("5 rows")
    before = page.settle().readouts

    rows.nth(0).get_by_role("button", name="Take back").click()
    expect(status).to_contain_text("are used as data: 6, 7")
    expect(view.get_by_role("heading")).to_contain_text("6 rows")
    assert page.settle().readouts != before

    rows.nth(1).get_by_role("button", name="Leave out").click()
    expect(status).to_contain_text("Row 7 was left out")
    expect(view.get_by_role("heading")).to_contain_text("5 rows")

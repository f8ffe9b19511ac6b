"""From a row of the segments table to its leaf and its rows, in real Chromium."""

import pandas as pd
from playwright.sync_api import expect

import engine
from views import samples


def test_a_row_selects_its_leaf_in_a_folded_tree(visit, settle):
    sample = samples.find("credit_g")
    frame = engine.read_table(sample.data).frame
    tree = engine.fit(frame, sample.target, sample.settings)
    node = engine.segments(tree, frame).node[2]
    page = visit("/tree?sample=credit_g")
    leaf, table = page.locator(f'[data-node="{node}"]'), page.locator(".st-key-segments")
    page.get_by_role("slider", name="Depth shown").press("Home")
    expect(leaf).to_have_count(0)
    table.scroll_into_view_if_needed()
    settle(page)
    table.locator("[data-name=rule]").nth(2).click()
    expect(leaf).to_contain_class("selected")
    expect(leaf).to_be_in_viewport(ratio=0.95)
    settle(page)
    with page.expect_download() as started:
        page.get_by_role("button", name="Download these rows").click()
    rows = pd.read_csv(started.value.path())
    assert (rows["Row"] - 1).tolist() == frame.index[tree.apply(frame).node == node].tolist()


def test_the_keyboard_sorts_and_picks(visit, settle):
    page = visit("/tree?sample=credit_g")
    table = page.locator(".st-key-segments")
    heading = table.get_by_role("button", name="Rows", exact=True)
    for direction in ("descending", "ascending"):
        heading.press("Enter")
        expect(table.locator(f"[aria-sort={direction}]")).to_have_text("Rows")
        expect(heading).to_be_focused()
    sizes = [int(cell) for cell in table.locator("[data-name=rows]").all_inner_texts()]
    assert sizes == sorted(sizes) != sizes[::-1]
    largest = table.locator("tbody button").last
    table.locator("thead button").last.press("Tab")
    for key in ("End", "ArrowUp", "ArrowDown"):
        page.keyboard.press(key)
    expect(largest).to_be_focused()
    expect(table.locator("tbody button:not([tabindex='-1'])")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator(".st-key-rule")).to_contain_text(f"Segment {largest.inner_text()}")
    expect(table.locator("tbody tr").last).to_have_attribute("aria-current", "true")

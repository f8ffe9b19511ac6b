"""A tab that is reloaded, or stays open while its server or the layout process is killed."""

import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import Error, expect

STATE = "data-test-connection-state"


@pytest.fixture
def own(serve):
    """A server's address, and a function that kills it and starts another in its place."""
    with ExitStack() as running:
        address = running.enter_context(serve())

        def restart(meanwhile=lambda: None, **environment):
            running.close()
            meanwhile()
            running.enter_context(serve(port=urlsplit(address).port, **environment))

        yield address, restart


@pytest.fixture
def go_to(settle):
    def turn(page, title):
        page.get_by_test_id("stTopNavLink").filter(has_text=title).filter(visible=True).click()
        expect(page).to_have_title(f"{title} · Splitscope")
        settle(page)

    return turn


def reconnected(page, settle, restart):
    """Restart, and wait for the new server to finish a page that the tab asked for by itself."""
    with page.expect_websocket():
        restart()
    settle(page)


def limit_depth(page, settle, depth):
    page.get_by_role("spinbutton", name="Depth limit").fill(str(depth))
    page.keyboard.press("Enter")
    settle(page)


def upload(page, name, data):
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    page.locator("input[type=file]").first.set_input_files(file)


def large(seed):
    rows = np.random.default_rng(seed).random((7_000, 2))
    return ("salary,age,y\n" + "".join(f"{a},{b},{'ab'[int(a > b)]}\n" for a, b in rows)).encode()


def reloaded(page, settle):
    """Reload, and return whether the browser asked first."""
    asked = []

    def accept(dialog):
        asked.append(dialog.type)
        dialog.accept()

    page.on("dialog", accept)
    with page.expect_websocket():
        page.reload()
    settle(page)
    page.remove_listener("dialog", accept)
    return asked == ["beforeunload"]


def test_a_reload_keeps_a_large_upload_and_asks_until_it_is_saved(visit, settle, go_to):
    page = visit("/tree?sample=iris")
    go_to(page, "Data")
    assert not reloaded(page, settle)
    expect(page.get_by_role("heading", name="Iris")).to_be_visible()
    upload(page, "pay.csv", large(0))
    expect(page.get_by_text("7,000 rows").first).to_be_visible()
    settle(page)
    page.go_back()
    expect(page).to_have_title("Tree · Splitscope")
    settle(page)
    expect(page.locator('[data-node="0"]')).to_contain_text(re.compile("salary|age"))

    go_to(page, "Steps")
    page.locator("[data-action=next]").click()
    settle(page)
    assert reloaded(page, settle)
    expect(page.locator(".viewer")).to_have_attribute("data-step", "2")
    expect(page.get_by_text("pay.csv")).to_be_visible()

    go_to(page, "Share")
    with page.expect_download():
        page.get_by_role("button", name="Save the project").click()
    settle(page)
    assert not reloaded(page, settle)


def test_a_tab_that_was_left_long_ago_gives_nothing_back(visit, settle):
    page = visit("/")
    upload(page, "pay.csv", b"x,y\n1,a\n2,b\n")
    expect(page.get_by_role("heading", name="pay.csv")).to_be_visible()
    settle(page)
    page.add_init_script("{ const now = Date.now; Date.now = () => now() + 121_000; }")
    reloaded(page, settle)
    expect(page.get_by_text("its work was not kept")).to_be_visible()
    expect(page.get_by_role("heading", name="Weather")).to_be_visible()
    expect(page.get_by_text("pay.csv")).to_have_count(0)


def test_a_reopened_tab_gives_nothing_back(visit, settle):
    """A browser reopens a tab by going back to its address, with the storage that it had."""
    page = visit("/")
    upload(page, "pay.csv", b"x,y\n1,a\n2,b\n")
    expect(page.get_by_role("heading", name="pay.csv")).to_be_visible()
    settle(page)
    page.evaluate("dispatchEvent(new Event('pagehide'))")  # all that a closing tab is told
    assert page.evaluate("Object.values(sessionStorage)") == ['{"unsaved":true}']

    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{page.url}_stcore/health")
    with page.expect_websocket():
        page.go_back()
    settle(page)
    expect(page.get_by_text("its work was not kept")).to_be_visible()
    expect(page.get_by_role("heading", name="Weather")).to_be_visible()
    assert page.evaluate("Object.values(sessionStorage)") == ['{"unsaved":false}']


def test_settings_a_forced_split_and_the_step_come_back(own, visit, settle, go_to):
    address, restart = own
    page = visit(f"{address}/criterion?sample=lenses")
    limit_depth(page, settle, 2)
    go_to(page, "Steps")
    panel, viewer = page.locator(".st-key-panel-steps"), page.locator(".viewer")
    panel.get_by_role("tab", name="What if").click()
    panel.get_by_test_id("stButtonGroup").get_by_text("age", exact=True).click()
    page.get_by_role("button", name="Regrow the tree").click()
    expect(panel).to_contain_text("chosen by hand")
    settle(page)
    for _step in range(2):
        page.locator("[data-action=next]").click()
    settle(page)
    expect(viewer).to_have_attribute("data-step", "3")
    before = panel.get_by_test_id("stMarkdown").first.inner_text()

    reconnected(page, settle, restart)
    expect(viewer).to_have_attribute("data-step", "3")
    expect(page.locator('[data-node="0"]')).to_contain_text("age")
    assert panel.get_by_test_id("stMarkdown").first.inner_text() == before
    page.locator("[data-action=first]").click()
    expect(panel).to_contain_text("was chosen by hand")
    go_to(page, "Criterion")
    expect(page.get_by_role("spinbutton", name="Depth limit")).to_have_value("2")


def test_a_typed_table_comes_back_and_never_enters_the_address(own, visit, settle):
    address, restart = own
    page = visit(address)
    page.get_by_role("button", name="Type a table").click()
    root = page.locator('[data-node="0"]')
    expect(root).to_contain_text("wind")

    def rename(to):
        settle(page)
        page.get_by_test_id("stDataFrame").first.click(position={"x": 160, "y": 48})
        settle(page)
        page.keyboard.press("Enter")
        page.locator("#portal textarea").fill(to)
        settle(page)
        page.keyboard.press("Enter")
        expect(root).to_contain_text(to)

    rename("breeze")
    page.get_by_role("radio", name="中文").click()
    expect(page).to_have_title("数据 · Splitscope")
    settle(page)
    expect(root).to_contain_text("breeze")
    reconnected(page, settle, restart)
    expect(page).to_have_title("数据 · Splitscope")
    expect(root).to_contain_text("breeze")
    rename("gale")

    def reload_in_vain():
        expect(page.get_by_test_id("stApp")).not_to_have_attribute(STATE, "CONNECTED")
        page.once("dialog", lambda dialog: dialog.accept())
        with pytest.raises(Error, match="CONNECTION_REFUSED"):
            page.reload()

    restart(reload_in_vain)
    page.reload()
    expect(root).to_contain_text("gale")
    assert not urlsplit(page.url).query


def test_a_large_upload_is_asked_for_and_gets_its_settings_back(own, visit, settle, go_to):
    address, restart = own
    page = visit(address)
    upload(page, "<b>pay.csv", large(0))
    expect(page.get_by_text("7,000 rows").first).to_be_visible()
    go_to(page, "Criterion")
    limit_depth(page, settle, 2)
    expect(page.get_by_text("These are your settings")).to_be_visible()
    settle(page)

    asking = page.get_by_role("heading", name="Upload “<b>pay.csv” again")
    for _time in range(2):
        reconnected(page, settle, restart)
        expect(asking).to_be_visible()
    go_to(page, "Tree")
    expect(asking).to_be_visible()
    expect(page.locator("[data-node]")).to_have_count(0)
    upload(page, "<b>pay.csv", large(1))
    expect(page.get_by_text("contents differ")).to_be_visible()
    settle(page)
    upload(page, "renamed.csv", large(0))
    expect(page.locator("[data-node]")).to_have_count(7)
    settle(page)
    expect(page.get_by_text("<b>pay.csv")).to_be_visible()

    reconnected(page, settle, restart)
    page.get_by_role("button", name="Start again without it").click()
    expect(page.locator('[data-node="0"]')).to_contain_text("outlook")


def test_a_reload_keeps_the_options_of_sql_and_of_a_pack(visit, settle, go_to):
    page = visit("/share?sample=iris")
    sql, name = page.get_by_role("tab", name="SQL"), page.get_by_role("textbox", name="Table name")
    sql.click()
    name.fill("flowers")
    page.get_by_role("combobox", name="Columns to keep").click()
    page.keyboard.type("only_there")
    page.get_by_role("option").filter(has_text="only_there").click()
    page.keyboard.press("Escape")
    expect(page.locator("code").filter(has_text="only_there")).to_contain_text("flowers")
    go_to(page, "Lessons")
    box = page.get_by_text("Homework for a class")
    number = page.get_by_role("spinbutton", name="Pack number")
    box.click()
    drawn = number.input_value()
    page.reload()
    box.click()
    expect(number).to_have_value(drawn)
    go_to(page, "Share")
    sql.click()
    expect(name).to_have_value("flowers")
    expect(page.locator("code").filter(has_text="only_there")).to_contain_text("flowers")

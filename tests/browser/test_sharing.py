"""Copying and downloading on a slow network: just after typing, and beside other visitors."""

from pathlib import Path

from playwright.sync_api import expect

# Every message to the server leaves late, and in order.
SLOW = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 300) };
}"""
# The browser asks for a file only when `fetchFile` is called.
LATE = """() => {
  const click = HTMLAnchorElement.prototype.click;
  HTMLAnchorElement.prototype.click = function () { window.fetchFile = () => click.call(this) };
}"""


def test_copy_and_download_give_what_was_just_typed(visit, settle):
    page = visit("/steps?sample=weather", permissions=["clipboard-read", "clipboard-write"])
    page.get_by_test_id("stTopNavLink").filter(has_text="Share").click()
    page.get_by_role("tab", name="SQL").click()
    settle(page)
    page.evaluate(SLOW)

    link = page.get_by_test_id("stCode").first
    page.get_by_label("At step").fill("7")
    link.hover()
    link.get_by_role("button").click()
    expect(link.get_by_role("button", name="Copied")).to_be_attached()
    assert page.evaluate("navigator.clipboard.readText()").endswith("?sample=weather&step=7")

    page.get_by_label("Table name").fill("customers")
    with page.expect_download() as download:
        page.get_by_role("tabpanel").get_by_test_id("stDownloadButton").locator("button").dblclick()
    assert "customers" in Path(download.value.path()).read_text()

    page.get_by_text("Include the table's rows").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a web page").click()
    assert '<details id="rows">' in Path(download.value.path()).read_text()


def test_a_download_arrives_while_others_use_the_server(visit, settle):
    page, other = visit("/share?sample=weather"), visit("/steps?sample=weather")
    page.evaluate(LATE)
    page.get_by_role("button", name="Save the project").click()
    page.wait_for_function("'fetchFile' in window")
    for _ in range(3):
        other.locator("[data-action=next]").click()
        settle(other)
    with page.expect_download() as download:
        page.evaluate("fetchFile()")
    assert download.value.failure() is None
    assert download.value.suggested_filename == "weather.splitscope"

"""Shaky splits in the picture and in its download."""

from playwright.sync_api import expect


def test_shaky_splits_are_marked_while_the_switch_is_on(visit, settle):
    page = visit("/tree?sample=weather")
    page.get_by_role("tab", name="More").click()
    page.get_by_role("button", name="How firm is it?").click()
    expect(page.locator(".node", has_text="≈")).to_contain_text(["outlook", "humidity"])
    settle(page)
    with page.expect_download() as download:
        page.locator("[data-action=svg]").click()
    picture = download.value.path().read_text("utf-8")
    assert (picture.count("≈"), picture.count("≈ shaky split")) == (3, 1)

    page.reload()
    expect(page.locator(".legend")).to_contain_text("shaky split")
    page.locator(".st-key-firmness").get_by_text("How firm is it?").click()
    expect(page.locator(".viewer")).not_to_contain_text("≈")

"""The viewer in real Chromium, on a page of its own."""

import json
from itertools import combinations
from pathlib import Path
from urllib.parse import urlencode
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from engine.render.picture import assets, scenes
from tests.browser.servers import serving
from tests.browser.waiting import until
from tests.viewer.trees import HOSTILE, named

STAGE = Path(__file__).parents[1] / "viewer" / "stage.py"
PLACES = "nodes => nodes.map(node => node.getAttribute('transform'))"
BOXES = "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
AT_REST = "element => Promise.allSettled(element.getAnimations().map(each => each.finished))"


@pytest.fixture(scope="module")
def stage(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("stage") / "log", STAGE) as address:
        yield address


@pytest.fixture
def show(stage, visit):
    def open_viewer(tree, use="browse", context=None, **options):
        query = urlencode({"tree": tree, "use": use, "options": json.dumps(options)}, doseq=True)
        page = visit(f"{stage}/?{query}", **context or {})
        page.locator("[data-node]:visible").first.wait_for()
        return page

    return open_viewer


def node(page, id):
    return page.locator(f'[data-node="{id}"]')


def press(page, action):
    page.locator(f"[data-action={action}]").click()


def heard(page, text):
    expect(page.get_by_test_id("stText").filter(has_text=text)).to_be_visible()


def in_view(page, selector):
    expect(page.locator(selector)).to_be_in_viewport(ratio=0.95)


def widens(page, width):
    root, measure = node(page, 0), "root => root.getBoundingClientRect().width"
    until(lambda: root.evaluate(measure) > width, f"The root is under {width} px.")


def saved(page, form):
    with page.expect_download() as download:
        press(page, form)
    return download.value.path()


def texts_in(path):
    return {"".join(text.itertext()) for text in ElementTree.parse(path).iterfind(".//{*}text")}


def assert_apart(boxes):
    for a, b in combinations(boxes, 2):
        apart = max(a["left"] - b["right"], b["left"] - a["right"])
        assert max(apart, a["top"] - b["bottom"], b["top"] - a["bottom"]) > -0.1


def test_growth_reveals_nodes_without_moving_them(show):
    page = show("weather", "growth")
    places = page.locator("[data-node]").evaluate_all(PLACES)
    expect(page.locator("[data-node]:visible")).to_have_count(4)
    expect(page.locator(".unknown:visible")).to_have_count(3)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".node.active .title")).to_have_text("humidity")
    heard(page, "step=2")
    press(page, "last")
    heard(page, "step=8")
    expect(page.locator("[data-node]:visible")).to_have_count(8)
    expect(page.locator(".unknown:visible")).to_have_count(0)
    assert page.locator("[data-node]").evaluate_all(PLACES) == places
    page.get_by_role("button", name="Go to step 5").click()
    expect(page.locator(".viewer")).to_have_attribute("data-step", "5")


def test_growth_turns_sideways_sooner_than_fold(show):
    page = show("iris", "growth", context={"viewport": {"width": 900, "height": 768}}, height=500)
    expect(page.locator("[data-action=sideways]")).to_have_attribute("aria-pressed", "true")
    press(page, "last")
    expect(page.locator("[data-node]:visible")).to_have_count(named("iris").n_nodes)
    assert_apart(page.locator(".stage :is(.card, .answer rect)").evaluate_all(BOXES))


def test_homework_offers_other_forms_only_once_it_has_turned(show):
    page = show("weather")
    expect(page.locator(".footer button:visible")).to_have_count(5)  # three to zoom, two to save
    page = show("weather", height=250)  # too low for it to stand upright
    page.locator(".footer [aria-pressed=true]").click()
    expect(page.locator(".footer [aria-pressed=false]:visible")).to_have_count(2)


def test_a_frame_grows_to_keep_homework_upright(show):
    page = show("weather", height=250, whole=True)
    expect(page.locator("[data-node]:visible")).to_have_count(8)
    expect(page.locator(".footer [aria-pressed=false]")).to_have_count(2)


def test_play_runs_from_the_start_step_to_the_end(show):
    page = show("weather", "growth", start=6, order="level")
    heard(page, f"step=6, node={named('weather').order('level')[5]}")
    press(page, "play")
    heard(page, "step=8")
    expect(page.locator("[data-action=play]")).to_have_text("Play")


def test_practice_keeps_the_answer_back_until_it_is_revealed(show):
    page = show("weather", "growth", hide_answer=True)
    expect(page.locator("[data-node]:visible")).to_have_count(1)
    expect(node(page, 0).locator(".title")).to_be_hidden()
    expect(page.locator(".outline li")).to_have_text(["not decided yet; 14 rows; 5 “no”, 9 “yes”"])
    page.get_by_text("Reveal").click()
    expect(node(page, 0).locator(".title")).to_be_visible()


@pytest.mark.parametrize("name", ["deep", "wide"])
def test_the_view_follows_a_replay_across_sheets(show, name):
    order = named(name).order()
    page = show(name, "growth", start=scenes.BLOCK - 1)
    for _ in range(4):
        page.keyboard.press("ArrowRight")
    in_view(page, f'.active[data-node="{order[scenes.BLOCK + 2]}"]')
    press(page, "last")
    in_view(page, f'.active[data-node="{order[-1]}"]')


def test_pruning_marks_the_subtree_and_fades_what_is_cut(show):
    tree = named("pruned")
    page = show("pruned", "pruning")
    first = tree.pruning.steps[0]
    expect(page.locator(".node.active")).to_have_attribute("data-node", str(first.node))
    expect(page.locator(".node.leaf.questioned")).to_have_count(first.leaves)
    press(page, "last")
    expect(page.locator("[data-node]:not(.cut)")).to_have_count(tree.n_nodes)
    expect(page.locator("[data-node]:not(.cut) .tint:visible")).to_have_count(tree.n_leaves)


def test_select_fold_and_depth_by_mouse_and_keyboard(show):
    page, nodes = show("weather"), "[data-node]"
    node(page, 1).click()
    heard(page, "weather: 1")
    node(page, 1).locator(".fold").click()
    expect(page.locator(nodes)).to_have_count(6)
    expect(node(page, 1).locator(".unfold")).to_have_text("+ 2 leaves")
    page.keyboard.press("Enter")
    expect(page.locator(nodes)).to_have_count(8)
    page.keyboard.press("ArrowRight")
    heard(page, "weather: 2")
    page.get_by_label("Depth shown").press("Home")
    expect(page.locator(nodes)).to_have_count(4)


def test_signposts_lead_along_a_wide_node_and_up_a_deep_tree(show):
    page = show("wide")
    page.get_by_text("988 more branches").first.click()
    in_view(page, '.selected[data-node="13"]')
    page = show("deep", flagged=named("deep").order()[-1])
    in_view(page, ".node.flagged")
    press(page, "fit")
    page.locator(".node.sign").click()
    expect(page.locator(".node.sign")).to_contain_text("2,920 levels above")


def test_a_download_holds_what_was_folded_to_fit_but_not_what_was_folded_by_hand(show):
    def drawn():
        return len(ElementTree.parse(saved(page, "svg")).findall(".//*[@data-node]"))

    page, tree = show("credit"), named("credit")
    assert page.locator("[data-node]").count() < 50
    assert drawn() == tree.n_nodes
    node(page, 0).locator(".fold").click()
    assert drawn() == 1


def test_no_cards_or_answers_overlap_in_any_form(show):
    page = show("credit")
    page.get_by_label("Depth shown").fill("6")
    for turn in ("list", "sideways", "sideways"):
        press(page, turn)
        boxes = page.locator(".stage :is(.card, .answer rect)").evaluate_all(BOXES)
        assert len(boxes) > 100
        assert_apart(boxes)


def test_pan_zoom_and_fit(show):
    page = show("weather")
    root, before = node(page, 0), node(page, 0).bounding_box()
    node(page, 2).hover()
    page.mouse.down()
    page.mouse.move(300, 400, steps=3)
    page.mouse.up()
    assert root.bounding_box()["x"] < before["x"] - 100
    expect(page.locator(".node.selected")).to_have_attribute("data-node", "0")
    page.mouse.wheel(0, -200)
    widens(page, 1.2 * before["width"])
    press(page, "fit")
    page.locator(".gliding").evaluate(AT_REST)
    assert root.bounding_box()["x"] == pytest.approx(before["x"], abs=1)


def test_pinch_on_a_phone(show):
    page = show("weather", context={"viewport": {"width": 390, "height": 760}, "has_touch": True})
    before = node(page, 0).bounding_box()["width"]
    touch = page.context.new_cdp_session(page)
    for kind, gap in [("touchStart", 30), ("touchMove", 45), ("touchMove", 70)]:
        points = [{"x": 195 + side * gap, "y": 250} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    widens(page, 1.5 * before)


def test_type_follows_the_root_font_size(show):
    page = show("raised", "pruning")  # too large to fit, so it is drawn at the least size
    before = node(page, 0).bounding_box()["width"]
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    widens(page, 1.4 * before)


def test_two_viewers_keep_to_themselves(show):
    page = show(["weather", "forced"], flagged=0)
    node(page, 1).last.click()
    heard(page, "forced: 1")
    heard(page, "weather: 0")
    expect(page.locator(".tag")).to_have_text(["⚑", "⚑ ✎"])


def test_a_rows_paths_are_lit_with_their_weights(show):
    page = show("weather", lit=[[2, 0.25], [4, 0.75]])
    expect(page.locator(".node.lit")).to_have_count(4)
    expect(page.locator(".weight")).to_have_text(["75.0%", "25.0%"])


def test_hostile_text_stays_text_on_screen_and_in_the_download(show):
    page = show("hostile")
    expect(page.locator(".legend span")).to_have_text(HOSTILE[::-1])
    expect(page.locator(".legend b")).to_have_text("<i>$a$</i>")
    expect(page.locator(".outline li")).to_contain_text([f"R&D <5 = {x};" for x in HOSTILE])
    expect(page.locator(".viewer :is(img, i, a, script)")).to_have_count(0)
    assert {"R&D <5", *HOSTILE[:-1]} <= texts_in(saved(page, "svg"))


def test_downloads_are_light_and_keep_chinese_even_from_a_dark_page(show):
    page = show("melons", context={"color_scheme": "dark"})
    path = saved(page, "svg")
    assert {"纹理", "清晰", "好瓜", "no rows"} <= texts_in(path)
    assert "−" not in texts_in(path)
    fills = {text.get("fill") for text in ElementTree.parse(path).iterfind(".//{*}text")}
    assert fills == {None, "rgb(31, 36, 48)", "rgb(75, 81, 96)"}
    image = Image.open(saved(page, "png")).convert("RGB")
    assert image.getpixel((2, 2)) == (255, 255, 255)
    assert (0, 0x72, 0xB2) in {colour for _, colour in image.getcolors(1 << 20)}


def test_the_viewer_runs_in_a_plain_file(browser, tmp_path):
    scene = json.dumps(scenes.Replay(named("weather"), "depth").scene(range(1, 9)))
    script = f"{assets.script()}\nnew Viewer(document.body).show({scene});"
    file = tmp_path / "tree.html"
    markup = f"<meta charset=utf-8><style>{assets.style()}</style><body><script>{script}</script>"
    file.write_text(markup, "utf-8")
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(file.as_uri())
        press(page, "last")
        expect(page.locator("[data-node]:visible")).to_have_count(8)


def test_the_tree_page_gives_a_clicked_nodes_rule(visit):
    page = visit("/tree?sample=weather")
    node(page, 4).click()
    rule = "If outlook = sunny AND humidity = high, then play = no"
    expect(page.locator(".st-key-rule")).to_have_text(rule)
    expect(page.get_by_role("heading", name="Which columns matter")).to_be_visible()


def test_hostile_text_stays_text_on_the_tree_page(serve, visit, tmp_path):
    file = tmp_path / "hostile.csv"
    file.write_text("<b>x</b>,$a$\n" + "![x](y),<i>p</i>\n*z*,[q](r)\n" * 5)
    with serve(SPLITSCOPE_OPEN=str(file)) as address:
        page = visit(f"{address}/tree")
        node(page, 1).click()
        rule = "If <b>x</b> = ![x](y), then $a$ = <i>p</i>"
        expect(page.locator(".st-key-rule")).to_have_text(rule)
        expect(page.get_by_test_id("stMain").locator("img, i, a[href=r]")).to_have_count(0)
        expect(page.get_by_test_id("stVegaLiteChart").last).to_contain_text("<b>x</b>")

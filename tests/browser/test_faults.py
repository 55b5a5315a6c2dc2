"""What can go wrong around the calculation."""

import re

import pytest
from playwright.sync_api import expect

from kappa_core import limits
from tests.samples import INPUTS


@pytest.mark.parametrize(
    ("asset", "reply"),
    [
        ("wasm", {"status": 404}),
        ("wasm", {"body": "<html>Not found</html>"}),
        ("core", {"body": "cut off"}),
        ("glue", {"body": ""}),
    ],
)
def test_a_missing_or_damaged_asset_is_named_as_the_cause(visit, site, asset, reply):
    def spoil(page):
        page.route(f"**/{asset}-*", lambda route: route.fulfill(**reply), times=1)

    app = visit(site, prepare=spoil, faults_expected=True)
    expect(app["[data-failure=asset]"]).to_be_visible()
    expect(app["#activity"]).to_be_hidden()
    app.button("Try again").click()
    app.enter("20,8\n7,15", "0.394")


def test_a_browser_without_webassembly_is_told_so(visit, site):
    app = visit(site, prepare=lambda page: page.add_init_script("delete window.WebAssembly"))
    expect(app["[data-failure=browser]"]).to_be_visible()


def test_a_worker_that_dies_is_restarted_and_the_input_survives(visit, address):
    app = visit(address, faults_expected=True).ready()
    (worker,) = app.page.workers
    worker.evaluate(
        "() => { self.postMessage = () => { throw new RangeError('Out of memory'); }; }"
    )
    app["#file"].set_input_files(INPUTS / "long_two_raters.csv")
    expect(app["[data-failure=crash]"]).to_be_visible()
    app.button("Try again").click()
    app.shows("0.318")


def test_a_worker_that_ends_without_a_word_is_restarted(app):
    (worker,) = app.page.workers
    worker.evaluate("() => { setTimeout(close); }")
    app.enter("20,8\n7,15")
    expect(app["[data-toast=restarted]"]).to_be_visible()
    app.shows("0.394")


def test_files_that_cannot_be_read_get_a_message(app, tmp_path):
    workbook = (INPUTS / "workbook_sheet_per_rater.xlsx").read_bytes()
    for name, content, words in [
        ("cut.xlsx", workbook[:3000], "damaged"),
        ("empty.csv", b"", "no data"),
        ("scan.pdf", b"%PDF-1.7\n\x00\x01", "PDF"),
        ("noise.bin", bytes(range(256)) * 20, "cannot be read"),
    ]:
        (tmp_path / name).write_bytes(content)
        app["#file"].set_input_files(tmp_path / name)
        expect(app.hook("error")).to_contain_text(words)
    with (tmp_path / "huge.csv").open("wb") as huge:
        huge.truncate(limits.INPUT_BYTES + 1)
    app["#file"].set_input_files(tmp_path / "huge.csv")
    expect(app.hook("error")).to_contain_text("200 MB")
    app.enter("20,8\n7,15", "0.394")


def test_a_dropped_folder_gets_a_message(app, tmp_path):
    session = app.page.context.new_cdp_session(app.page)
    data = {"items": [], "files": [str(tmp_path)], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": step, "x": 300, "y": 200, "data": data})
    expect(app.hook("error")).to_contain_text("not a folder")


def test_a_blocked_clipboard_leaves_the_text_selected(app):
    app.page.evaluate("() => { document.execCommand = () => false; }")
    app.button("Copy paragraph").click()
    expect(app["[data-toast=blocked]"]).to_be_visible()
    assert (
        app.page.evaluate("String(getSelection())").strip() == app.hook("paragraph").text_content()
    )


def test_a_large_file_shows_progress_and_can_be_cancelled(app, tmp_path):
    large = tmp_path / "large.csv"
    rows = (f'"{n // 2}","coder {n % 2}","{"ab"[n % 3 % 2]}"\n' for n in range(1_500_000))
    large.write_text("item,annotator,label\n" + "".join(rows))
    app.enter("20,8\n7,15", "0.394")
    app["#file"].set_input_files(large)
    expect(app["#progress"]).to_have_attribute("value", re.compile(r"^0\.\d\d"))
    expect(app.hook("estimate")).to_be_hidden()
    app.button("Cancel").click()
    app.shows("0.394")


def test_cancelling_an_export_keeps_the_file_and_its_result(visit, site):
    app = visit(site).ready()
    app.page.route("**/extras-*", lambda route: None)  # the workbook library never arrives
    app["#file"].set_input_files(INPUTS / "long_two_raters.csv")
    app.shows("0.318")
    app.open("exports")
    app.button("Excel workbook").click()
    expect(app.button("Cancel")).to_be_in_viewport()
    app.button("Cancel").click()
    app.open("exports")
    assert b"0.318" in app.download(app.button("Markdown"))


def test_a_download_that_needs_the_lost_connection_says_so_in_view(visit, site):
    app = visit(site, faults_expected=True).ready()
    app.page.context.set_offline(True)
    app.open("exports")
    app.button("Excel workbook").click()
    expect(app["[data-toast=offline]"]).to_be_in_viewport()
    assert b"0.700" in app.download(app.button("Markdown"))
    assert app["[data-toast=offline]"].is_hidden()
    app.page.context.set_offline(False)
    assert app.download(app.button("Excel workbook")).startswith(b"PK")
    expect(app["#failure"]).to_be_hidden()


def test_a_cancelled_file_leaves_the_open_one(visit, site):
    app = visit(site).ready()
    app.page.route("**/extras-*", lambda route: None)
    app["#file"].set_input_files(INPUTS / "long_two_raters.csv")
    app.shows("0.318")
    app["#file"].set_input_files(INPUTS / "workbook_sheet_per_rater.xlsx")
    app.button("Cancel").click()
    app.shows("0.318")
    expect(app["#file-names"]).to_contain_text("long_two_raters.csv")

"""What the page explains, copies and exports."""

import json
import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

import kappa_core
from tests.samples import AWKWARD_LABELS, INPUTS, TWENTY_UNITS, awkward_table

SECTIONS = ("disagreement", "working", "coefficients", "exports")


def test_a_cell_of_the_heat_map_lists_its_units_by_keyboard(app):
    app.enter(TWENTY_UNITS, "0.699")
    app["#cell-0-0"].focus()
    app.page.keyboard.press("ArrowRight")
    app.page.keyboard.press("Enter")
    rows = app.hook("cell-units").locator("tbody tr")
    expect(rows).to_have_text([re.compile(f"^{n}abanswer number {n}") for n in (17, 18)])
    app.open("disagreement")
    assert app.download(app.button("Sheet of disagreements (CSV)")).count(b"answer number") == 4


def test_the_pictures_download_as_svg(app):
    app["#examples"].select_option("panel")
    app.open("raters", "exports")
    buttons = [*app["figure button"].all(), app.button("Picture of the scale")]
    pictures = [ElementTree.fromstring(app.download(button)) for button in buttons]
    words = [" ".join(picture.itertext()) for picture in pictures]
    assert [picture.tag for picture in pictures] == ["{http://www.w3.org/2000/svg}svg"] * 3
    assert ["reject" in words[0], "rater C" in words[1], "substantial" in words[2]] == [True] * 3


def test_the_working_has_the_users_numbers(app):
    app.open("working")
    expect(app["#working"]).to_contain_text("po = (40 + 45) ÷ 100 = 0.85")
    expect(app["#working"]).to_contain_text("(50 × 45 + 50 × 55)")


def test_the_paragraph_tables_and_snippet_copy(app):
    app.button("Copy paragraph").click()
    assert app.clipboard() == app.hook("paragraph").text_content()
    app.button("Copy with references").click()
    assert "Biometrics" in app.clipboard()
    app.open("fold-agreement")
    app.button("Copy table").click()
    assert "<td>40</td>" in app.clipboard("text/html")
    assert "1\t40\t10\t50" in app.clipboard()
    app.button("Copy").click()
    assert app.clipboard() == app.hook("embed-code").input_value()


def test_the_page_and_the_command_give_the_same_report(app, capsys):
    path = INPUTS / "gaps_several_spellings.csv"
    app["#file"].set_input_files(path)
    app.shows("0.494")
    app.open("options", "exports")
    app["#option-confidence"].select_option("0.9")
    report = kappa_core.analyze(path, confidence=0.9)
    for title, name in [("Plain text", "text"), ("HTML report", "html"), ("Markdown", "markdown")]:
        assert app.download(app.button(title)).decode() == report.export(name)

    def rounded(text):
        return json.loads(text, parse_float=lambda number: round(float(number), 10))

    assert rounded(app.download(app.button("JSON"))) == rounded(report.export("json"))
    assert app.download(app.button("Excel workbook")).startswith(b"PK")
    exec(app.download(app.button("Python script")), {})
    assert capsys.readouterr().out.strip() == str(report).strip()


def test_labels_stay_text(app):
    app.enter(awkward_table(), "0.750")
    app.open("many-columns", "rows-and-cells", "options", *SECTIONS)
    assert set(AWKWARD_LABELS) <= set(app["#table svg text"].all_text_contents())
    assert set(AWKWARD_LABELS) <= set(app["#disagreement td"].all_text_contents())
    expect(app["[data-region] :is(b, i)"]).to_have_count(0)


def test_printing_opens_the_report_and_drops_the_controls(app):
    app.page.evaluate("() => { window.print = () => { document.title = 'printed'; }; }")
    app.open("exports")
    app.button("Print").click()
    expect(app.page).to_have_title("printed")
    app.page.emulate_media(media="print")
    expect(app["#working math"].first).to_be_visible()
    expect(app[":is(button, select, textarea):not(.action *):visible"]).to_have_count(0)


def test_the_planner_works_with_data_and_without(app):
    app.open("plan")
    app["#option-plan_width"].fill("0.1")
    # The variance is about 0.51 a unit, and 0.51 × (2 × 1.96 ÷ 0.1)² is 784.
    expect(app.hook("plan")).to_contain_text(re.compile(r"About 7[78]\d units"))
    app.enter("")
    app["#option-plan_kappa"].fill("0,7")
    app["#option-plan_lower"].fill("0.8")
    expect(app.hook("plan")).to_contain_text("No number of units")


def test_the_guide_loads_its_examples_with_the_numbers_that_it_states(app):
    app["#help"].click()
    guide = app["#guide article:visible"]
    guide.locator("[data-example=grades]").click()
    expect(app["#output h2"]).to_contain_text("quadratic")
    expect(guide).to_contain_text(f"to {app.hook('estimate').text_content()}.")


def test_the_guide_and_the_example_read_without_scripts(visit, address):
    app = visit(address, java_script_enabled=False)
    app.shows("0.700")
    app.open("guide")
    expect(app["#guide"]).to_contain_text("0.535")


@pytest.mark.parametrize(("locale", "code"), [("pt", "pt-BR"), ("pt-PT", "pt-PT"), ("fr", "en")])
def test_the_page_follows_the_browsers_language(visit, site, locale, code):
    expect(visit(site, locale=locale)["html"]).to_have_attribute("lang", code)


def test_the_language_switch_keeps_the_data(app):
    app.enter("20,8\n7,15", "0.394")
    english = app["#intro"].text_content()
    for code in ("pt-BR", "pt-PT", "it", "id"):
        app["#language"].select_option(code)
        paragraph = kappa_core.analyze("20,8\n7,15", lang=code).results[0].paragraph
        expect(app.hook("paragraph")).to_have_text(paragraph)
        app.shows("0,394")
        expect(app["#intro"]).not_to_have_text(english)
        expect(app["#guide article:not([hidden])"]).to_have_attribute("lang", code)

"""The page, as a user handles it."""

from pathlib import Path

from playwright.sync_api import expect


class Calculator:
    def __init__(self, page, frame=None):
        self.page = page
        self.root = frame or page

    def __getitem__(self, selector):
        return self.root.locator(selector)

    def hook(self, name):
        return self.root.get_by_test_id(name)

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True).first

    def column(self, name):
        """The menu of this column's role."""
        return self.hook("table").get_by_role("combobox", name=name, exact=True)

    def ready(self):
        expect(self["#embed-code"]).not_to_have_value("")
        expect(self["#activity"]).to_be_hidden()
        return self

    def enter(self, text, estimate=None):
        self["#data"].fill(text)
        if estimate:
            self.shows(estimate)

    def shows(self, estimate):
        expect(self.hook("estimate")).to_have_text(estimate)

    def open(self, *panels):
        for name in panels:
            if self[f"#{name}"].get_attribute("open") is None:
                self[f"#{name} > summary"].click()
            expect(self[f"#{name} > :not(summary) > *:visible"].first).to_be_visible()

    def download(self, control):
        with self.page.expect_download() as waiting:
            control.click()
        return Path(waiting.value.path()).read_bytes()

    def clipboard(self, kind="text/plain"):
        read = """async kind => {
            const [item] = await navigator.clipboard.read();
            return (await item.getType(kind)).text();
        }"""
        return self.page.evaluate(read, kind)

    def scrolls_sideways(self):
        return self["html"].evaluate("root => root.scrollWidth > root.clientWidth")

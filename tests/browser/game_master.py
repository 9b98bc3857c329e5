from playwright.sync_api import expect


class GameMaster:
    def __init__(self, page):
        self.page, self.sheet = page, page.get_by_role("dialog")

    def open(self, name):
        button = self.page.get_by_role("button", name=name, exact=True)
        button.wait_for()
        self.page.wait_for_load_state()  # A new page shows its buttons before its scripts have run.
        button.tap()

    def choose(self, question, answer):
        self.sheet.get_by_role("group", name=question).get_by_role("radio", name=answer).tap()

    def roll(self, prompt, *faces):
        expect(self.sheet.get_by_text(prompt, exact=True)).to_be_visible()
        for face in faces:
            self.sheet.get_by_role("button", name=str(face), exact=True).tap()

    def confirm(self, label="Confirm"):
        self.sheet.get_by_role("button", name=label).tap()
        expect(self.sheet).to_be_hidden()
        expect(self.page.locator("#race")).to_have_attribute("aria-busy", "false")

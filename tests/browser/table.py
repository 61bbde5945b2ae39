"""A person at the table, whose touches are counted."""

from playwright.sync_api import expect


class Hand:
    def __init__(self, page):
        self.page = page
        self.touches = 0

    def tap(self, target):
        """A button by its name, or any locator."""
        if isinstance(target, str):
            target = self.page.get_by_role("button", name=target, exact=True)
        target.tap()
        self.touches += 1

    def type(self, digits):
        self.page.keyboard.type(digits)
        self.touches += len(digits)

    def winner(self, name):
        self.tap(self.page.get_by_role("radio", name=name))

    def begin_round(self, winner, *racks):
        self.winner(winner)
        for number, rack in enumerate(racks):
            if number:
                self.tap("Next")
            self.type(rack)

    def enter_round(self, winner, *racks):
        self.begin_round(winner, *racks)
        self.tap("Save")


def expect_totals(page, *totals, **options):
    expect(page.locator("#pad thead b")).to_have_text(list(totals), **options)


def waiting(page):
    return page.locator("#waiting li")

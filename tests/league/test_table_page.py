from django.urls import reverse

from tests.factories import EVENING, make_series, text_of


def table_text(browser, league, **query):
    return text_of(browser.get(reverse("table", args=[league.pk]), query))


def test_rule_book_evening_in_the_table(league, viewer):
    make_series(league, rounds=EVENING, finished=True)
    text = table_text(viewer, league)
    assert "1 Cy 4 2 50% 2.00× +45 +11.2 1 1" in text
    assert "4 Bob 4 0 0% 0.00× −54 −13.5 1 0" in text

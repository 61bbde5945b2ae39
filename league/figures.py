"""Numbers as the pages write them."""

from scoring import Rules


def figure(number: float | None, digits: int = 0) -> str:
    """With a true minus sign, and a dash where there is no number."""
    return "–" if number is None else f"{number:z.{digits}f}".replace("-", "−")


def points(number: int | None, rules: Rules) -> str:
    """Gains carry a plus only where there are losses to tell them from."""
    gain = rules.convention == "winner_gets_sum" and number is not None and number > 0
    return f"+{number}" if gain else figure(number)


def ordinal(place: int) -> str:
    teens = place % 100 in (11, 12, 13)
    return f"{place}{'th' if teens else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"

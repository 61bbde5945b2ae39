"""How a field of `Rules` is declared: its wording, and the values that it can take."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from scoring.errors import ScoringError

if TYPE_CHECKING:
    from scoring.examples import Example
    from scoring.rules import Rules

Stage = Literal["Set-up", "Opening", "Jokers", "Runs", "Timer", "Scoring", "Series", "House rules"]
Value = bool | int | str | None


@dataclass(frozen=True)
class Number:
    least: int
    most: int
    wording: str = "{}"
    # Values with words of their own. The number may be left out if `None` is among them.
    named: Mapping[Value, str] = field(default_factory=dict)

    @property
    def optional(self) -> bool:
        return None in self.named

    def clean(self, value: object) -> int | None:
        text = str(value).strip().lower()
        if self.optional and text in ("", "none"):
            return None
        if text.isdecimal() and len(text) < 10 and self.least <= int(text) <= self.most:
            return int(text)
        or_none = ", or leave it empty" if self.optional else ""
        raise ScoringError(f"use a whole number from {self.least} to {self.most}{or_none}")

    def words(self, value: Value) -> str:
        wording = self.wording.removesuffix("s") if value == 1 else self.wording
        return self.named.get(value) or wording.format(value)


@dataclass(frozen=True)
class Choice:
    options: Mapping[Value, str]

    def clean(self, value: object) -> Value:
        text = str(value).strip().lower()
        text = {"yes": "true", "no": "false"}.get(text, text)
        for option in self.options:
            if str(option).lower() == text:
                return option
        raise ScoringError(f"use one of {', '.join(map(str, self.options))}")

    def words(self, value: Value) -> str:
        return self.options[value]


@dataclass(frozen=True)
class Text:
    longest: int

    def clean(self, value: object) -> str:
        if isinstance(value, str):
            # Neither a page nor a spreadsheet can carry these.
            unwritable = r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
            lines = (re.sub(unwritable, " ", line).strip() for line in value.splitlines())
            text = "\n".join(filter(None, lines))
            if len(text) <= self.longest:
                return text
        raise ScoringError(f"use text of at most {self.longest} characters")

    def words(self, value: Value) -> str:
        return str(value) or "None"


@dataclass(frozen=True)
class Declaration:
    """All that the form, the card, the comparison and the export know of one rule."""

    stage: Stage
    label: str
    values: Number | Choice | Text
    hint: str = ""
    # The card's sentence, with `{value}` or `{words}` in it. An empty one is left off the card.
    says: str = ""
    says_for: Mapping[Value, str] = field(default_factory=dict)
    example: "Callable[[Rules], Example] | None" = None
    # False where other rules leave this one nothing to do.
    matters: "Callable[[Rules], bool]" = lambda rules: True

    def sentence(self, value: Value) -> str:
        return self.says_for.get(value, self.says).format(
            value=value, words=self.values.words(value)
        )


def rule(
    default: Value, stage: Stage, label: str, values: Number | Choice | Text, **wording: Any
) -> Any:
    declaration = Declaration(stage, label, values, **wording)
    return field(default=default, metadata={"declaration": declaration})

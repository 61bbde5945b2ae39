"""How a field of `Rules` is declared: its wording, and the values that it can take."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from scoring.errors import ScoringError

Stage = Literal["Set-up", "Opening", "Jokers", "Runs", "Timer", "Scoring", "Series", "House rules"]
Value = bool | int | str | None


@dataclass(frozen=True)
class Number:
    least: int
    most: int
    optional: bool = False

    def clean(self, value: object) -> int | None:
        text = str(value).strip().lower()
        if self.optional and text in ("", "none"):
            return None
        if text.isdecimal() and len(text) < 10 and self.least <= int(text) <= self.most:
            return int(text)
        raise ScoringError(f"use a whole number from {self.least} to {self.most}")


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


@dataclass(frozen=True)
class Text:
    longest: int

    def clean(self, value: object) -> str:
        if not isinstance(value, str) or len(value) > self.longest:
            raise ScoringError(f"use text of at most {self.longest} characters")
        return "\n".join(line.strip() for line in value.splitlines() if line.strip())


@dataclass(frozen=True)
class Declaration:
    stage: Stage
    label: str
    values: Number | Choice | Text


def rule(default: Value, stage: Stage, label: str, values: Number | Choice | Text) -> Any:
    return field(default=default, metadata={"declaration": Declaration(stage, label, values)})

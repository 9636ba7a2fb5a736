"""Checks of arguments, whose errors name the argument."""

import operator
import secrets
from typing import Any


def whole_number(name: str, value: Any, lowest: int, highest: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r:.50}.") from None
    if not lowest <= number <= highest:
        raise ValueError(f"{name} must be from {lowest} to {highest}, not {number}.")
    return number


def text_bytes(name: str, value: object) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be text, not {value!r:.50}.")
    return value.encode(errors="backslashreplace")


def seed_or_random(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(64)
    return whole_number("seed", seed, 0, 2**64 - 1)

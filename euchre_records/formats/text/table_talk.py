"""Bids and cards in the words that are said at the table, rewritten in the format's own."""

import re
from collections.abc import Mapping
from typing import Any

from euchre_records.engine.bidding import ALONE, ORDER, PASS
from euchre_records.engine.cards import SAME_COLOUR, SUITS
from euchre_records.formats.text.values import words_of
from euchre_records.records import notation

_NEXT = "next"
_SAID = {
    r"pass(?:es|ed)|turn(?:s|ed)? (?:it )?down": PASS,
    r"assist(?:s|ed)?|(?:order|pick)(?:s|ed)? (?:it )?up|order(?:s|ed)": ORDER,
    r"(?:and )?(?:go|goes|going|went) alone": ALONE,
    r"(?:call|name|make)(?:s|e?d)?(?: it)?": "",
}
_RANKS = {"nine": "9", "ten": "T", "jack": "J", "queen": "Q", "king": "K", "ace": "A", "eight": "8", "seven": "7"}
_CARD_IN_WORDS = re.compile(rf"(?i)\b({'|'.join(_RANKS)}|10|[6-9JQKA]) of ([shdc])(?:pade|eart|iamond|lub)s\b")
_BOWER = re.compile(r"(?i)(?<!\S)(right|left)(?: bower)?(?![^\s,])")


def bids(value: str, hand: Mapping[str, Any]) -> tuple[list[str], bool]:
    """The bids that follow those the hand has, and whether `alone` follows the last."""
    text = value.replace(";", ",").lower().rstrip(".")
    for said, meaning in _SAID.items():
        text = re.sub(rf"\b(?:{said})\b", meaning, text)
    words, turned = words_of(text), hand.get("upcard", "??")[1]
    alone = bool(words) and words[-1].strip("()!") == ALONE
    words = words[: len(words) - alone]
    if _NEXT in words and turned not in SUITS:
        raise ValueError("'next' needs an 'Upcard:' above it")
    made = notation.bids([SAME_COLOUR[turned] if word == _NEXT else word for word in words]).split()
    if alone and made[-1:] in ([], [PASS]):
        raise ValueError("'alone' must follow the bid that makes trump")
    return made, alone


def are_bids(value: str) -> bool:
    try:
        return bool(bids(value, {"upcard": "9s"})[0])
    except ValueError:
        return False


def cards(value: str, hand: Mapping[str, Any]) -> str:
    """
    >>> cards("Queen of hearts, left", {"trump": "h"})
    'Qh, Jd'
    """
    value = _CARD_IN_WORDS.sub(lambda said: _RANKS.get(said[1].lower(), said[1]) + said[2].lower(), value)
    call = hand.get("bids", "").rpartition(" ")[2]
    trump = hand.get("trump") or (hand.get("upcard", "??")[1] if call == ORDER else call)
    if trump not in SAME_COLOUR:
        return value
    return _BOWER.sub(lambda said: "J" + (trump if said[1].lower() == "right" else SAME_COLOUR[trump]), value)

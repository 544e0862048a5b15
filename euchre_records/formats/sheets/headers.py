"""What a column's header means."""

import re
import unicodedata
from functools import lru_cache

from euchre_records.formats.options import ReadOptions

HEADER_SEARCH = 50  # rows from the top

SEAT_COLUMNS = ("north", "east", "south", "west")
# In seat order, so that partners sit opposite.
TEAM_COLUMNS = ("team1_player1", "team2_player1", "team1_player2", "team2_player2")
COLUMN_NAMES = (
    *("date", "time", "event", "round", "table", "game", "target", "rules", "ended", "seating"),
    *SEAT_COLUMNS,
    *sorted(TEAM_COLUMNS),
    *("team1", "team2", "score1", "score2", "score", "winner"),
    *("hand", "dealer", "caller", "trump", "upcard", "alone", "tricks", "tricks1", "tricks2", "result"),
    *("player", "partner", "opponent1", "opponent2", "opponents", "total", "extra"),
)
NUMBERED_COLUMN = re.compile(r"(hand|mark)(\d{1,3})")

_SCORE = r"(?:final |total |game )?(?:scores?|points?|pts|totals?)"
_PERSON = r"(?:player|p|name|member|person)"
_TEAM = r"(?:team|pair|side|partnership|couple|t)"
# Each way of naming the two sides. A sheet's sides and scores must be named the same way to be matched up.
_SIDES = {
    "numbered": (rf"{_TEAM} (?:1|a)|first {_TEAM}", rf"{_TEAM} (?:2|b)|second {_TEAM}"),
    "compass": (r"ns|n s|north south", r"ew|e w|east west"),
    "home": (
        r"(?:us|we|our|my|home)(?: team)?",
        r"(?:them|they|their|away|visitors?|visiting|opp|opponents?(?: s)?|opposing)(?: team)?",
    ),
    "result": (
        rf"(?:winners?(?: s)?|winning|win|w)(?: {_TEAM})?",
        rf"(?:losers?(?: s)?|losing|lose|loss|l)(?: {_TEAM})?",
    ),
}
_NUMBER = r"(?: (?:no|num|number|id))?"
_PLAIN = {
    "date": r"(?:game |match |play )?(?:date|day|night)(?: played| time| of game)?|played(?: at| on)?|when|timestamp",
    "time": r"(?:start )?time",
    "event": r"(?:event|tournament|league|season|competition)(?: name)?",
    "round": rf"(?:round|rnd|rd){_NUMBER}",
    "table": rf"(?:table|tbl){_NUMBER}",
    "game": rf"(?:game|match){_NUMBER}",
    "target": r"target(?: score| points)?|(?:game|play|played|playing) to|points to win",
    "rules": r"rules|preset",
    "ended": r"ended",
    "seating": r"seating",
    **{seat: rf"(?:player )?(?:{seat}|{seat[0]})(?: player| name)?" for seat in SEAT_COLUMNS},
    "hand": rf"(?:hand|deal){_NUMBER}",
    "dealer": r"dealer|dealt(?: by)?|who dealt",
    "caller": (
        r"(?:trump )?(?:caller|maker|bidder|declarer)|(?:called|ordered|made)(?: up)?(?: by)?|"
        r"who called(?: it| trump)?"
    ),
    "trump": r"trumps?(?: suit| called)?|suit(?: called)?|called suit",
    "upcard": r"up ?card|turn(?:ed)? (?:card|up)",
    "alone": r"(?:went |go |going |is )?(?:alone|loner|lone|solo)(?: hand| y n)?",
    "tricks": r"(?:(?:makers?|callers?)(?: s)? )?tricks(?: won| taken| made)?(?: by (?:makers?|callers?))?",
    "result": r"result|outcome|euchred",
    "winner": r"winner|won(?: by)?|who won|scored by|scoring team|points to",
    "player": r"(?:your |player )?name|player",
    "partner": r"(?:your )?(?:partner|team ?mate)(?: s)?(?: name)?",
    "opponent1": r"(?:opponent|opp) (?:1|a)(?: name)?|left opponent",
    "opponent2": r"(?:opponent|opp) (?:2|b)(?: name)?|right opponent",
    "opponents": r"opponents|against|versus",
    "total": r"(?:round |game )?total(?: score| points| pts)?",
    "score": rf"{_SCORE}(?: scored| won| awarded)?|final",
    "score1": rf"{_SCORE} (?:1|a|for|ab|a b|1 2)",
    "score2": rf"{_SCORE} (?:2|b|against|cd|c d|3 4)",
    "team": rf"{_TEAM}|players",
    "person": r"opponent",
    "six-handed": (
        rf"{_PERSON} [56]|{_TEAM} (?:3|c)(?: .*)?|(?:{_TEAM} [12ab](?: {_PERSON})?|winner|loser|opponent) 3|"
        r"partner 3"
    ),
    "bid": r"(?:winning |high |tricks )?bid(?: amount)?",
}
_PLAIN_PATTERNS = {name: re.compile(pattern) for name, pattern in _PLAIN.items()}
_PLACE = {"1": 1, "a": 1, "2": 2, "b": 2, "3": 3, "c": 3, "4": 4, "d": 4}
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4"}


def words(header: str) -> str:
    """
    >>> words(" Team1_PlayerOne "), words("Score: Hand #3")
    ('team 1 player 1', 'score hand 3')
    """
    bare = "".join(c for c in unicodedata.normalize("NFKD", header[:200]) if not unicodedata.combining(c))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", bare).casefold()
    return " ".join(_NUMBER_WORDS.get(word, word) for word in re.findall(r"\d+|[^\W\d_]+", spaced))


@lru_cache(maxsize=4096)
def meaning(header: str) -> tuple[str, str | None] | None:
    """Our name for a column, and how it names the sides if it names one.

    Beyond COLUMN_NAMES there are names that only the rest of the sheet can settle, such as `side1`, which
    may hold a pair or a score.
    """
    text = words(header)
    for name, pattern in _PLAIN_PATTERNS.items():
        if pattern.fullmatch(text):
            return name, None
    for family, sides in _SIDES.items():
        for number, side in enumerate(sides, 1):
            if re.fullmatch(rf"(?:{side}) {_SCORE}|{_SCORE} (?:for )?(?:{side})", text):
                return f"score{number}", family
            if re.fullmatch(rf"(?:{side}) tricks(?: won| taken)?|tricks (?:{side})", text):
                return f"tricks{number}", family
            if found := re.fullmatch(
                rf"(?:{side})(?: {_PERSON}s?| partner)? ([12ab])(?: name)?|{_PERSON} ([12ab]) (?:{side})",
                text,
            ):
                return f"team{number}_player{_PLACE[found[1] or found[2]]}", family
            if found := re.fullmatch(rf"(?:{side}) (?:{_PERSON}|(partner))", text):
                return f"team{number}_player{2 if found[1] else 1}", family
            if re.fullmatch(rf"(?:{side})(?: players| names| members)?", text):
                return f"side{number}", family
    if found := re.fullmatch(rf"(?:{_PERSON} )?(?:([12]) ([ab])|([ab]) ([12]))", text):
        return f"team{_PLACE[found[1] or found[3]]}_player{_PLACE[found[2] or found[4]]}", "numbered"
    if found := re.fullmatch(rf"(?:({_PERSON}s?)|partner) ([1-4a-d])(?: name)?", text):
        return f"{'person' if found[1] else 'partner'}{_PLACE[found[2]]}", None
    hand = r"(?:hand|deal|h) (\d{1,3})"
    call = r"(?:call|called|caller|mark|maker|bid)"
    if found := re.fullmatch(rf"{call} (?:hand |deal |h )?(\d{{1,3}})|{hand} {call}", text):
        return f"mark{int(found[1] or found[2])}", None
    if found := re.fullmatch(rf"(?:{_SCORE} )?{hand}(?: {_SCORE})?|(?:{_SCORE} )?([1-9]\d?)", text):
        return f"hand{int(found[1] or found[2])}", None
    if "(" in header[1:]:  # as in "Date (dd/mm/yyyy)"
        return meaning(header[: header.rindex("(")])
    return None


def with_sides_numbered(header: list[str]) -> list[str]:
    """Where a club has its own words for the two sides, the header as if they were Team 1 and Team 2.

    >>> with_sides_numbered(["Red 1", "Red 2", "Blue", "Red score", "Blue score", "Pub"])
    ['team 1 1', 'team 1 2', 'team 2', 'team 1 score', 'team 2 score', 'Pub']
    """
    scores = [re.fullmatch(rf"(.+?) {_SCORE}", words(cell)) for cell in header[:100] if not meaning(cell)]
    sides = [found[1] for found in scores if found]
    if len(sides) != 2:
        return header

    def numbered(cell: str) -> str:
        for number, side in enumerate(sides, 1):
            if f"{words(cell)} ".startswith(f"{side} "):
                return f"team {number}{words(cell).removeprefix(side)}"
        return cell

    return [numbered(cell) for cell in header]


def chosen(header: str, options: ReadOptions) -> str | None:
    """The name that the user gave this column with --column."""
    same = (name for name, given in options.columns.items() if given.strip().casefold() == header.strip().casefold())
    return next(same, None)


def count_known(row: list[str], options: ReadOptions) -> int:
    return len(
        {chosen(cell, options) or meaning(cell) for cell in row[:500] if cell.strip() and not cell.strip().isdigit()}
        - {None}
    )

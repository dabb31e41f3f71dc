"""The words of change. What they are about is left to the reader of requests."""

import re

_NUMBERS = {
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
}
_NUMBER = rf"\d{{1,3}}|one|{'|'.join(_NUMBERS)}"
_FURTHER = "(?:more|extra|new|upper|second|third)"
_FLOOR = r"(?:floors?|stor(?:e?ys?|ies)|levels?)"


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b")


BETWEEN_CLAUSES = re.compile(
    r"[,;!?&\n]+|\.(?!\d)|\b(?:and|then|but|also|plus)\b"
    r"|(?<!n't)(?<!not)(?<!dont) (?=(?:add|remove|replace) )"
    r"|(?<=[a-z]er) with(?= an? \w+ (?:roof|floor))"
)
FILLER = _words(
    r"please|pls|plz|thanks|thank you|thx|(?:can|could|would) (?:you|u|we)|i(?:'d| would)?"
    r" (?:want|like|need)(?: to)?"
    r"|(?:the )?same|let'?s|actually|just|now|maybe|ok(?:ay)?|overall"
    r"|make|makes|look|looks|should be|it|this|use|even"
    r"|a (?:little )?bit|a little|slightly|somewhat|(?:the |my )?(?:whole )?(?:house|building|thing)"
)
KEEP = _words(r"keep|keeping|leave (?!out)|(?:don'?t|do not) (?:change|touch|remove|move)")
NEGATED = _words(r"not|don'?t|never|no|less")
REMOVE = _words(
    r"remove|delete|drop|lose|ditch|scrap|demolish|get rid of|take (?:away|off|out|down)|knock down|leave out"
    r"|tear down|(?:don'?t|do not) (?:want|like|need)"
)
ADD = _words(r"add|adding|attach|build")
MORE = _words(r"another|(?:an? )?(?:extra|additional|second|third)|more")
FEWER = _words(r"fewer|less")
PUT = _words(r"move|put|give|change|switch|set|instead|paint")
ARTICLE = re.compile(rf"\s*(?:an?|some|with|{_NUMBER})\b")

ANY_ROOM = re.compile(r"\s*(?:add )?(?:an?|another|one)(?: more| extra| new)? room\s*")
MORE_OF_A_STYLE = {
    "cozier": "cosy",
    "cosier": "cosy",
    "grander": "grand",
    "fancier": "grand",
    "darker": "dark",
}

SWAPS = (
    re.compile(
        r"\b(?:replace|swap|switch|change|turn|convert)\b(?P<old>.+?)\b(?:with|for|by|to|into)\b(?P<new>.+)"
    ),
    re.compile(r"(?P<new>.+?)\b(?:instead of|rather than|in place of)\b(?P<old>.+)"),
)
DIFFERENT = re.compile(
    r"\b(?:(?:an? )?(?:different|new|other)|another|change(?: the)?|reroll(?: the)?|redo(?: the)?) "
    r"(?:(?P<roof>roofs?(?: shape| style)?)|(?P<materials>materials?|colou?rs?|palette)"
    r"|(?P<site>planting|landscaping|grounds))\s*$"
)
MORE_FLOORS = (
    _words(rf"(?:add|build)(?: on)? (?:(?P<n>{_NUMBER})|an?|another)? ?{_FURTHER}? ?{_FLOOR}(?: on top)?"),
    _words(rf"(?:(?P<n>{_NUMBER}) |an? )?(?:another|more|extra|additional) {_FLOOR}(?: on top)?"),
    _words(rf"(?:(?P<n>{_NUMBER})|an?) {_FLOOR} (?:more|taller|higher)"),
    _words(r"(?:add|build) an upstairs(?P<n>)"),
)
FEWER_FLOORS = (
    _words(rf"(?:{REMOVE.pattern}) (?:(?P<n>{_NUMBER})|an?|the)? ?(?:top|upper|second|third)? ?{_FLOOR}"),
    _words(rf"(?:(?P<n>{_NUMBER}) )?(?:fewer|less) {_FLOOR}"),
    _words(rf"(?:(?P<n>{_NUMBER})|an?) {_FLOOR} (?:fewer|less|lower|shorter)"),
)

COMPARATIVES = {
    **dict.fromkeys(("bigger", "larger", "roomier", "enlarge", "expand", "more spacious"), ("size", 1)),
    **dict.fromkeys(("more space", "more room", "too small", "too cramped"), ("size", 1)),
    **dict.fromkeys(("smaller", "shrink", "tinier", "more compact", "too big", "too large"), ("size", -1)),
    **dict.fromkeys(("wider", "broader", "widen", "too narrow"), ("width", 1)),
    **dict.fromkeys(("narrower", "thinner", "too wide"), ("width", -1)),
    "deeper": ("depth", 1),
    **dict.fromkeys(("longer", "lengthen"), ("length", 1)),
    **dict.fromkeys(("taller", "higher", "raise", "too short", "too low"), ("height", 1)),
    **dict.fromkeys(("shorter", "lower", "too tall", "too high"), ("height", -1)),
    **dict.fromkeys(("steeper", "pointier", "more steep"), ("pitch", 1)),
    **dict.fromkeys(("shallower", "flatter", "gentler", "less steep", "too steep"), ("pitch", -1)),
}
COMPARATIVE = _words(
    rf"(?:(?P<n>{_NUMBER}) (?:blocks? )?|(?P<much>much|way|a lot|lots|far) )?"
    rf"(?P<word>{'|'.join(COMPARATIVES)})"
    rf"(?: by (?P<by>{_NUMBER})(?: blocks?)?)?"
)
SUBJECT = _words(r"(?P<roof>roofs?|pitch)|(?P<ceiling>ceilings?)")
GLUE = _words(r"the|an?|is|are|its?|it's|s|to|on|of|for|from|be|with|all")
SPELT = (
    *(word for word in COMPARATIVES if " " not in word),
    *("another", "remove", "replace", "different", "instead", "floor", "storey"),
)
"""What a slip of the keyboard may be corrected to."""


def number(word: str | None) -> int:
    return int(word) if word and word.isdigit() else _NUMBERS.get(word or "", 1)

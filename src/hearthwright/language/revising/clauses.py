"""Takes a revision clause by clause, and edits the draft as each says."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from difflib import get_close_matches

from hearthwright.design.vocabulary import ATTACHMENTS
from hearthwright.language.brief import Brief
from hearthwright.language.reading import read_phrases
from hearthwright.language.revising import form, looks, outside, roofs, rooms, verbs, wishes
from hearthwright.language.revising.draft import Draft, Table, cannot

EXAMPLES = "Try words such as 'make it bigger', 'add another floor', 'slate roof' or 'remove the porch'."
_PARTS = {"tower": "tower", "turret": "tower", "wing": "wing", "gatehouse": "gatehouse"}
_THINGS = {"features", "parts", "rooms", "furniture"}
_KEYS = {"size": ("width", "depth"), "width": ("width",), "depth": ("depth",)}


def _said(brief: Brief) -> set[str]:
    return {name for name in brief.model_fields_set - {"purpose"} if getattr(brief, name)}


def _loose_material(brief: Brief) -> str | None:
    """A material that is bound to no part."""
    return next((finish.material for finish in brief.finishes if finish.role == "main"), None)


def _kind_of(brief: Brief, name: str) -> str | None:
    return next((wish.kind for wish in brief.features if wish.name == name), None)


def _without(clause: str, *patterns: re.Pattern[str]) -> str:
    for pattern in patterns:
        clause = pattern.sub(" ", clause)
    return " ".join(clause.split())


@dataclass
class Clauses:
    draft: Draft
    unused: list[str] = field(default_factory=list)
    wanted: list[Brief] = field(default_factory=list)
    """What can be looked for in the blocks afterwards."""
    understood: bool = False
    _removing: bool = False
    _adding: bool = False
    _subject: tuple[list[Table], str] = ([], "")

    def follow(self, text: str) -> None:
        pending = ""
        pieces = verbs.BETWEEN_CLAUSES.split(text.lower().replace("\u2019", "'"))
        clauses = [clause for piece in pieces if (clause := _without(piece, verbs.FILLER))]
        for index, clause in enumerate(clauses, 1):
            clause = pending + self._respelt(clause)
            # "oak and stone walls" is one clause.
            is_half = (
                index < len(clauses) and " " not in clause and not self._removing and self._is_finish(clause)
            )
            pending = f"{clause} and " * is_half
            if not is_half:
                self._follow(clause)

    def _is_finish(self, word: str) -> bool:
        return _said(read_phrases(word).brief) in ({"finishes"}, {"tints"})

    def _respelt(self, clause: str) -> str:
        """A word that the reader knows is left alone, unless it is all but one of ours."""

        def respelt(word: str) -> str:
            cutoff = 0.82 if read_phrases(word).unused else 0.92
            near = (
                len(word) > 3 and not word.endswith("s") and get_close_matches(word, verbs.SPELT, 1, cutoff)
            )
            return verbs.MORE_OF_A_STYLE.get(word) or (near[0] if near else word)

        return re.sub(r"\b[a-z]{4,}\b", lambda found: respelt(found[0]), clause)

    def _read(self, words: str, *, wholly: bool = False) -> Brief:
        """`wholly` is for where a word that is passed over could be what the clause is about."""
        if not _without(words, verbs.GLUE):
            return Brief()
        reading = read_phrases(words)
        if reading.lacking:
            raise cannot(f"No revision can give this house: {', '.join(reading.lacking)}.", EXAMPLES)
        if reading.brief.room_count or reading.brief.rooms_a_floor:
            raise cannot("A revision cannot set the number of rooms.", 'Name each one, as in "add a study".')
        if reading.unknown_blocks:
            raise cannot(f"{', '.join(reading.unknown_blocks)} is no block to build with.")
        unused = [word for word in reading.unused if _without(word, verbs.GLUE)]
        if (wholly or reading.brief.size) and (unused or not _said(reading.brief)):
            raise cannot(f"{' '.join(unused) or words!r} was not understood.", EXAMPLES)
        self.unused += unused
        return reading.brief

    def _named(self, clause: str) -> tuple[list[Table], str]:
        """The volumes that the clause speaks of, and the rest of it."""
        for volume in sorted(self.draft.volumes, key=lambda each: -len(each["name"])):
            name = re.escape(volume["name"].lower().replace("_", " "))
            if found := re.search(rf"\b(?:(?:on|to|of|from|in) )?the {name}\b(?:'s)?", clause):
                return [volume], clause.replace(found[0], " ")
        found = re.search(rf"\b(?:(?:on|to|of|from|in) )?the ({'|'.join(_PARTS)})(s?)\b(?:'s)?", clause)
        if found and (parts := form.parts_called(self.draft, _PARTS[found[1]])):
            return parts if found[2] else parts[-1:], clause.replace(found[0], " ")
        if found:
            raise cannot(f"There is no {found[1]}.")
        return [], clause

    def _follow(self, whole: str) -> None:
        if verbs.KEEP.search(whole):
            return self._keep(_without(whole, verbs.KEEP))
        named, clause = self._named(whole)
        was_removing, self._removing = self._removing, False
        for step in (self._floors, self._any_room, self._different, self._compare, self._swap):
            if step(named, clause):
                self.understood = True
                return None
        verbal = any(each.search(clause) for each in (verbs.ADD, verbs.MORE, verbs.PUT, verbs.NEGATED))
        carried = was_removing and not verbal and not verbs.ARTICLE.match(clause)
        if verbs.REMOVE.search(clause) or verbs.FEWER.search(clause):
            return self._remove(named, _without(clause, verbs.REMOVE, verbs.FEWER))
        self._adding = bool(verbs.ADD.search(clause)) or (self._adding and not verbal)
        rest = _without(re.sub(r"\bno more\b", "no", clause), verbs.ADD, verbs.MORE, verbs.PUT)
        brief = self._read(rest)
        if carried and (_said(brief) <= _THINGS or _loose_material(brief)) and (named or _said(brief)):
            return self._remove(named, rest)
        if _said(brief):
            self._apply(named, brief, more=self._adding or bool(verbs.MORE.search(clause)))
        elif verbal or named:
            raise cannot(f"{whole!r} was not understood.", EXAMPLES)
        elif rest and not read_phrases(rest).unused:
            self.unused.append(rest)
        return None

    def _apply(self, named: list[Table], brief: Brief, *, more: bool = False) -> None:
        wishes.apply(self.draft, named, brief, more=more)
        self.understood = True
        self.wanted += [] if named else [brief]

    def _keep(self, words: str) -> None:
        """All is kept anyway. What is named is kept from giving way too."""
        reading = read_phrases(words) if words else None
        for wish in reading.brief.features if reading else ():
            at = "attachments" if wish.name in ATTACHMENTS else "site/features"
            self.draft.asked.add(f"{at}/{wish.name}")

    def _remove(self, named: list[Table], rest: str) -> None:
        self._removing = self.understood = True
        brief = self._read(rest, wholly=True)
        if not _said(brief):
            if not named:
                raise cannot("It does not say what to remove.", EXAMPLES)
            for volume in named:
                form.remove_volume(self.draft, volume)
        elif _said(brief) & _THINGS:
            wishes.remove(self.draft, named, brief)
            gone = [wish.name for wish in brief.features if not (named or wish.side or wish.count)]
            self.wanted.append(Brief(without=tuple(gone)))
        elif _said(negated := self._read(f"no {rest}")) & {"avoid", "without"}:
            self._apply(named, negated)
        else:
            raise cannot(f"{rest!r} cannot be taken away.", "Say what it should be instead.")

    def _floors(self, named: list[Table], clause: str) -> bool:
        for sign, patterns in ((-1, verbs.FEWER_FLOORS), (1, verbs.MORE_FLOORS)):
            for found in filter(None, (pattern.search(clause) for pattern in patterns)):
                rest = _without(clause.replace(found[0], " "), verbs.ADD, verbs.PUT)
                if verbs.NEGATED.match(rest):
                    raise cannot(f"{clause!r} asks for no change.", EXAMPLES)
                brief = self._read(rest)
                listed = [each.purpose for each in brief.rooms for _ in range(each.count)] if sign > 0 else []
                for volume in named or [self.draft.main]:
                    if sign < 0 and volume["levels"][-1].get("kind") == "loft" and " top " in found[0]:
                        form.set_level(self.draft, volume, "loft", False)
                        continue
                    form.add_storeys(self.draft, volume, sign * verbs.number(found["n"]))
                    if listed:
                        volume["levels"][form.storeys_of(volume)[-1]]["rooms"] = listed
                        self.draft.asked |= {f"rooms/{purpose}" for purpose in listed}
                self._adding = sign > 0
                wishes.apply(self.draft, named, brief.model_copy(update={"rooms": ()}), more=True)
                return True
        return False

    def _any_room(self, named: list[Table], clause: str) -> bool:
        if found := verbs.ANY_ROOM.fullmatch(clause):
            rooms.add_room(self.draft, rooms.spare_purpose(self.draft), named)
        return bool(found)

    def _different(self, named: list[Table], clause: str) -> bool:
        if not (found := verbs.DIFFERENT.search(clause.strip())):
            return False
        if found["roof"]:
            for volume in named or [self.draft.main]:
                roofs.another_roof(self.draft, volume)
        elif found["materials"]:
            looks.other_materials(self.draft)
        else:
            self.draft.choose("rerolls", [*(self.draft.get("rerolls") or ()), "site"])
        return True

    def _compare(self, named: list[Table], clause: str) -> bool:
        if not (found := verbs.COMPARATIVE.search(clause)):
            return False
        measure, sign = verbs.COMPARATIVES[found["word"]]
        rest = _without(clause.replace(found[0], " "), verbs.PUT, verbs.ADD)
        if verbs.NEGATED.search(rest):
            raise cannot(f"{clause!r} asks for no change.", EXAMPLES)
        if not (named or rest):
            named, rest = self._subject  # "make the tower wider and taller"
        self._subject = named, rest
        stated, times = found["n"] or found["by"], 2 if found["much"] else 1
        blocks = sign * (verbs.number(stated) if stated else 2 * times)
        subject = verbs.SUBJECT.search(rest)
        brief = self._read(_without(rest, verbs.SUBJECT), wholly=True)
        if brief.parts and not named:
            named = form.parts_called(self.draft, brief.parts[0].kind, brief.parts[0].side)
            if not named:
                raise cannot(f"There is no {brief.parts[0].kind}.")
        items = [wish.name for wish in brief.features if wish.name in wishes.ITEMS]
        if items and measure not in ("height", "pitch"):
            outside.resize_item(self.draft, items[0], _KEYS.get(measure, ("width",)), blocks)
        elif _said(brief) & _THINGS - {"parts"}:
            raise cannot(f"The size of {rest!r} follows from the house's.", "Make the whole house so.")
        elif measure == "pitch" or (subject and subject["roof"]):
            roofs.tilt(self.draft, named or self.draft.volumes, sign * times / 2)
        elif subject or (measure == "height" and stated):
            form.heighten(self.draft, named, blocks if stated else sign, each=bool(subject))
        else:
            for volume in named or [self.draft.main]:
                longer = "width" if volume["width"] >= volume["depth"] else "depth"
                if measure == "height":
                    form.add_storeys(self.draft, volume, sign * times)
                else:
                    form.resize(self.draft, volume, _KEYS.get(measure, (longer,)), blocks)
        if _said(brief) - _THINGS:
            self._apply([], brief.model_copy(update=dict.fromkeys(_THINGS, ())))
        return True

    def _swap(self, named: list[Table], clause: str) -> bool:
        if not (found := next(filter(None, (pattern.search(clause) for pattern in verbs.SWAPS)), None)):
            return False
        was, now = found["old"], _without(found["new"], verbs.ADD, verbs.PUT)
        old = read_phrases(was).brief if _without(was, verbs.GLUE) else Brief()
        new = self._read(now, wholly=True)
        gone, come = _loose_material(old), _loose_material(new)
        if gone and come:
            looks.swap_material(self.draft, gone, come)
        elif (crop := _kind_of(new, "field")) and any(wish.name == "field" for wish in old.features):
            outside.resow(self.draft, _kind_of(old, "field"), crop)
        elif old.rooms and new.rooms:
            rooms.remove_room(self.draft, old.rooms[0].purpose, instead=new.rooms[0].purpose)
        elif _said(new) & _THINGS and not new.stair:
            if _said(old) & _THINGS:
                wishes.remove(self.draft, named, old)
            elif not named:
                raise cannot(f"{was.strip()!r} was not understood.", EXAMPLES)
            for volume in named if not _said(old) else ():
                form.remove_volume(self.draft, volume)
            self._apply([], new, more=True)
        elif _said(new) & {"stair", "roof"} or not (come or new.tints or _said(old) & _THINGS):
            self._apply(named, new)
        else:
            # "change the roof to slate" is "slate roof".
            parts = " ".join(word for word in was.split() if not self._is_finish(word))
            self._apply(named, self._read(f"{now} {_without(parts, verbs.GLUE)}", wholly=True))
        return True

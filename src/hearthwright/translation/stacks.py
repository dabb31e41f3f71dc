"""Item stacks. An old `tag` is read as components, which are converted and written as the game has them."""

from collections.abc import Callable, Sequence
from typing import Any

from nbtlib import Byte, Compound, Int, List, String

from hearthwright.blocks.games import ITEM_COMPONENTS
from hearthwright.blocks.registry import registry
from hearthwright.blocks.state import BlockState
from hearthwright.translation.item_tags import components_of, tag_of
from hearthwright.translation.ornaments import translate_owner, translate_patterns
from hearthwright.translation.passage import Data, Passage, bare, spaced
from hearthwright.translation.states import SYNONYMS, upgraded
from hearthwright.translation.substitutes import substitute_for
from hearthwright.translation.text import translate_text, translate_texts

_BARE_COMPONENTS = 4307
"""1.21.5 took the wrappers off enchantments and dyed colours."""

_ITEM_NAMES = (
    ("rose_red", "red_dye"),
    ("dandelion_yellow", "yellow_dye"),
    ("cactus_green", "green_dye"),
    ("zombie_pigman_spawn_egg", "zombified_piglin_spawn_egg"),
    ("scute", "turtle_scute"),
)
_SYNONYMS = SYNONYMS | {name: names for names in _ITEM_NAMES for name in names}
_OWN_KEYS = ("Count", "count", "tag", "components")
_ENCHANTMENTS_SINCE = {"density": 3953, "breach": 3953, "wind_burst": 3953, "lunge": 4671}
# Components that every game since 1.20.5 stores alike.
_STEADY = (
    *(
        "damage",
        "max_damage",
        "max_stack_size",
        "repair_cost",
        "unbreakable",
        "custom_data",
        "rarity",
        "trim",
    ),
    *("potion_contents", "map_id", "map_color", "base_color", "fireworks", "firework_explosion"),
    *("writable_book_content", "block_state", "pot_decorations", "instrument", "note_block_sound"),
    *("enchantment_glint_override", "suspicious_stew_effects", "ominous_bottle_amplifier"),
)


def _item_name(written: str, passage: Passage) -> str | None:
    if ":" in written:
        passage.say(f"The modded item {written} is kept", "Place the build in a game that has its mod.")
        return written
    known = registry(passage.game).item_names
    current = upgraded(BlockState(written), passage.source).name
    if name := next((each for each in _SYNONYMS.get(current, (current,)) if each in known), None):
        if name != written:
            passage.say(f"The item {written} is now called {name}", severity="note")
        return name
    name = substitute_for(current, passage.game) if passage.substitute else None
    if name in known:
        passage.say(f"Java {passage.game.name} lacks the item {written}, so {name} takes its place")
        return name
    passage.lose(f"The item {written}")
    return None


def _enchantments(value: Data, passage: Passage) -> Any:
    levels = Compound()
    for name, level in value.get("levels", value).items():
        if passage.reaches(_ENCHANTMENTS_SINCE.get(bare(name), 0)):
            levels[spaced(name)] = Int(level)
        else:
            passage.lose(f"The enchantment {bare(name)}")
    return levels if passage.reaches(_BARE_COMPONENTS) else Compound(levels=levels)


def _dye(value: Any, passage: Passage) -> Any:
    colour = Int(value if isinstance(value, int) else value["rgb"])
    return colour if passage.reaches(_BARE_COMPONENTS) else Compound(rgb=colour)


def _container(slots: Sequence[Data], passage: Passage) -> Any:
    items = ((slot, translate_stack(slot["item"], passage)) for slot in slots)
    return List[Compound]([Compound({**slot, "item": item}) for slot, item in items if item])


def _book(book: Data, passage: Passage) -> Any:
    pages = (
        page if isinstance(page, dict) and "raw" in page else {"raw": page} for page in book.get("pages", ())
    )
    made = [Compound({key: translate_text(text, passage) for key, text in page.items()}) for page in pages]
    return Compound({**book, "pages": List[Compound](made)})


def translate_stacks(stacks: Sequence[Data], passage: Passage) -> Any:
    return List[Compound]([made for stack in stacks if (made := translate_stack(stack, passage))])


_COMPONENTS: dict[str, Callable[[Any, Passage], Any]] = {
    **dict.fromkeys(_STEADY, lambda value, _: value),
    "custom_name": translate_text,
    "item_name": translate_text,
    "lore": translate_texts,
    "enchantments": _enchantments,
    "stored_enchantments": _enchantments,
    "dyed_color": _dye,
    "container": _container,
    "bundle_contents": translate_stacks,
    "charged_projectiles": translate_stacks,
    "written_book_content": _book,
    "banner_patterns": translate_patterns,
    "profile": translate_owner,
}


def translate_components(components: Data, owner: str, passage: Passage) -> Any:
    """One that no table knows is left out: the game would refuse the whole item for it."""
    made = Compound()
    for name, value in components.items():
        if convert := _COMPONENTS.get(bare(name)):
            made[spaced(name)] = convert(value, passage)
        else:
            passage.lose(f"The {bare(name)} of {owner}")
    return made


def translate_stack(stack: Data, passage: Passage) -> Any:
    """An empty compound for an empty stack, and for an item that the game lacks."""
    written = bare(stack.get("id", "air"))
    name = None if written == "air" else _item_name(written, passage)
    if name is None:
        return Compound()
    made = Compound({key: value for key, value in stack.items() if key not in _OWN_KEYS})
    made["id"], count = String(spaced(name)), int(stack.get("count", stack.get("Count", 1)))
    modern = passage.reaches(ITEM_COMPONENTS)
    made["count" if modern else "Count"] = Int(count) if modern else Byte(min(count, 127))
    components, rest = components_of(stack.get("tag", {}), name, passage)
    if rest and modern:
        passage.keep(f"the item {name}", rest)
    if rest:
        components["custom_data"] = rest
    components = translate_components({**components, **stack.get("components", {})}, name, passage)
    if data := components if modern else tag_of(components, name, passage):
        made["components" if modern else "tag"] = data
    return made

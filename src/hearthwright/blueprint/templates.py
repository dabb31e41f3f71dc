"""Templates: parameters with defaults and bounds, and `${...}` with JavaScript's arithmetic."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

from hearthwright.blueprint.syntax import DEEPEST, Located, line_of
from hearthwright.model.errors import StepError, suggest

Value: TypeAlias = str | float | bool

LONGEST_EXPRESSION = 200
LONGEST_TEXT = 400
LARGEST_NUMBER = 1e9

_PLACEHOLDER = re.compile(r"\$\{([^{}]*+)(\}?)")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: math.fmod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),  # Python's own rounds halves to even
    "min": lambda *numbers: min(numbers),
    "max": lambda *numbers: max(numbers),
    "abs": abs,
}
_SWITCHES = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_PARAMETER_KEYS = ("default", "min", "max", "description", "type")
_GRAMMAR = f"Use numbers, parameters, + - * / %, brackets and Math.{', Math.'.join(_FUNCTIONS)}."


def bind(declared: object, given: Mapping[str, object]) -> dict[str, Value]:
    """Each parameter's value. What is given may be text, and takes the type of the default."""
    if not isinstance(declared, Mapping):
        raise StepError("`parameters` is not an object.", remedy='Write it like {"width": {"default": 9}}.')
    for name in given:
        if name not in declared:
            remedy = suggest(name, declared) if declared else "It takes none."
            raise StepError(f"The blueprint has no parameter {name!r}.", remedy=remedy)
    return {
        name: _bound(name, rules if isinstance(rules, Mapping) else {"default": rules}, given)
        for name, rules in declared.items()
    }


def _bound(name: str, rules: Mapping[str, object], given: Mapping[str, object]) -> Value:
    for key in rules:
        if key not in _PARAMETER_KEYS:
            raise StepError(f"Parameter {name} has no key {key!r}.", remedy=suggest(key, _PARAMETER_KEYS))
    default = rules.get("default")
    value = given.get(name, default)
    if not isinstance(value, str | int | float) or (isinstance(value, str) and len(value) > LONGEST_TEXT):
        raise StepError(f"Parameter {name} has no usable value.", remedy="Give it a number or a short text.")
    if isinstance(default, bool):
        if (word := str(value).strip().lower()) not in _SWITCHES:
            raise StepError(f"Parameter {name} is {value!r}.", remedy="Give true or false.")
        return _SWITCHES[word]
    bounds = {key: _number(rules[key]) for key in ("min", "max") if key in rules}
    number, low, high = _number(value), bounds.get("min", -math.inf), bounds.get("max", math.inf)
    if low is None or high is None:
        raise StepError(f"A bound of parameter {name} is not a number.", remedy="Correct its min or max.")
    if number is None:
        if bounds or _number(default) is not None:
            raise StepError(f"Parameter {name} is {value!r}.", remedy="Give a number, such as 9.")
        return str(value).strip()
    if not low <= number <= high:
        allowed = " and ".join(f"at {'least' if key == 'min' else 'most'} {rules[key]}" for key in bounds)
        raise StepError(f"Parameter {name} is {number}, which is out of range.", remedy=f"Give {allowed}.")
    return number


def _number(value: object) -> float | None:
    """An int where it is whole; None for what is not a number of a sensible size."""
    if isinstance(value, str | int | float) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            if abs(number := float(value)) <= LARGEST_NUMBER:
                return round(number) if abs(number - round(number)) < 1e-9 else number
    return None


def expanded(data: Any, values: Mapping[str, Value], depth: int = 0) -> Any:
    """A copy with every `${...}` worked out. Text that is one placeholder takes its value's type."""
    if depth > DEEPEST:
        raise StepError("The data is nested too deeply.", remedy="Flatten it.")
    if isinstance(data, Mapping):
        copy = Located({key: expanded(each, values, depth + 1) for key, each in data.items()})
        copy.line = line_of(data)
        return copy
    if isinstance(data, list | tuple):
        return [expanded(each, values, depth + 1) for each in data]
    if not isinstance(data, str) or "${" not in data:
        return data
    if whole := _PLACEHOLDER.fullmatch(data.strip()):
        return _worked_out(whole, values)
    if len(data) > LONGEST_TEXT:
        raise StepError(f"{data[:40]!r}... is too long for a template.", remedy="Shorten it.")
    return _PLACEHOLDER.sub(lambda found: _as_text(_worked_out(found, values)), data)


def _as_text(value: Value) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _worked_out(found: re.Match[str], values: Mapping[str, Value]) -> Value:
    source, shown = found[1].strip(), repr(found[0][:60])
    if not found[2]:
        raise StepError(f"{shown} is not closed.", remedy="End it with }.")
    if source in values:
        return values[source]
    try:
        # Python would take # for a comment, and warns on the console about odd literals.
        if len(source) > LONGEST_EXPRESSION or re.search(r"[^\w\s.,()+*/%-]|\b\d[\d.]*+[^\W\d]", source):
            raise ValueError
        return _evaluated(ast.parse(source, mode="eval").body, values)
    except ZeroDivisionError:
        raise StepError(f"{shown} divides by zero.", remedy="Change the divisor.") from None
    except OverflowError:
        raise StepError(f"{shown} is too large.", remedy=f"Stay within {LARGEST_NUMBER:,.0f}.") from None
    except (SyntaxError, ValueError, TypeError):
        raise StepError(f"{shown} cannot be worked out.", remedy=_GRAMMAR) from None


def _evaluated(node: ast.expr, values: Mapping[str, Value]) -> float:
    result: object
    match node:
        case ast.Constant(value=int() | float() as constant):
            result = constant
        case ast.Name(id=name) if name in values:
            result = values[name]
        case ast.Name(id=name):
            remedy = suggest(name, values) if values else "Declare it under `parameters`."
            raise StepError(f"There is no parameter {name!r}.", remedy=remedy)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            result = _OPERATORS[type(op)](_evaluated(left, values), _evaluated(right, values))
        case ast.UnaryOp(op, operand) if type(op) in _OPERATORS:
            result = _OPERATORS[type(op)](_evaluated(operand, values))
        case ast.Call(ast.Attribute(ast.Name("Math"), name), arguments, []) if name in _FUNCTIONS:
            result = _FUNCTIONS[name](*(_evaluated(each, values) for each in arguments))
        case _:
            raise ValueError
    if isinstance(result, str | bool):
        raise TypeError
    if (number := _number(result)) is None:
        raise OverflowError
    return number

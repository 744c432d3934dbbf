"""What buttons and menus do. A route is declared on its handler, and its ids are built from it.

An id is `name:argument:...`, with the arguments that the handler takes after its request. Buttons
stay on old messages for ever: never change or remove a route's name or arguments.
"""

import inspect
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Annotated, Concatenate, Generic, Literal, ParamSpec, get_args, get_origin

from bot.engine.rules import COLUMNS
from bot.ui.request import Declined, Request
from bot.ui.screen import Action, Screen
from bot.ui.words import say

P = ParamSpec("P")
Reader = Callable[[str], object]
"""Raises `ValueError` for a word that no button of ours could hold."""

NOTHING = "-"  # how None is written


def below(limit: int) -> Callable[[str], int]:
    def read(word: str) -> int:
        if not (word.isascii() and word.isdecimal() and int(word) < limit):
            raise ValueError(word)
        return int(word)

    return read


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    def read(word: str) -> str:
        if word not in choices:
            raise ValueError(word)
        return word

    return read


_column = below(len(COLUMNS))
PageNumber = Annotated[int, below(10**6)]
ColumnIndex = Annotated[int, _column]
ChosenGap = Annotated[int | None, lambda word: None if word == NOTHING else _column(word)]


class Route(Generic[P]):
    def __init__(
        self, name: str, handler: Callable[Concatenate[Request, P], Awaitable[None]]
    ) -> None:
        self._handler = handler
        _request, *parameters = inspect.signature(handler).parameters.values()
        self._readers = [_reader(parameter.annotation) for parameter in parameters]
        self._template = name + ":%s" * len(parameters)
        self._is_all_numbers = all(parameter.annotation is int for parameter in parameters)

    def id(self, *args: P.args, **kwargs: P.kwargs) -> Action:
        assert not kwargs, "an id's arguments go by position"
        if not self._is_all_numbers:
            written = [NOTHING if it is None else +it if type(it) is bool else it for it in args]
            return Action(self._template % tuple(written))
        return Action(self._template % args)

    def read(self, words: Sequence[str]) -> list[object]:
        return [read(word) for read, word in zip(self._readers, words, strict=True)]

    async def __call__(self, request: Request, /, *args: P.args, **kwargs: P.kwargs) -> None:
        await self._handler(request, *args, **kwargs)


_ROUTES: dict[str, Route[...]] = {}


def route(name: str) -> Callable[[Callable[Concatenate[Request, P], Awaitable[None]]], Route[P]]:
    """Arguments can be `int`, `bool`, a `Literal` of strings, or `Annotated` with a `Reader`."""

    def declare(handler: Callable[Concatenate[Request, P], Awaitable[None]]) -> Route[P]:
        assert name not in _ROUTES, f"two routes are named {name}"
        declared = Route(name, handler)
        _ROUTES[name] = declared
        return declared

    return declare


def resolve(custom_id: str, values: Sequence[str] = ()) -> tuple[Route[...], list[object]]:
    """A menu's value is the last argument. Whatever follows a bar only tells ids apart."""
    name, *words = *custom_id.partition("|")[0].split(":"), *values
    try:
        return _ROUTES[name], _ROUTES[name].read(words)
    except (KeyError, ValueError):
        raise Declined(say("I don't know that button. `/help` lists the commands.")) from None


async def follow(request: Request, custom_id: str, values: Sequence[str]) -> None:
    handler, arguments = resolve(custom_id, values)
    await handler(request, *arguments)


def _reader(annotation: object) -> Reader:
    if get_origin(annotation) is Annotated:
        reader: Reader = get_args(annotation)[1]
        return reader
    if get_origin(annotation) is Literal:
        return one_of(get_args(annotation))
    plain: dict[object, Reader] = {int: below(2**63), bool: lambda word: bool(below(2)(word))}
    return plain[annotation]


@route("dismiss")
async def dismiss(request: Request) -> None:
    await request.update(Screen(content=say("Nothing was changed.")))

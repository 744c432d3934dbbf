"""What buttons and menus do. A route has a name, typed arguments and a handler.

An id is `name:argument:...`, with the arguments that the handler takes after its request. Buttons
stay on old messages for ever: never give a route's name other arguments or another meaning.

Any button may appear under a thumb that is tapping twice, so a press within a second of its
screen's appearing is ignored. Only a route declared `harmless`, such as paging or opening a private
page, is let through. A board's moves are too, as the board judges each by what it would cost.
"""

import inspect
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Annotated, Concatenate, Generic, Literal, ParamSpec, get_args, get_origin

from bot.engine.rules import COLUMNS
from bot.engine.variants import Variant
from bot.sentences import Refusal
from bot.ui.request import Request
from bot.ui.screen import BLUE, Action, Screen, button
from bot.ui.words import say

P = ParamSpec("P")
Handler = Callable[Concatenate[Request, P], Awaitable[None]]
Reader = Callable[[str], object]
"""Raises `ValueError` for a word that no button of ours could hold."""

NOTHING = "-"
_SPELLINGS: dict[object, str] = {None: NOTHING, False: "0", True: "1"}


def below(limit: int) -> Callable[[str], int]:
    """A reader of an id's argument that takes a whole number below the limit."""

    def read(word: str) -> int:
        if not (word.isascii() and word.isdecimal() and int(word) < limit):
            raise ValueError(word)
        return int(word)

    return read


def one_of(choices: Collection[str]) -> Callable[[str], str]:
    """A reader of an id's argument that takes only these words."""

    def read(word: str) -> str:
        if word not in choices:
            raise ValueError(word)
        return word

    return read


PageNumber = Annotated[int, below(10**6)]
ColumnIndex = Annotated[int, below(len(COLUMNS))]


class Route(Generic[P]):
    """A name and typed arguments. mypy checks both its ids and its handler against them."""

    handle: Handler[P]

    def __init__(self, name: str, parameters: Sequence[inspect.Parameter], harmless: bool) -> None:
        assert name not in ROUTES, f"two routes are named {name}"
        ROUTES[name] = self
        self.harmless = harmless
        self._template = name + ":%s" * len(parameters)
        self._readers = [_reader(parameter.annotation) for parameter in parameters]

    def id(self, *args: P.args, **kwargs: P.kwargs) -> Action:
        """The id of a button that calls the handler with these arguments."""
        assert not kwargs, "an id's arguments go by position"
        return Action(self._template % tuple(map(_SPELLINGS.get, args, args)))

    def read(self, words: Sequence[str]) -> list[object]:
        """The arguments that an id's words stand for."""
        return [read(word) for read, word in zip(self._readers, words, strict=True)]

    def handler(self, handle: Handler[P]) -> Handler[P]:
        """Decorates the function that answers a press."""
        self.handle = handle
        return handle


ROUTES: dict[str, Route[...]] = {}


def declare(name: str, *, harmless: bool = False) -> Callable[[Callable[P, None]], Route[P]]:
    """Make a route from the signature of an empty function. Its handler is elsewhere.

    Arguments can be `int`, `bool`, `Variant`, a `Literal` of strings, or `Annotated` with a
    `Reader`.
    """
    return lambda stub: Route(name, list(inspect.signature(stub).parameters.values()), harmless)


def route(name: str, *, harmless: bool = False) -> Callable[[Handler[P]], Route[P]]:
    """Declare a route on its handler, where no screen below that module links to it."""

    def declare_with(handle: Handler[P]) -> Route[P]:
        parameters = list(inspect.signature(handle).parameters.values())[1:]
        declared: Route[P] = Route(name, parameters, harmless)
        declared.handler(handle)
        return declared

    return declare_with


def resolve(custom_id: str, values: Sequence[str] = ()) -> tuple[Route[...], list[object]]:
    """A menu's value is the last argument. Whatever follows a bar only tells ids apart."""
    name, *words = *custom_id.partition("|")[0].split(":"), *values
    try:
        return ROUTES[name], ROUTES[name].read(words)
    except (KeyError, ValueError):
        raise Refusal(
            "That button no longer works, but nothing is lost: `/play`, `/daily` or `/puzzle` "
            "brings back a game in progress. `/help` lists the commands.",
            button(say("Resume my game"), Action("resume"), style=BLUE),
        ) from None


async def follow(request: Request, custom_id: str, values: Sequence[str]) -> None:
    """Answer the press of a button, or a pick from a menu, which no second tap can make."""
    pressed, arguments = resolve(custom_id, values)
    if request.may_be_second_tap and not (pressed.harmless or values):
        await request.ignore()
    else:
        await pressed.handle(request, *arguments)


def _reader(annotation: object) -> Reader:
    if get_origin(annotation) is Annotated:
        reader: Reader = get_args(annotation)[1]
        return reader
    if annotation is Variant:
        return Variant
    if get_origin(annotation) is Literal:
        return one_of(get_args(annotation))
    plain: dict[object, Reader] = {int: below(2**63), bool: lambda word: bool(below(2)(word))}
    return plain[annotation]


@route("dismiss")
async def dismiss(request: Request) -> None:
    await request.update(Screen(content=say("Nothing was changed.")))

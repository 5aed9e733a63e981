"""One router for buttons, selects and forms, so that all of them survive a restart."""

import inspect
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.frame.context import Ctx
from bot.rules.errors import Refusal
from bot.views.reply import PREFIX

H = TypeVar("H", bound=Callable[..., Awaitable[None]])
ROUTES: dict[str, tuple[Callable[..., Awaitable[None]], list[inspect.Parameter]]] = {}


def route(name: str) -> Callable[[H], H]:
    """Serve the presses whose ids `press_id(name, …)` made.

    Arguments arrive as text, or as numbers where the parameter is an `int`; a last `str`
    takes the rest of the id, colons included. Posted buttons outlive releases, so a route's
    name and arguments may gain defaults but never change.
    """

    def register(handler: H) -> H:
        assert name not in ROUTES, name
        ROUTES[name] = handler, list(inspect.signature(handler).parameters.values())[1:]
        return handler

    return register


async def dispatch(ctx: Ctx) -> None:
    custom_id: str = ctx.incoming.data["custom_id"]
    try:
        prefix, name, *rest = custom_id.split(":", 2)
        handler, parameters = ROUTES[name if prefix == PREFIX else ""]
        words = rest[0].split(":", len(parameters) - 1) if rest else []
        args = [
            int(word) if parameter.annotation is int else word
            for word, parameter in zip(words, parameters, strict=False)
        ]
        call = handler(ctx, *args)
    except (KeyError, ValueError, TypeError):
        raise Refusal("I don't know that button. Run the command again for a fresh one.") from None
    await call

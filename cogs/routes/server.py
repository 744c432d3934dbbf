"""The routes of a server's set-up."""

from bot.ui.routes import declare


@declare("post-here")
def post_here() -> None: ...
@declare("no-posts")
def decline_posts() -> None: ...

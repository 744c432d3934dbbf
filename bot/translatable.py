"""Marking text for translation, in code that has no language of its own."""


def marked(message: str) -> str:
    """List a message in the catalogues, and return it unchanged for `say` to translate later."""
    return message

"""The catalogue holds all that players read."""

from string import Formatter

from scripts import words


def test_the_template_is_what_the_source_says():
    assert words.TEMPLATE.read_bytes() == words.template(), "run `make words`"


def test_every_argument_of_a_message_has_a_name():
    for message in words.extract():
        for form in message.id if message.pluralizable else [message.id]:
            fields = [field for _, field, _, _ in Formatter().parse(form) if field is not None]
            assert all(field.isidentifier() for field in fields), form

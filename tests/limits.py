"""The limits that only the real Discord, or its clients, would enforce."""

import re

ELEMENT = re.compile(
    r"``.+?``|`[^`]+`|<:\w+:\d+>|<t:\d+:\w>|<[@#]\d+>|\*\*.+?\*\*|\*.+?\*|https?://\S+"
    r"|[\u2190-\u2bff\U0001f000-\U0001faff]"
)
MENTION = re.compile(r"<@&?\d+>|</[a-z ]+:\d+>")


def utf16_length(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_block(text, most):
    assert utf16_length(text) <= most, f"{len(text)} characters"
    assert len(ELEMENT.findall(text or "")) <= 199, "clients draw at most 199 elements"


def check_form(form):
    assert utf16_length(form["title"]) <= 45
    for label in form["components"]:
        assert utf16_length(label["label"]) <= 45
        assert utf16_length(label.get("description")) <= 100
        assert len(label["component"]["custom_id"]) <= 100


def check_message(message):
    if "title" in message:
        check_form(message)
        return
    check_block(message.get("content"), 2000)
    total = 0
    for embed in message.get("embeds") or ():
        blocks = [
            (embed.get("title"), 256),
            (embed.get("description"), 4096),
            (embed.get("footer", {}).get("text"), 2048),
            (embed.get("author", {}).get("name"), 256),
        ]
        assert not MENTION.search(embed.get("description") or ""), "it may show as a raw id"
        for field in embed.get("fields", ()):
            assert not field["inline"], "inline fields stack on phones"
            blocks += [(field["name"], 256), (field["value"], 1024)]
        for text, most in blocks:
            check_block(text, most)
            total += utf16_length(text)
    assert total <= 6000
    rows = [row["components"] for row in message.get("components") or ()]
    assert len(rows) <= 5
    assert all(1 <= len(row) <= 4 for row in rows)
    controls = [control for row in rows for control in row]
    ids = [control["custom_id"] for control in controls if "custom_id" in control]
    assert len(set(ids)) == len(ids)
    assert all(len(custom_id) <= 100 for custom_id in ids)
    assert all(len(control.get("label", "")) <= 38 for control in controls)
    options = [option for control in controls for option in control.get("options", ())]
    assert all(utf16_length(option["label"]) <= 100 for option in options)
    assert all(utf16_length(choice["name"]) <= 100 for choice in message.get("choices", ()))
    assert all(len(control.get("options", ())) <= 25 for control in controls)

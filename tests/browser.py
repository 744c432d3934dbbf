"""Driving the demo in Chromium."""

import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ACES_UP = shutil.which("aces-up", path=Path(sys.executable).parent)
CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Demo:
    def __init__(self, page):
        self.page = page

    @property
    def last(self):
        return self.page.locator("#channel-message-list > [data-message-id]").last

    def settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def act(self, action):
        with self.page.expect_response(lambda r: r.request.method == "POST" and "action" in r.url):
            action()
        self.page.wait_for_timeout(60)
        self.settle()

    def read(self):
        """Wait as a reader would, or the next press is taken for a second tap."""
        self.page.wait_for_timeout(1500)

    def press(self, label):
        if label != "Deal":
            self.read()
        self.act(self.page.get_by_role("button", name=label).last.click)

    def choose(self, menu, option):
        self.page.get_by_role("combobox", name=menu).last.click()
        self.settle()
        self.act(self.page.get_by_role("option", name=option).first.click)

    def slash(self, command, **options):
        self.page.locator("#channel-composer-input").fill(f"/{command}")
        self.page.get_by_role("option").filter(has_text=f"/{command}").first.click()
        for name, value in options.items():
            box = self.page.locator(f"input[data-option={name}]")
            if not box.count():
                self.page.locator(".command-ghost").click()
                self.page.get_by_role("option").filter(has_text=name).first.click()
            box.fill(value)
            self.page.wait_for_timeout(700)  # suggestions come after a pause in typing
            suggested = (
                self.page.locator(".command-popup").get_by_role("option").filter(has_text=value)
            )
            if suggested.count():
                suggested.first.click()
        self.act(self.page.locator("#send-message").click)

    def play_out(self):
        """Take the discards, then the move or deal that the board puts forward."""
        while self.last.get_by_role("button", name="Discard all").count():
            green, blue = (
                self.last.locator(f".button-style-{style}", has_not_text="Learn")
                for style in (3, 1)
            )
            if not green.count() and "No deals left" in self.last.inner_text():
                self.read()
            self.act((green.last if green.count() else blue.first).click)

    def view_as(self, name):
        self.act(lambda: self.page.locator("#viewer-picker").select_option(label=name))


@contextmanager
def demo(directory, width=900, height=900, scale=1, flags=()):
    command = [ACES_UP, "demo", "--no-browser", *flags]
    with subprocess.Popen(command, cwd=directory, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = process.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:")
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
                size = {"width": width, "height": height}
                shown = Demo(browser.new_page(viewport=size, device_scale_factor=scale))
                shown.page.goto(url)
                shown.settle()
                yield shown
        finally:
            process.send_signal(signal.SIGTERM)
            status = process.wait(60)
    assert status == 0

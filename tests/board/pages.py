"""The board in a real browser, used as a person would use it."""

import contextlib
import os
import re
import shutil

from bridges import PATIENCE_SECONDS, engine
from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
NO_CHROMIUM = "Chromium was not found: install it, or set CHROMIUM to its path"

LAYOUT = "MGDDEBBRRTTCCCPPPEEXXFLLL"
DARK = f"junqi-dark setup1={LAYOUT} setup2={LAYOUT} startpos"
FLAG_IN_ONE = "junqi-open fen .2F.../.1M.../...../...../...../...../...../...../...../...../.2M.../.1F... p1"
# Entries of a QQ replay: yellow's commander takes an engineer, and yellow resigns.
QQ_ATTACK = bytes([0x5F, 2 << 3 | 1, 11, 10, 5, 10, 0, 0, 0, 0])
QQ_RESIGNATION = bytes([0xF5, 3, 0, 4, 0, 0, 0, 0, 0, 0])


def qq_replay(*entries):
    """A .jgs file of green against yellow."""
    zone = bytes.fromhex(engine("variant junqi-dark", f"setup p1 {LAYOUT}")[0]["jql"])[20:]
    chairs = b"".join(bytes([color]).ljust(28, b"\0") + zone.ljust(60, b"\0") for color in [2, 255, 0, 255])
    header = (b"QQGame JQS".ljust(25, b"\0") + bytes([2, len(entries)])).ljust(32, b"\0") + chairs
    return header.ljust(412, b"\0") + b"".join(entries)


@contextlib.contextmanager
def driver():
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright


def launch_chromium(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


@contextlib.contextmanager
def chromium():
    with driver() as playwright:
        yield launch_chromium(playwright)


def point(page, name):
    return page.locator(f'[data-point="{name}"]')


def centre(page, name):
    return page.evaluate(
        """name => {
            const button = document.querySelector(`[data-point=${name}]`);
            button.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = button.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""",
        name,
    )


def ends(move):
    return re.findall(r"[a-z]\d+", move)


def click(page, *names):
    """With the real mouse, but without `Locator.click`'s wait for two still frames."""
    for name in names:
        page.mouse.click(*centre(page, name))


def drag(page, start, end):
    page.mouse.move(*centre(page, start))
    page.mouse.down()
    page.mouse.move(*centre(page, end), steps=3)
    page.mouse.up()


def wait_until_movable(page, name):
    page.wait_for_function("name => document.querySelector(`.movable[data-point=${name}]`)", arg=name)


def wait_for_plies(page, count):
    page.wait_for_function("count => document.querySelectorAll('#moves li').length === count", arg=count)


def play(page, move, by=click):
    wait_until_movable(page, ends(move)[0])
    by(page, *dict.fromkeys(ends(move)))


def expect_on(page, name, text):
    expect(point(page, name)).to_have_accessible_name(re.compile(text))


def upload(page, button, content):
    with page.expect_file_chooser() as chooser:
        page.click(button)
    chooser.value.set_files({"name": "file", "mimeType": "application/octet-stream", "buffer": content})


def drop(page, content):
    page.evaluate(
        """bytes => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "file"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        list(content),
    )

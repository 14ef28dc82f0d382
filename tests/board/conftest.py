import os

import pytest
from bridges import PATIENCE_SECONDS, Bridge
from pages import CHROMIUM, NO_CHROMIUM, driver, launch_chromium

# Without a GPU, painting the wood's grain and the shadows takes much of a test's time.
PLAIN_LOOK = """const plain = new CSSStyleSheet();
plain.replaceSync("* { box-shadow: none !important; filter: none !important } body { background: none }");
document.adoptedStyleSheets = [plain];"""


@pytest.fixture(scope="session")
def bridge(tmp_path_factory):
    with Bridge(tmp_path_factory.mktemp("bridge")) as running:
        yield running


@pytest.fixture
def own_bridge(tmp_path):
    """For a test that breaks it."""
    with Bridge(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def playwright():
    with driver() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    if not CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_CHROMIUM)
    return launch_chromium(playwright)


@pytest.fixture
def visit(browser):
    """Opens a link in a browser context of its own. No page may have an error, or ask another host."""
    contexts, faults = [], []

    def open_page(link, traffic=None, **options):
        context = browser.new_context(**{"reduced_motion": "reduce", "locale": "en-US", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.add_init_script(PLAIN_LOOK)
        page = context.new_page()
        own = (link.partition("#")[0], "blob:")
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        if traffic is not None:
            page.on("requestfinished", traffic.append)
        page.goto(link)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults

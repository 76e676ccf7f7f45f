import functools
import http.server
import threading

import pytest
from playwright.sync_api import sync_playwright
from visitor import PAGE, Visitor, launch


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    return launch(playwright)


@pytest.fixture
def visit(browser):
    """Opens the page in a fresh profile. It must raise no error, and ask for nothing but itself."""
    contexts, visitors = [], []

    def open_page(url=None, before=None, **options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options})
        )
        if before:
            contexts[-1].add_init_script(before)
        visitors.append(Visitor(contexts[-1], url))
        return visitors[-1]

    yield open_page
    for context in contexts:
        context.close()
    for visitor in visitors:
        assert visitor.errors == []
        assert [
            url
            for url in visitor.requests
            if ".html" not in url and not url.startswith(("data:", "blob:"))
        ] == []


@pytest.fixture(scope="session")
def hosted_url():
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=PAGE.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/permlens.html"
        server.shutdown()

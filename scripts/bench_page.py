"""Times the page in Chromium. Run it with scripts/browser-python.

Given documents, it prints as JSON the seconds that each takes to its first and its whole figure.
"""

import json
import os
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright
from visitor import FIGURES, Visitor, desktop, launch

TOKENS = 16
SENTENCE = "New York is a city in the north of the land where many people live now"
WATCH_START = """addEventListener("DOMContentLoaded", () =>
    permlens.ready.then(() => { window.readyAt = performance.now(); }))"""


def first_result_ms(browser: Browser) -> float:
    """From the start of navigation, in a fresh profile."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.add_init_script(WATCH_START)
    ready_at = float(Visitor(context).page.evaluate("window.readyAt"))
    context.close()
    return ready_at


def opening_seconds(visitor: Visitor, document: Path) -> tuple[float, float]:
    started, first = time.perf_counter(), None
    visitor.drop(document)
    visitor.sees(f"Opened {document.name}", 10)
    while visitor.inside("isBusy()"):
        if first is None and "so far" in visitor.text():
            first = time.perf_counter() - started
        visitor.page.wait_for_timeout(10)
    whole = time.perf_counter() - started
    return first or whole, whole


def frame_times(visitor: Visitor) -> list[float]:
    """The program's part of each frame while the first chip is dragged to and fro."""
    x, y = visitor.place(f"chip {visitor.order()[0]}")
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.down()
    times = []
    for frame in range(120):
        visitor.page.mouse.move(x + 30 * (30 - abs(frame % 60 - 30)), y)
        times.append(visitor.page.evaluate("permlens.internal.loop.lastFrameMs"))
    visitor.page.mouse.up()
    return sorted(times[20:])


def processor_ms(browser: Browser, visitor: Visitor) -> float:
    """The median frame of the same drag, without the time in which other threads had the core."""
    browser.start_tracing(page=visitor.page, categories=["devtools.timeline"])
    frame_times(visitor)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    frames = [each for each in events if each["name"] == "FireAnimationFrame" and "tdur" in each]
    return float(statistics.median(each["tdur"] for each in frames)) / 1000


def main() -> None:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        if documents := sys.argv[1:]:
            visitor = Visitor(browser.new_context(viewport={"width": 1366, "height": 768}))
            print(json.dumps([opening_seconds(visitor, Path(each)) for each in documents]))
            return

        starts = [first_result_ms(browser) for _ in range(5)]
        print(f"First result: median {statistics.median(starts):.0f} ms, most {max(starts):.0f} ms")

        visitor = Visitor(browser.new_context(viewport={"width": 1366, "height": 768}))
        one_thread = {**os.environ, "PERMLENS_THREADS": "1"}
        for _ in range(3):
            page = visitor.inside(f"dragStepMs({TOKENS})")
            own = json.loads(desktop("bench", "--json", env=one_thread))["drag_ms"]
            print(
                f"Drag step: {page:.2f} ms, desktop on one thread {own:.2f} ms: {page / own:.1f}×"
            )

        visitor.type_sentence(SENTENCE)
        assert len(visitor.order()) == TOKENS
        for figure in FIGURES:
            visitor.click(f"tab {figure}")
            visitor.settle()
            times = frame_times(visitor)
            print(
                f"Own work a frame, {figure}: median {times[50]:.1f} ms, p95 {times[95]:.1f} ms; "
                f"processor time {processor_ms(browser, visitor):.1f} ms"
            )


if __name__ == "__main__":
    main()

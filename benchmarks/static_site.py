"""Measure the static site in Chromium, at a phone's size.

python -m benchmarks.static_site [size] [start] [speed] [slowing] [slowed] [memory]

It needs `make site extras`, Chromium and its driver, and a system with SIGSTOP.
"""

import gzip
import json
import os
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from statistics import median
from threading import Event, Thread

import psutil

import solver
from pisti_fast import Round
from tests.app.browser import drivers
from tests.app.browser.user import LARGE_PHONE, User
from tests.cli.running import ROOT
from tests.site.hosting import Hosted

SITE = ROOT / "build" / "site"
SLOWER, RUN_SECONDS = 4, 0.005  # after each such run, the page is stopped for three times as long
TIMES, POSITIONS = 5, 21

# From a tap until the page has all of its answer, by the page's own clock.
_TIMED_TAP = """
const [selector, done] = arguments;
const began = performance.now();
new MutationObserver((_changes, observer) => {
  if (document.body.getAttribute("aria-busy") === "true") return;
  observer.disconnect();
  done((performance.now() - began) / 1000);
}).observe(document.body, {attributeFilter: ["aria-busy"]});
document.querySelector(selector).click();
"""
# Given to each new page: it taps the hint as soon as there is one, and notes when that is shown.
_FIRST_HINT = """
new MutationObserver(() => {
  const hint = document.querySelector("#hint:enabled");
  if (hint) window.tapped ??= (setTimeout(() => hint.click()), performance.now() / 1000);
  if (document.querySelector(".hand .best")) window.hinted ??= performance.now() / 1000;
}).observe(document, {childList: true, subtree: true, attributes: true});
"""
_BENCH_IN_A_WORKER = """
const done = arguments[0];
const module = new URL("some/where/pisti.mjs", location.origin);
const code = `import("${module}").then((m) => m.load()).then((e) => postMessage(e.bench()))`;
const worker = new Worker(URL.createObjectURL(new Blob([code])));
worker.onmessage = ({data}) => done(worker.terminate() ?? data);
"""
_NATIVE = "from solver._site.answers import bench; print(bench(''))"


@contextmanager
def visitor(search=None):
    """In a new browser, after a first visit that has left the site ready for use offline."""
    with (
        tempfile.TemporaryDirectory() as downloads,
        drivers.launch("chromium", downloads) as driver,
    ):
        user = User(driver, "chromium", downloads)
        host = Hosted(SITE, user, search or {})
        try:
            user.arrive(host, LARGE_PHONE)
            user.until(lambda: user.run("return isKept()"))
            yield user, host
        finally:
            host.kill()


def processes(user, kind=""):
    all_of_them = psutil.Process(user.driver.service.process.pid).children(recursive=True)
    return [each for each in all_of_them if kind in " ".join(each.cmdline())]


@contextmanager
def slowed_down(user):
    """Stop and resume the pages' processes, with their workers. Real time goes on meanwhile."""
    renderers, is_over = [each.pid for each in processes(user, "--type=renderer")], Event()

    def send(number):
        for pid in renderers:
            with suppress(ProcessLookupError):
                os.kill(pid, number)

    def cycle():
        while not is_over.is_set():
            resumed = time.perf_counter()
            time.sleep(RUN_SECONDS)
            send(signal.SIGSTOP)
            time.sleep((SLOWER - 1) * (time.perf_counter() - resumed))
            send(signal.SIGCONT)

    (thread := Thread(target=cycle)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def timed_tap(user, selector):
    return user.driver.execute_async_script(_TIMED_TAP, selector)


def timed_hint(user, index):
    """In a match against the engine, taken up at a position that `counter` has played to."""
    position = solver.play_out(Round.deal(1, index), "counter", 48 - index * 2 % 44)
    while len(position.view().hand) == 1:
        position = solver.play_out(position, "counter", position.cards_left - 1)
    user.run("tap({position: arguments[0]}, '/new/play')", position.view().to_line())
    user.settle()
    return timed_tap(user, "#hint")


def play_until(user, selector, hints=False):
    while not user.all(selector):
        if hints and user.all("#hint:enabled"):
            user.tap("#hint")
        timed_tap(user, ".hand button:last-child" if user.hand else "#go-on")


def report(what, figures, unit="s"):
    print(f"{what}: median {median(figures):.2f} {unit}, {min(figures):.2f} to {max(figures):.2f}")


def size():
    """Of every request that a first visit makes."""
    with visitor() as (user, host):
        seconds = user.run("return performance.now() / 1000")
        user.driver.execute_cdp_cmd("Page.getInstallabilityErrors", {})  # it fetches the icons
        files = [(SITE / (name or "index.html")).read_bytes() for name in host.requests]
    packed = sum(min(len(data), len(gzip.compress(data, 6))) for data in files)
    print(f"First visit: {packed / 1e6:.2f} MB with gzip, {sum(map(len, files)) / 1e6:.2f} without")
    print(f"From a host on this machine, it is ready for use offline after {seconds:.1f} s")


def start():
    """From the start of navigation, in a new tab and offline, to the hint for a first card."""
    with visitor() as (user, host):
        user.tap("#play")
        host.kill()
        link, first, seconds = user.driver.current_url, user.driver.current_window_handle, []
        user.driver.get("about:blank")
        for _time in range(TIMES):
            time.sleep(1)
            user.driver.switch_to.new_window("tab")
            script = {"source": _FIRST_HINT}
            user.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", script)
            user.driver.get(link)
            time.sleep(2)
            seconds.append(user.until(lambda: user.run("return window.hinted && [tapped, hinted]")))
            user.driver.close()
            user.driver.switch_to.window(first)
    report("Second visit, to the table", [table for table, _hint in seconds])
    report("Second visit, to a first hint", [hint for _table, hint in seconds])


def speed():
    """The same Python code times both, in turns."""
    shares = []
    with visitor() as (user, host):
        host.clear()
        for _time in range(TIMES):
            avx2 = os.environ | {"PISTI_CPU": "avx2"}
            native = json.loads(subprocess.check_output([sys.executable, "-c", _NATIVE], env=avx2))
            site = user.driver.execute_async_script(_BENCH_IN_A_WORKER)
            rates = [each["expert_iterations_per_s"] for each in (site, native)]
            shares.append(100 * rates[0] / rates[1])
    report(f"expert, as a share of AVX2 (last: {rates[0]:,} of {rates[1]:,})", shares, "%")


def slowing():
    """How much longer a hint of fixed iterations takes, which is all but wholly the worker's."""
    with visitor({"iterations": 100_000, "seed": 1}) as (user, _host):
        plain = min(timed_hint(user, 0) for _time in range(3))
        with slowed_down(user):
            report("Our slowing", [timed_hint(user, 0) / plain for _time in range(3)], "times")
        user.driver.execute_cdp_cmd("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        report("Chromium's own", [timed_hint(user, 0) / plain for _time in range(3)], "times")


def slowed():
    with visitor() as (user, _host):
        report("A default hint, at full speed", [timed_hint(user, at) for at in range(POSITIONS)])
        with slowed_down(user):
            report("A default hint, slowed", [timed_hint(user, at) for at in range(POSITIONS)])
        seconds = []
        for _time in range(3):
            user.go("/")
            user.tap("#play")
            play_until(user, "#ending")
            with slowed_down(user):
                seconds.append(timed_tap(user, "#ending a"))
        report("A review of your plays in a round, slowed", seconds)


def memory():
    """On a second visit, after a match to 151 with a hint at every turn, and its review."""
    with visitor() as (user, host):
        first = user.driver.current_window_handle
        user.driver.switch_to.new_window("tab")  # with a process of its own
        user.driver.execute_cdp_cmd("Target.closeTarget", {"targetId": first})
        user.resize(LARGE_PHONE)
        user.visit(host.address)
        user.tap("#play")
        play_until(user, ".result", hints=True)
        user.tap("#ending a")
        tab = max(each.memory_full_info() for each in processes(user, "--type=renderer"))
    print(f"The tab's process: {tab.pss / 1e6:.0f} MB PSS, of which {tab.uss / 1e6:.0f} its own")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (size, start, speed, slowing, slowed, memory)}
    for name in sys.argv[1:] or measures:
        measures[name]()

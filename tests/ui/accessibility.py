"""Reads the window as a screen reader does, through AT-SPI, and navigates every chart by keyboard."""

import contextlib
import os
import subprocess
import sys
import time

environment = {name: value for name, value in os.environ.items() if name != "GTK_A11Y"}
# Warnings stay fatal for the window only: libatspi emits one here if it sends a request before a newer GTK is ready.
os.environ.pop("G_DEBUG", None)

import pyatspi
from gi.repository import GLib

FIXTURES = os.path.join(os.path.dirname(__file__), "..", "fixtures")
charts = []  # of the pages that have been shown


def iterate_descendants(node):
    yield node
    for child in node:
        if child is not None:
            yield from iterate_descendants(child)


def dispatch_events():
    while GLib.MainContext.default().iteration(False):
        pass


def iterate_nodes():
    dispatch_events()
    for application in pyatspi.Registry.getDesktop(0):
        application.clearCache()
        yield from iterate_descendants(application)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        try:
            if result := condition():
                return result
        except GLib.Error:  # a widget was destroyed while it was being read
            pass
        time.sleep(0.05)
    raise AssertionError(
        f"Timeout after 60 s waiting for the condition at line {condition.__code__.co_firstlineno}; the description is “{get_description()}”"
    )


def find_charts():
    """Reading the whole window is slow, so this is done once for each page."""
    charts[:] = [
        node
        for node in iterate_nodes()
        if node.getRole() == pyatspi.ROLE_IMAGE and node.getState().contains(pyatspi.STATE_FOCUSABLE)
    ]
    return charts


def read_charts():
    dispatch_events()
    for chart in charts:
        chart.clearCache()
    return charts


def get_focused_chart():
    return next((chart for chart in read_charts() if chart.getState().contains(pyatspi.STATE_FOCUSED)), None)


def press_keys(*keys):
    subprocess.run(["xdotool", "key", *keys], check=True)


def has_chip():
    """The chips come before the charts."""
    for node in iterate_nodes():
        if node.name.startswith("Remove the filter") or node.name == "Chart Options":
            return node.name != "Chart Options"
    return False


def get_description():
    chart = get_focused_chart()
    return chart.description if chart is not None else ""


def check_selection_adds_chip():
    press_keys("Return")
    wait_until(has_chip)
    press_keys("Escape")
    wait_until(lambda: not has_chip())


def check_row_selection():
    press_keys("Return")
    wait_until(lambda: get_description().endswith(", selected"))


def check_metric_selection():
    metric = get_description().partition(":")[0]
    assert not read_charts()[0].name.startswith(metric)
    press_keys("Return")
    wait_until(lambda: read_charts()[0].name.startswith(metric))


def move_cursor(*keys):
    before = get_description()
    press_keys(*keys)
    return wait_until(
        lambda: (now := get_description()) not in ("", before) and not now.startswith("Arrow keys") and now
    )


def check_chart(name, check_selection=check_selection_adds_chip, key="Right", expected_text=""):
    """Focuses the next chart, whose name must start with `name`, moves to `expected_text`, and selects it."""
    press_keys("F7")
    wait_until(lambda: (chart := get_focused_chart()) is not None and chart.name.startswith(name) and chart.description)
    move_cursor(key)
    assert any(expected_text in move_cursor(key) for _ in range(20)), get_description()
    check_selection()
    print(f"ok - {name}")


def switch_page(page, last_chart):
    wait_until(lambda: press_keys(f"alt+{page}") or any(chart.name.startswith(last_chart) for chart in find_charts()))


def check_buttons():
    buttons = [
        node for node in iterate_nodes() if node.getRole() in (pyatspi.ROLE_PUSH_BUTTON, pyatspi.ROLE_TOGGLE_BUTTON)
    ]
    unnamed = [
        f"{button.name!r} in {button.parent.name!r}" for button in buttons if button.name[:3] in ("", "Gtk", "Adw")
    ]
    assert len(buttons) > 10 and not unnamed, unnamed
    print(f"ok - {len(buttons)} buttons have names")


def check_offscreen_cells():
    """Moves to cells that are initially outside the viewport."""
    move_cursor(*["ctrl+Right"] * 12)
    assert move_cursor("End").endswith("Row 16")
    print("ok - the focus follows a table that scrolls")


def run_statement():
    """In focus order, the editor is between the two tables."""
    editor = next(node for node in iterate_nodes() if node.name == "SQL statement")
    for _ in range(20):
        press_keys("Tab")
        time.sleep(0.2)
        dispatch_events()
        editor.clearCache()
        if editor.getState().contains(pyatspi.STATE_FOCUSED):
            break
    press_keys("ctrl+Return")
    wait_until(
        lambda: any(chart.name == "Result" and chart.description.startswith("Arrow keys") for chart in read_charts())
    )


def check_tab_order(page, *expected_controls):
    """Presses Tab until the focus returns. Each (role, name prefix) must be reached, and every stop needs a name."""
    stops = []

    def record_stop(event):
        if event.detail1:
            stops.append(event.source)

    def count_stops():
        dispatch_events()
        return len(stops)

    pyatspi.Registry.registerEventListener(record_stop, "object:state-changed:focused")
    while not any(stop in stops[index + 2 :] for index, stop in enumerate(stops)):
        previous_count = count_stops()
        press_keys(*["Tab"] * 10)
        wait_until(lambda: count_stops() > previous_count)
    pyatspi.Registry.deregisterEventListener(record_stop, "object:state-changed:focused")
    controls = [(stop.getRoleName(), stop.name) for stop in stops]
    assert all(name[:3] not in ("", "Gtk", "Adw") for _, name in controls), controls
    for role, prefix in expected_controls:
        assert any(control[0] == role and control[1].startswith(prefix) for control in controls), (prefix, controls)
    print(f"ok - Tab reaches {len(controls)} named controls on the {page} page")


@contextlib.contextmanager
def open_window(argument, title):
    with subprocess.Popen([sys.argv[1], argument], env=environment) as window:
        try:
            subprocess.run(
                ["xdotool", "search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync"],
                check=True,
                timeout=60,
            )
            yield
            check_buttons()
            assert window.poll() is None
        finally:
            window.terminate()


with open_window("--sample", "Sample study"):
    switch_page(1, "Fault outcomes by bit")
    check_chart("Latency by line of tour.cu", key="Down", expected_text="Latency")
    check_chart("Latency by line of tour.sm_61.ptx", key="Down", expected_text="Latency")
    check_chart("Cycles per launch", key="Down")
    check_chart("Fault outcomes by instruction")
    check_chart("Fault outcomes by bit")
    switch_page(2, "SDC coverage against")
    check_chart("SDC rate by instruction and bit")
    check_chart("SDC rate by thread")
    check_chart("Output error")
    check_chart("SDC coverage against cost")
    check_tab_order("Faults", ("slider", "Budget"))
    switch_page(6, "Roofline")
    check_tab_order("Kernel", ("image", "What limits"), ("image", "Roofline"))
    switch_page(7, "Latency by line of tour.cu: ")
    press_keys("F7", "F7", "F7")
    wait_until(lambda: (chart := get_focused_chart()) is not None and chart.name.startswith("Largest changes"))
    assert "→" in move_cursor("Down")
    check_tab_order("Compare", ("image", "Largest changes"), ("push button", "Baseline"))
    switch_page(4, "Result")
    check_chart("Kernels: 16 of 32 records", check_row_selection)
    move_cursor("Right", "Right", "Right")
    check_offscreen_cells()
    run_statement()
    press_keys("F7")
    check_chart("Result", check_row_selection)

with open_window(os.path.join(FIXTURES, "simulator"), "simulator"):
    switch_page(3, "shaderinsncount")
    check_chart("Launches and copies over time")
    check_chart("GPU time by kernel", key="Down")
    check_chart("GPU metrics over time")
    check_chart("shaderinsncount per sample, by core")
    check_tab_order("Timeline", ("image", "Launches and copies"), ("push button", "Zoom In"))

with open_window(os.path.join(FIXTURES, "profilers", "nvprof-metrics.csv"), "nvprof-metrics"):
    switch_page(1, "Metrics")
    check_chart("gld_throughput", key="Down")
    check_chart("Metrics per launch", check_metric_selection, "Down")

with open_window(os.path.join(FIXTURES, "experiments", "tables", "timings.csv"), "timings"):
    wait_until(lambda: {"Time by size", "Mark", "Label of naive"} <= {node.name for node in iterate_nodes()})
    check_tab_order("Figures", ("scroll pane", "Preview"), ("push button", "Mark"), ("text", "Label of naive"))

"""Starts Firefox and WebKit under Selenium, each with a home folder of its own and motion reduced."""

import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service as WebKitService

from scripts import engines
from tests.cli.serving import plain_environment

_PATIENCE = 90  # Seconds. It only turns a hang into a failure.


class Engine:
    def __init__(self, driver):
        self.driver = driver
        driver.set_script_timeout(_PATIENCE)
        driver.set_page_load_timeout(_PATIENCE)


class Firefox(Engine):
    pointer = "touch"

    def resize(self, width, height):
        """Its window cannot be as narrow as a phone, but the page in it can."""
        tab = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(tab, viewport={"width": width, "height": height})


class WebKit(Engine):
    pointer = "mouse"  # WebKitGTK's driver has no touch.

    def resize(self, width, height):
        bars = self.driver.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + bars[0], height + bars[1])


@contextmanager
def firefox(home):
    program, geckodriver = engines.find_firefox(), engines.find_geckodriver()
    if not (program and geckodriver):
        pytest.skip(f"Firefox or its driver was not found. {engines.HOW_TO_GET_FIREFOX}")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.enable_bidi = True
    (profile := home / "profile").mkdir(exist_ok=True)
    for argument in ("--headless", "--profile", str(profile)):
        options.add_argument(argument)
    options.set_preference("intl.accept_languages", "en")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("ui.useOverlayScrollbars", 1)  # As on a phone, they take no room.
    service = webdriver.FirefoxService(geckodriver, env=_environment(home))
    with webdriver.Firefox(options, service) as driver:
        yield Firefox(driver)


@contextmanager
def webkit(home):
    program = engines.find_webkit_driver() or pytest.skip(
        f"WebKit was not found. {engines.HOW_TO_GET_WEBKIT}"
    )
    gtk = home / "gtk-3.0"
    gtk.mkdir(exist_ok=True)
    (gtk / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    # Its toolbar would keep the window wider than a phone.
    (gtk / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 4px }")
    with _virtual_screen() as display:
        environment = _environment(
            home,
            DISPLAY=display,
            GDK_BACKEND="x11",
            NO_AT_BRIDGE="1",
            WEBKIT_DISABLE_COMPOSITING_MODE="1",  # With no GPU, compositing is many times slower.
        )
        with webdriver.WebKitGTK(
            webdriver.WebKitGTKOptions(), WebKitService(program, env=environment)
        ) as driver:
            yield WebKit(driver)


def _environment(home, **settings):
    folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(home))
    return plain_environment(LC_ALL="C.UTF-8", **folders, **settings)


@contextmanager
def _virtual_screen():
    # From a network namespace, a desktop's socket file looks unused, and Xvfb would replace it.
    # So it listens on an abstract socket alone.
    command = ["Xvfb", "-nolisten", "tcp", "-nolisten", "unix", "-screen", "0", "1600x1400x24"]
    with subprocess.Popen([*command, "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            number = screen.stdout.readline().strip()
            assert number, "Xvfb did not start"
            yield f":{number}"
        finally:
            screen.terminate()

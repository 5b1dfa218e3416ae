"""Waits for a screen's work in the background."""

import time


def until(driver, condition, within_s=120):
    deadline = time.monotonic() + within_s
    while not condition():
        assert time.monotonic() < deadline, f"still waiting, with this on screen: {driver.text}"
        driver.app.woken.wait(0.2)
        driver.draw()
    return driver

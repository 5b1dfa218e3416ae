import pytest

from tests.ui.window.driver import Driver


@pytest.fixture
def window():
    """Opens a screen in a window of its own, and returns the driver."""

    def opening(screen, *arguments, size=(800, 600)):
        driver = Driver(size=size, reduced_motion=True)
        driver.app.push(screen(driver.app, *arguments))
        return driver.draw()

    return opening

"""Time as consensus counts it: only while this process was there to listen."""

from lanhearts.consensus.limits import STALL_S, WAKE_S

_ROUNDING_S = 1e-6


class WakingClock:
    """Leaves out sleep, freezes and jumps, so that our own stall never looks like silence."""

    def __init__(self, outer_now: float) -> None:
        self.now = 0.0
        self._outer_now = outer_now

    def advance(self, outer_now: float) -> float:
        gap = outer_now - self._outer_now
        self._outer_now = outer_now
        self.now += WAKE_S if gap > STALL_S else max(gap, 0.0)
        return self.now

    def wake_for(self, moment: float) -> float:
        """When, by the caller's clock, to wake for a moment of ours."""
        return self._outer_now + min(max(moment - self.now, 0.0), WAKE_S) + _ROUNDING_S

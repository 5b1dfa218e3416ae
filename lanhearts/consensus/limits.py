"""Every interval and bound that consensus works with."""

HEARTBEAT_S = 0.2
RECENT_S = 0.7  # heard within this time, a machine counts when the voters change
LOYALTY_S = 1.0  # after a word from the host, nobody else gets our vote for this long
SILENCE_S = 1.5  # a host this quiet, or this long without a majority, is no host
ELECTION_S = (1.2, 1.8)
RETRY_S = (0.2, 0.5)  # between campaigns
MAX_BACKOFF = 5  # times RETRY_S
STAGGER_S = 0.06  # between voters who all saw the host's link close
LEARNER_LAG_S = 0.02  # from a commit until learners are sent it
LEARNER_UPSET_S = 10.0  # learners may force a new term at most this often

# We ask to be woken every WAKE_S, so a gap of STALL_S means that this process stood still.
WAKE_S = 0.25
STALL_S = 0.5

PAYLOAD_BYTES = 64_000
BATCH_BYTES = 128_000
WINDOW_BYTES = 512_000  # sent to one peer and not yet acknowledged
ENTRY_OVERHEAD_BYTES = 24

MAX_INDEX = 2**32
MAX_TERM_STEP = 2**20
MAX_VOTERS = 64

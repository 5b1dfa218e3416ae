"""How much a visitor may ask for, and the counters that hold them to it."""

from lanhearts.rate_limit import Rate

CONNECTIONS = 192
CONNECTIONS_PER_ADDRESS = 48  # a browser opens six at once, and a router may hide several phones
IDLE_CONNECTION_S = 60.0
GUESTS = 32
PAGES_PER_GUEST = 4
MESSAGE_BYTES = 2048
HELLO_S = 5.0
SILENCE_S = 15.0
CLOSING_S = 1.0
ENDING_S = 10.0
UNREAD_UPDATES = 4
UNREAD_REFUSALS = 8
ADDRESSES = 1024

REQUESTS = Rate(burst=600, per_s=50)  # per address
MESSAGES = Rate(burst=40, per_s=10)  # per page
CODE_TRIES = Rate(burst=5, per_s=1 / 60)  # per address
ALL_CODE_TRIES = Rate(burst=20, per_s=1 / 30)  # from everybody together

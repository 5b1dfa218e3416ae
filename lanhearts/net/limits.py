"""Every bound and timer of the network layer."""

from lanhearts.rate_limit import Rate

# Ports. They lie below every system's range of ephemeral ports.
PORT = 24747
PORT_COUNT = 40  # tried in turn before any free port is taken
BEACON_PORT = 24747
LOWEST_PORT = 1024  # hearsay never makes us dial a system service

# Sizes
FRAME_BYTES = 1 << 20  # between room peers
CARD_BYTES = 16_384
NOTE_BYTES = CARD_BYTES
MESSAGE_BYTES = CARD_BYTES + 256  # anything that is not a room frame
HANDSHAKE_BYTES = 16_384  # all that a connection may send before it is a link
ROOM_ID_BYTES = 256
ARRAY_ITEMS = 65_536
MAP_ITEMS = 4096
ADDRESSES = 6  # of one machine

# Bytes waiting to be sent. Past these the slow reader is disconnected.
UNSENT_BYTES_STRANGER = 256 << 10
UNSENT_BYTES_ROOM_PEER = 8 << 20
UNSENT_BYTES_IN_ALL = 32 << 20

# Connections
HANDSHAKES = 64
HANDSHAKES_PER_HOST = 32
HANDSHAKE_S = 5.0
ACCEPTS = Rate(150, 300)
ACCEPTS_PER_HOST = Rate(30, 100)
LINKS = 96
LINKS_PER_HOST = 48
ROOM_PEERS = 64
REMEMBERED = 256  # entries in any table that other machines can fill

# Traffic on one link
MESSAGES = Rate(50, 300)  # past this the link is closed
NOTES_SENT = Rate(5, 25)  # past these a note is dropped
NOTES_RECEIVED = Rate(10, 50)
FRAMES = Rate(5000, 10_000)  # past this reading slows down
FRAME_UNIT_BYTES = 4096  # a long frame counts once more for each of these
FRAMES_PER_TURN = 64  # then the other links get their turn
CARD_GAP_S = 0.1
INTRODUCTION_GAP_S = 0.2

# Liveness is counted in ticks, so a stall of our own, however long, is a single tick.
TICK_S = 0.5
KEEPALIVE_TICKS = 4
DOUBT_TICKS = 9
DEAD_TICKS = 16
ADAPTER_POLL_S = 1.0
ASLEEP_S = 5.0  # a gap this long between two ticks means that the lid was closed
TWIN_PONG_S = 1.0  # the wait for a sign of life from a peer that seems to have restarted
SETTLE_TICKS = 2  # a second link that comes this soon is a duplicate, not a replacement
FLUSH_S = 0.3

# Dialling
CONNECT_S = 0.85  # a new SYN every second beats TCP's own back-off
REDIAL_S = 0.9
BACK_OFF_S = 4.0
REFUSED_PAUSE_S = 3.0  # two more tries fit in DEAD_TICKS, which keeps a sighting alive
HEARSAY_LIFE_S = 30.0
MDNS_LIFE_S = 600.0  # it does not repeat itself, and a firewall's question may wait this long
LOST_LIFE_S = 3600.0  # a neighbour that fell silent is dialled for this long
HEARSAY_DIALS = Rate(10, 40)  # for each of beacons, mDNS, introductions, twins and the lost
OWN_DIALS = Rate(60, 120)  # for each of sought addresses and lost room peers
DIALS_AT_ONCE = 32  # for each of those seven

# Discovery
BEACON_GAP_S = 2.0
BEACONS_HEARD = Rate(500, 500)
BEACON_ANSWERS = Rate(20, 50)
MDNS_REST_S = 5.0  # before another start, after a failure or a flood
MDNS_ANNOUNCEMENT_GAPS_S = (1.0, 2.0)  # RFC 6762, 8.3: a few, and never periodic
MDNS_QUESTION_GAPS_S = (1.0, 3600.0)  # 5.2: the first, which then doubles, and the longest
MDNS_RECORDS = 5000  # after this many new ones, zeroconf starts afresh with an empty cache

# Password exchanges. One that succeeds is not counted.
TRIES = Rate(1 / 5, 24)
TRIES_PER_HOST = Rate(1 / 15, 8)
TRIES_PER_KNOWN_PEER = Rate(1 / 2, 8)
TRY_WAIT_TICKS = 5  # waiting for a try, before the peer hears "too-many-tries"

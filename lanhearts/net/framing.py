"""Typed values to msgpack and back, with every length bounded."""

from typing import Any, TypeVar, overload

import msgpack
import msgspec

from lanhearts.net import limits

T = TypeVar("T")

_skim = msgspec.msgpack.Decoder(msgspec.Raw).decode


class BadFrame(ValueError):
    """Another machine sent something that the protocol does not allow."""


def pack(value: object) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(value, builtin_types=(bytes,)))
    return packed


@overload
def unpack(data: bytes, type: type[T]) -> T: ...
@overload
def unpack(data: bytes, type: Any) -> Any: ...
def unpack(data: bytes, type: Any) -> Any:
    """The value of this type that data holds. Anything else raises `BadFrame`."""
    try:
        # msgpack makes room for an array before it reads the items, so nested false lengths would
        # cost hundreds of megabytes. Skimming allocates nothing and proves the items are there.
        _skim(data)
        plain = msgpack.unpackb(
            data,
            strict_map_key=False,
            ext_hook=_refuse_extension,
            max_str_len=limits.FRAME_BYTES,
            max_bin_len=limits.FRAME_BYTES,
            max_array_len=limits.ARRAY_ITEMS,
            max_map_len=limits.MAP_ITEMS,
            max_ext_len=0,
        )
        return msgspec.convert(plain, type, builtin_types=(bytes,))
    except (ValueError, TypeError, OverflowError, RecursionError, msgspec.MsgspecError) as error:
        # The libraries quote the junk in their messages, and ours may reach a terminal.
        raise BadFrame(ascii(str(error)[:200])[1:-1] or "not msgpack") from None


def _refuse_extension(code: int, data: bytes) -> None:
    raise ValueError("extension types are not used")

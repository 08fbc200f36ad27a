"""Unix `compress` (.Z), in which UCI keeps page-blocks, and which the standard library cannot read."""

from imbench.data.limits import MAX_MEMBER_BYTES
from imbench.errors import InputError

_CLEAR = 256


def uncompress(source: str, packed: bytes) -> bytes:
    """Codes come in groups of eight. A change of their width discards the rest of a group."""
    if len(packed) < 3 or packed[:2] != b"\x1f\x9d" or not packed[2] & 0x80 or not 9 <= packed[2] & 0x1F <= 16:
        raise InputError(f"{source}: is not a .Z file")
    most_bits = packed[2] & 0x1F
    phrases = [bytes([byte]) for byte in range(256)] + [b""]
    unpacked, previous, bits, start = bytearray(), b"", 9, 3
    while group := packed[start : start + bits]:
        start += bits
        codes = int.from_bytes(group, "little")
        for place in range(8 * len(group) // bits):
            code = codes >> (place * bits) & ((1 << bits) - 1)
            if code == _CLEAR:
                del phrases[_CLEAR + 1 :]
                previous, bits = b"", 9
                break
            if code > len(phrases) or (code == len(phrases) and not previous):
                raise InputError(f"{source}: is damaged")
            phrase = phrases[code] if code < len(phrases) else previous + previous[:1]
            if previous and len(phrases) < 1 << most_bits:
                phrases.append(previous + phrase[:1])
            unpacked += phrase
            previous = phrase
            if len(phrases) == 1 << bits and bits < most_bits:
                bits += 1
                break
        if len(unpacked) > MAX_MEMBER_BYTES:
            raise InputError(f"{source}: unpacks past the limit of {MAX_MEMBER_BYTES >> 20} MiB")
    return bytes(unpacked)

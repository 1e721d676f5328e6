#!/usr/bin/env python3
"""create-icon.py RSVG_CONVERT SVG_FILE ICO_FILE: writes a Windows icon that holds one PNG image for each size."""
import struct
import subprocess
import sys
from pathlib import Path

ICON_SIZES = (16, 24, 32, 48, 64, 256)
HEADER = struct.Struct("<2xHH")  # type (1 for an icon), image count
ENTRY = struct.Struct("<BB2xHHII")  # width, height (0 means 256), planes, bits per pixel, byte count, offset


def main(converter: str, svg_file: str, ico_file: str) -> None:
    images = [subprocess.check_output([converter, "-w", str(size), "-h", str(size), svg_file]) for size in ICON_SIZES]
    directory = HEADER.pack(1, len(images))
    offset = HEADER.size + ENTRY.size * len(images)
    for size, image in zip(ICON_SIZES, images):
        directory += ENTRY.pack(size % 256, size % 256, 1, 32, len(image), offset)
        offset += len(image)
    Path(ico_file).write_bytes(directory + b"".join(images))


if __name__ == "__main__":
    main(*sys.argv[1:])

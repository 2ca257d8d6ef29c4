"""An uploaded picture as we keep it: upright, scaled down, and with none of its metadata."""

from io import BytesIO
from math import ceil
from threading import Lock
from typing import IO, NamedTuple

from PIL import ExifTags, Image, JpegImagePlugin

from armybuilder.rules import limits
from armybuilder.rules.refusals import Refused

_FORMATS = ("JPEG", "PNG", "WEBP")
_LONG_SIDE = 1600
_THUMBNAIL_SIDE = 480
_QUALITY = 82
_TURNS = {
    2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 4: "FLIP_TOP_BOTTOM", 5: "TRANSPOSE", 6: "ROTATE_270", 7: "TRANSVERSE",
    8: "ROTATE_90",
}  # fmt: skip
_PATIENCE = 15
# One at a time, since decoding the largest takes some hundred megabytes.
_turn = Lock()
# Our own limits are checked before anything is decoded, and Pillow's would warn of a JPEG within them.
Image.MAX_IMAGE_PIXELS = None


class Scaled(NamedTuple):
    content: bytes
    thumbnail: bytes

    @property
    def dimensions(self) -> tuple[int, int]:
        with Image.open(BytesIO(self.content)) as image:
            return image.size


def _require_few_pixels(image: Image.Image) -> None:
    most = limits.PICTURE_PIXELS
    # A progressive JPEG is held whole even when it is decoded scaled down.
    if isinstance(image, JpegImagePlugin.JpegImageFile) and not image.info.get("progressive"):
        most = limits.JPEG_PIXELS
    if image.width * image.height > most:
        raise Refused("picture_too_many_pixels", width=image.width, height=image.height, limit=most // 10**6)


def _decoded(image: Image.Image) -> Image.Image:
    shrink = _LONG_SIDE / max(image.size)
    image.draft(None, (ceil(image.width * shrink), ceil(image.height * shrink)))
    if image.mode == "I;16":
        # Converting would turn all but the darkest greys white.
        image = image.point(lambda grey: grey / 256).convert("L")
    if image.mode not in ("RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((_LONG_SIDE, _LONG_SIDE))
    # Pillow's `exif_transpose` also writes the tags out again, and fails on a damaged one.
    if turn := _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1)):
        image = image.transpose(Image.Transpose[turn])
    upright = image.convert("RGBA")
    # A new picture has no metadata, and is white where the old one was transparent.
    plain = Image.new("RGB", upright.size, "white")
    plain.paste(upright, mask=upright)
    return plain


def _jpeg(image: Image.Image) -> bytes:
    output = BytesIO()
    image.save(output, "JPEG", quality=_QUALITY, optimize=True)
    return output.getvalue()


def scale(file: IO[bytes]) -> Scaled:
    if not _turn.acquire(timeout=_PATIENCE):
        raise Refused("pictures_busy")
    try:
        with Image.open(file, formats=_FORMATS) as uploaded:
            _require_few_pixels(uploaded)
            image = _decoded(uploaded)
    except (OSError, SyntaxError, ValueError):
        raise Refused("not_a_picture") from None
    finally:
        _turn.release()
    content = _jpeg(image)
    image.thumbnail((_THUMBNAIL_SIDE, _THUMBNAIL_SIDE))
    return Scaled(content, _jpeg(image))

"""Paint colours matter, so pixels are converted to sRGB before their profile is dropped."""

from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageCms

from garage.imaging.profiles import ADOBE_RGB, DISPLAY_P3

NCLX_DISPLAY_P3 = 12
EXIF_UNCALIBRATED = 0xFFFF


def declared_profile(image: Image.Image, exif: Image.Exif) -> bytes | None:
    """The embedded ICC profile, or one for a colour space that the file only names."""
    if embedded := image.info.get("icc_profile"):
        return bytes(embedded)
    if image.info.get("nclx_profile", {}).get("color_primaries") == NCLX_DISPLAY_P3:
        return DISPLAY_P3
    if exif.get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.ColorSpace) == EXIF_UNCALIBRATED:
        with suppress(KeyError):  # Cameras set to Adobe RGB say so here and embed nothing.
            if exif.get_ifd(ExifTags.IFD.Interop)[ExifTags.Interop.InteropIndex] == "R03":
                return ADOBE_RGB
    return None


def to_eight_bits(image: Image.Image) -> Image.Image:
    """Into a mode that resamples smoothly, still in the file's own colour space."""
    if image.mode.startswith("I"):  # A plain conversion would clip 16-bit greys to white.
        return image.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    if image.has_transparency_data:
        mode = "LA" if image.mode in ("L", "LA") else "RGBA"
    elif image.mode in ("L", "CMYK"):
        mode = image.mode
    else:
        mode = "RGB"
    return image if image.mode == mode else image.convert(mode)


def to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    has_alpha = image.mode in ("LA", "RGBA")
    colours = image.convert(image.mode.removesuffix("A"))
    if profile:
        # A broken profile, or one for another mode, is ignored, as browsers ignore it.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            source = ImageCms.getOpenProfile(BytesIO(profile))
            colours = ImageCms.buildTransform(source, srgb, colours.mode, "RGB").apply(colours)
    colours = colours.convert("RGB")
    if has_alpha:
        colours.putalpha(image.getchannel("A"))
    return colours

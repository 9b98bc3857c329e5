from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageFile

from garage.imaging.colour import declared_profile
from garage.imaging.faults import Fault, Unusable
from garage.imaging.pictures import develop, fault_in_header
from garage.imaging.profiles import ADOBE_RGB, DISPLAY_P3
from tests.garage import pictures
from tests.garage.pictures import HEIC, PAINT, encode, swatch

# PAINT read in each space, converted with the matrices of CSS Color 4.
P3_PAINT = (216, 69, 50)
ADOBE_PAINT = (230, 79, 56)


def developed(content):
    return Image.open(BytesIO(develop(BytesIO(content)).large))


def near(colour):
    return pytest.approx(colour, abs=3)


def camera_adobe_rgb():
    exif = Image.Exif()
    interop = {ExifTags.Interop.InteropIndex: "R03"}
    exif[ExifTags.IFD.Exif] = {ExifTags.Base.ColorSpace: 0xFFFF, ExifTags.IFD.Interop: interop}
    return encode(swatch(), exif=exif)


def two_frames(kind):
    return encode(swatch(), kind, save_all=True, append_images=[swatch("blue")])


def cyan(**options):
    return encode(swatch((255, 0, 0, 0), "CMYK"), **options)


COLOURS = {
    "jpeg": (encode(swatch()), PAINT),
    "mpo": (two_frames("MPO"), PAINT),
    "animated gif": (two_frames("GIF"), PAINT),
    "animated png": (two_frames("PNG"), PAINT),
    "webp": (encode(swatch(), "WEBP", lossless=True), PAINT),
    "avif": (encode(swatch(), "AVIF"), PAINT),
    "tiff": (encode(swatch(), "TIFF"), PAINT),
    "heic in display p3": (HEIC, P3_PAINT),
    "display p3": (encode(swatch(), icc_profile=DISPLAY_P3), P3_PAINT),
    "adobe rgb": (encode(swatch(), icc_profile=ADOBE_RGB), ADOBE_PAINT),
    "adobe rgb named in exif": (camera_adobe_rgb(), ADOBE_PAINT),
    "broken profile": (encode(swatch(), icc_profile=b"nonsense"), PAINT),
    "broken exif": (encode(swatch(), "PNG", exif=b"Exif\0\0nonsense"), PAINT),
    "cmyk": (cyan(), (0, 255, 255)),
    "cmyk with a profile": (cyan(icc_profile=pictures.grey_ink_profile()), (119, 119, 119)),
    "16-bit grey": (encode(swatch(0x8080, "I;16"), "PNG"), (128, 128, 128)),
    "16-bit colour": (pictures.deep_png(), PAINT),
    "transparent": (encode(swatch((*PAINT, 128), "RGBA"), "PNG"), (*PAINT, 128)),
    "transparent p3": (
        encode(swatch((*PAINT, 128), "RGBA"), "PNG", icc_profile=DISPLAY_P3),
        (*P3_PAINT, 128),
    ),
    "transparent grey": (encode(swatch((90, 128), "LA"), "PNG"), (90, 90, 90, 128)),
}


@pytest.mark.parametrize(("content", "colour"), COLOURS.values(), ids=COLOURS)
def test_the_first_frame_keeps_its_colour_in_srgb(content, colour):
    image = developed(content)
    assert (image.format, image.n_frames) == ("WEBP", 1)
    assert image.getpixel((20, 20)) == near(colour)
    assert not {"icc_profile", "exif", "xmp"} & image.info.keys()


@pytest.mark.parametrize(
    ("orientation", "size", "blue_corner"),
    [
        (1, (80, 40), (5, 5)),
        (2, (80, 40), (75, 5)),
        (3, (80, 40), (75, 35)),
        (4, (80, 40), (5, 35)),
        (5, (40, 80), (5, 5)),
        (6, (40, 80), (35, 5)),
        (7, (40, 80), (35, 75)),
        (8, (40, 80), (5, 75)),
    ],
)
def test_a_phone_photo_is_turned_upright(orientation, size, blue_corner):
    image = developed(pictures.phone_jpeg(orientation))
    assert image.size == size
    assert image.getpixel(blue_corner) == pytest.approx((0, 0, 255), abs=12)


def test_a_tiff_is_turned_only_once():
    tiff = encode(swatch(), "TIFF", tiffinfo={ExifTags.Base.Orientation: 6})
    assert developed(tiff).size == (48, 64)


@pytest.mark.parametrize(
    ("size", "large", "thumbnail"),
    [((4000, 1000), (2000, 500), (720, 180)), ((9000, 1), (2000, 1), (720, 1))],
)
def test_pictures_are_scaled_down(size, large, thumbnail):
    result = develop(BytesIO(encode(swatch(size=size))))
    assert Image.open(BytesIO(result.large)).size == result.size == large
    assert Image.open(BytesIO(result.thumbnail)).size == thumbnail


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@pytest.mark.parametrize(
    ("content", "padding", "fault"),
    [
        (b"", 0, Fault.NOT_A_PICTURE),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", 0, Fault.NOT_A_PICTURE),
        (encode(swatch(), "EPS"), 0, Fault.NOT_A_PICTURE),
        (encode(swatch()), 30 * 2**20, Fault.TOO_LARGE),
        (pictures.png_claiming(11_000, 10_001), 0, Fault.TOO_MANY_PIXELS),
        (pictures.png_claiming(60_000, 60_000), 0, Fault.TOO_MANY_PIXELS),
        (pictures.png_claiming(11_000, 10_000), 0, None),
    ],
    ids=["empty", "svg", "eps", "30 MB", "just over", "far over", "at the limit"],
)
def test_the_header_is_judged_without_decoding(monkeypatch, content, padding, fault):
    monkeypatch.delattr(ImageFile.ImageFile, "load")
    assert fault_in_header(BytesIO(content + bytes(padding))) == fault


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "HEIC"])
def test_a_truncated_file_is_refused(kind):
    with pytest.raises(Unusable) as refusal:
        developed(HEIC[:-20] if kind == "HEIC" else pictures.truncated(kind))
    assert refusal.value.fault == Fault.DAMAGED


def test_a_heic_may_name_display_p3_without_embedding_it():
    image = swatch()
    image.info["nclx_profile"] = {"color_primaries": 12}
    assert declared_profile(image, Image.Exif()) == DISPLAY_P3

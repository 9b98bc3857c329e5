import segno


def qr_code(address: str) -> str:
    """An inline SVG that takes its container's size. It holds only paths, so is safe in a page."""
    return segno.make_qr(address).svg_inline(omitsize=True, light="#fff")

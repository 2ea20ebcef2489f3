import subprocess
import sys

import zxingcpp
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from p2phearts.ui.qr import QUIET_ZONE, modules
from tests.client.script import PHONES


@settings(max_examples=20, deadline=None)
@given(st.ip_addresses(v=4), st.integers(1, 65535), st.from_regex(r"[A-Za-z0-9_-]{22}", fullmatch=True))
def test_any_invitation_makes_a_small_code_that_reads_back(host, port, token):
    url = f"http://{host}:{port}/#{token}"
    rows = modules(url)
    assert {len(rows), *map(len, rows)} == {29}
    picture = Image.frombytes("L", (29, 29), bytes(255 * (not dark) for row in rows for dark in row))
    picture = ImageOps.scale(ImageOps.expand(picture, QUIET_ZONE, 255), 4, Image.Resampling.NEAREST)
    assert zxingcpp.read_barcode(picture, formats=zxingcpp.BarcodeFormat.QRCode).text == url


def test_a_short_text_makes_the_smallest_code_that_a_camera_reads():
    assert len(modules("1")) == 21


def test_the_library_is_loaded_only_for_a_code():
    program = f"""
import sys, p2phearts.ui.plain, p2phearts.ui.screen, p2phearts.ui.screen.table.visit
from p2phearts.ui.qr import modules
print("segno" in sys.modules, bool(modules({PHONES.url!r})), "segno" in sys.modules)
"""
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["False", "True", "True"]

"""Builds the program that needs no Python, for the system that this runs on.

    uv run --isolated --no-dev --group build tools/build.py

It writes the folder dist/p2phearts, and beside it that folder as one archive, which is the thing to hand out.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from importlib import metadata
from pathlib import Path

import PyInstaller.__main__
from packaging.requirements import Requirement

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from p2phearts import __version__  # noqa: E402

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
UNUSED = (
    # What a developer's environment has, and a library would import if it were there.
    *("PIL", "pygments", "setuptools", "yaml", "hypothesis", "pytest", "mypy"),
    *("tkinter", "unittest", "pydoc", "doctest", "pdb", "curses", "xmlrpc"),
    *("numpy.f2py", "numpy.testing"),
)
READ_ME = """\
p2phearts {version}: Hearts for people on one network.

Unpack the whole folder and keep it together. Then double-click p2phearts.
{first_time}

Whenever the game names a command, such as "p2phearts doctor", quit the game and type it in the
window that stays open. In a terminal in this folder, type it as {command} doctor.

The licences of the libraries inside are in _internal/licences.
"""
FIRST_TIME = {
    "windows": 'It is not signed. If Windows "protected your PC", choose More info, then Run anyway.',
    "macos": "It is not signed, so macOS refuses it at first. In Terminal, type xattr -cr and a space,\n"
    "drag this folder onto the window, and press Return.",
    "linux": "If the file manager only offers to open it with something, right-click it and choose Run.",
}


def freeze(out: Path, *, one_file: bool) -> None:
    with tempfile.TemporaryDirectory() as work:
        options = [
            *("--name", "p2phearts", "--console", "--onefile" if one_file else "--onedir", "--noupx"),
            *("--distpath", out, "--workpath", work, "--specpath", work, "--paths", ROOT),
            *("--noconfirm", "--log-level", "WARN"),
            # These are imported by name, or from compiled code, where PyInstaller cannot see it.
            *("--collect-submodules", "p2phearts", "--collect-submodules", "zeroconf"),
            *("--hidden-import", "_cffi_backend", "--collect-data", "p2phearts"),
            *(f"--exclude-module={name}" for name in UNUSED),
        ]
        PyInstaller.__main__.run([*map(str, options), str(ROOT / "p2phearts" / "launcher.py")])


def has_symbols(library: Path) -> bool:
    return b".debug_info" in subprocess.check_output(["objdump", "--section-headers", library])


def strip(folder: Path) -> None:
    """Linux's libraries come with their debugging symbols, which are half their size."""
    for library in folder.rglob("*.so*"):
        # strip can spoil a library that was rewritten after linking, as those in a wheel's .libs are.
        if library.is_symlink() or library.parent.suffix == ".libs":
            continue
        # So is the Python that uv fetches, which comes without symbols anyway.
        if not library.name.startswith("libpython") or has_symbols(library):
            subprocess.run(["strip", "--strip-unneeded", library], check=True)


def libraries() -> dict[str, metadata.Distribution]:
    """All that the game requires on this system, directly or not."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    wanted, found = list(project["dependencies"]), {}
    while wanted:
        need = Requirement(wanted.pop())
        name = re.sub("[-_.]+", "-", need.name).lower()
        if name not in found and (need.marker is None or need.marker.evaluate({"extra": ""})):
            found[name] = metadata.distribution(name)
            wanted += found[name].requires or ()
    return found


def add_papers(folder: Path) -> None:
    licences = folder / "_internal" / "licences"
    licences.mkdir()
    for name, library in libraries().items():
        files = [file for file in library.files or () if re.match("LICEN[CS]E|COPYING|NOTICE", file.name)]
        heading = f"{name} {library.version}"
        texts = [Path(file.locate()).read_text(encoding="utf-8", errors="replace") for file in files]
        (licences / f"{name}.txt").write_text("\n\n".join([heading, *texts]), encoding="utf-8")
    places = (Path(os.__file__).parent, Path(sys.base_prefix))
    for python in (file for place in places for file in place.glob("LICENSE*.txt")):
        shutil.copyfile(python, licences / "python.txt")
    command = ".\\p2phearts" if SYSTEM == "windows" else "./p2phearts"
    text = READ_ME.format(version=__version__, first_time=FIRST_TIME[SYSTEM], command=command)
    (folder / "README.txt").write_text(text, encoding="utf-8")


def pack(folder: Path) -> Path:
    """A zip would lose the links between libraries, and with some unpackers the right to run."""
    machine = {"amd64": "x86_64", "aarch64": "arm64"}.get(
        platform.machine().lower(), platform.machine().lower()
    )
    name = folder.with_name(f"p2phearts-{__version__}-{SYSTEM}-{machine}")
    kind = "zip" if SYSTEM == "windows" else "gztar"
    return Path(shutil.make_archive(str(name), kind, folder.parent, folder.name))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="where to write (default dist)")
    parser.add_argument("--one-file", action="store_true", help="to compare: it unpacks itself at each start")
    args = parser.parse_args()
    if SYSTEM == "linux" and not shutil.which("strip"):
        sys.exit("The build needs strip and objdump. Install binutils.")
    out = args.out.resolve()
    # PyInstaller looks for the game in processes of its own.
    os.environ["PYTHONPATH"] = str(ROOT)
    freeze(out, one_file=args.one_file)
    if args.one_file:
        return
    folder = out / "p2phearts"
    if SYSTEM == "linux":
        strip(folder)
    add_papers(folder)
    subprocess.run([folder / "p2phearts", "--version"], stdin=subprocess.DEVNULL, check=True)
    archive = pack(folder)
    print(f"{archive}: {archive.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()

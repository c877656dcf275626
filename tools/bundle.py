"""Packs the program, the C tests and the benchmark's scenes, with the libraries that they load."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build/release"
LIMIT_BYTES = 60_000_000
SCENES = ("model", "spheres", "city", "lights", "crowd")

# There is no room for these, and none of them has to do with a graphics card.
TOO_LARGE = re.compile(r"libembree|libOpenImageDenoise|diorama-convert|draco|libwebsockets")

# The C library belongs to the machine. So does the C++ runtime: a driver may need a newer one than
# could be packed, and a process gets only one.
THE_MACHINES = re.compile(r"ld-linux|lib(c|m|dl|rt|pthread|resolv|util|mvec|gcc_s|stdc\+\+)\.so")


def run(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True)


def is_elf(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def loaded_on_first_use() -> dict[str, Path]:
    """Files by soname."""
    lines = (BUILD / "loaded-on-first-use.txt").read_text().splitlines()
    rows = [line.split(" ", 2) for line in lines]
    return {name: Path(file) for _, name, file in rows if not TOO_LARGE.match(name)}


def linked_with(files: list[Path]) -> dict[str, Path]:
    """Files by soname, however indirectly they are needed."""
    pairs = re.findall(r"^\t(\S+) => (/.*) \(0x", run("ldd", *files), re.MULTILINE)
    return {name: Path(file) for name, file in pairs if not THE_MACHINES.search(name)}


def copy_programs(folder: Path) -> None:
    for component in "library", "program":
        run("cmake", "--install", BUILD, "--prefix", folder, "--component", component)
    for companion in list(folder.glob("lib/diorama/*")):
        if TOO_LARGE.match(companion.name):
            companion.unlink()
    shutil.copy(BUILD / "tests/all_tests", folder / "bin")
    shutil.copytree(ROOT / "packaging/bundle", folder, dirs_exist_ok=True)
    code = shutil.ignore_patterns("*.[ch]", "*.py", "*.comp", "CMakeLists.txt", "__pycache__")
    shutil.copytree(ROOT / "tests", folder / "tests", ignore=code)
    (folder / "examples").mkdir()
    shutil.copy(BUILD / "examples/live", folder / "examples")


def copy_libraries(folder: Path) -> None:
    libraries = loaded_on_first_use()
    # A container is often given a driver, and no loader.
    loader = "libvulkan.so.1"
    libraries[loader] = libraries["libpng16.so.16"].with_name(loader)
    libraries |= linked_with([*filter(is_elf, folder.rglob("*")), *libraries.values()])
    for name, file in libraries.items():
        if not (folder / "lib" / name).exists():
            shutil.copyfile(file, folder / "lib" / name)
    for file in filter(is_elf, folder.rglob("*")):
        up = "../" * (len(file.relative_to(folder).parts) - 1)
        run("strip", "--strip-unneeded", file)
        run("patchelf", "--set-rpath", f"$ORIGIN/{up}lib", file)


def write_scenes(folder: Path) -> None:
    (folder / "scenes").mkdir()
    for name in SCENES:
        file = folder / f"scenes/{name}.glb"
        run(sys.executable, ROOT / "bench/peers/scenes.py", name, file, "--images", "jpeg")
    run("gzip", "--recursive", folder / "scenes")


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev bundle", description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if (folder / "bin/all_tests").exists():
        shutil.rmtree(folder)
    elif folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        parser.error(f"{folder} is in use, and is not an earlier bundle")
    copy_programs(folder)
    copy_libraries(folder)
    write_scenes(folder)
    size = sum(path.lstat().st_size for path in folder.rglob("*"))
    print(f"{folder}: {size / 1e6:.1f} MB")
    if size > LIMIT_BYTES:
        print(f"that is over the limit of {LIMIT_BYTES / 1e6:.0f} MB", file=sys.stderr)
    return int(size > LIMIT_BYTES)


if __name__ == "__main__":
    sys.exit(main())

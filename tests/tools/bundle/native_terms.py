"""Where the terms of each native library are. A bundle may hold no library that is not here."""

import re
import sys
from pathlib import Path

TEXTS = Path(__file__).parent / "native"  # Debian 12's copyright files, and the licences they cite
_LIBRARY = re.compile(r"(?i)lib.*\.(so|dylib)\b.*|.*\.dll")
# By the name of the library's file: the text of that name, for those whose wheel has none.
_OWN = {
    "SDL2": "SDL2",
    "SDL2_image": "SDL2_image",
    "SDL2_mixer": "SDL2_mixer",
    "SDL2_ttf": "SDL2_ttf",
    "asound": "ALSA",
    "expat": "Expat",
    "ffi": "libffi",
    "FLAC": "FLAC",
    "fluidsynth": "FluidSynth",
    "mpg123": "mpg123",
    "ogg": "Ogg",
    "opus": "Opus",
    "opusfile": "Opusfile",
    "portmidi": "PortMidi",
    "sndfile": "libsndfile",
    "sqlite3": "SQLite",
    "vorbis(enc|file)?": "Vorbis",
    "wavpack": "WavPack",
    "xmp": "libxmp",
}
# For the rest: the part of the bundle whose terms include them, and the words that show it.
_INCLUDED = {
    "avif": ("pillow", "LIBAVIF"),
    "brotli(common|dec)": ("pillow", "BROTLI"),
    "bz2": ("pillow", "BZIP2"),
    "freetype": ("pillow", "FREETYPE2"),
    "harfbuzz": ("pillow", "HARFBUZZ"),
    "jpeg": ("pillow", "LIBJPEG"),
    "lcms2": ("pillow", "LCMS2"),
    "lzma": ("pillow", "LIBLZMA"),
    "openjp2": ("pillow", "OPENJPEG"),
    "png16": ("pillow", "LIBPNG"),
    "tiff": ("pillow", "LIBTIFF"),
    "webp(demux|mux)?|sharpyuv": ("pillow", "LIBWEBP"),
    "Xau": ("pillow", "XAU"),
    "xcb": ("pillow", "XCB"),
    "z|zlib1": ("pillow", "ZLIB"),
    "zstd": ("pillow", "ZSTD"),
    r"scipy_openblas\w*": ("numpy", "OpenBLAS"),
    "gfortran|gcc_s": ("numpy", "GCC runtime library"),
    "quadmath": ("numpy", "libquadmath"),
    r"python\d*": ("Python", "PYTHON SOFTWARE FOUNDATION LICENSE"),
    r"(vcruntime|msvcp)\w+|ucrtbase|api": ("Python", "Microsoft Distributable Code"),
}


def native_terms(files, parts):
    """An index of the libraries among these files, and by title the texts that `parts` lacks."""
    names = sorted({file.name for file in files if _LIBRARY.fullmatch(file.name)}, key=str.lower)
    places = {name: _found(name, _OWN) or _place_in(parts, name) for name in names}
    if lacking := [name for name, place in places.items() if not place]:
        sys.exit(f"No licence is known for {', '.join(lacking)}. Add it to {Path(__file__).name}.")
    texts = {title: _text(title) for title in sorted(set(_OWN.values()) & {*places.values()})}
    cited = re.findall(r"common-licenses/([\w.-]*\w)", "".join(texts.values()))
    texts |= {title: _text(title) for title in sorted(cited) if (TEXTS / f"{title}.txt").exists()}
    return "\n".join(f"{name}: see {place}" for name, place in places.items()), texts


def _found(file_name, table):
    stem = re.split(r"[-.]", file_name.removeprefix("lib"))[0]
    return next((value for name, value in table.items() if re.fullmatch(name, stem, re.I)), None)


def _place_in(parts, file_name):
    if included := _found(file_name, _INCLUDED):
        owner, words = included
        for title, text in parts.items():
            if title.split()[0] == owner and words in text:
                return f"“{words}” under {title}"
    return None


def _text(title):
    return (TEXTS / f"{title}.txt").read_text("utf-8").strip()

import pytest

from tests.tools.bundle.licences import licences


def bundle_of(folder, *names):
    for name in names:
        (folder / name).touch()
    return folder


def test_a_bundle_has_the_terms_of_the_native_libraries_that_it_holds(tmp_path):
    files = "SDL2_mixer.dll", "libmpg123-0a1b2c3d.so.0.48", "libpng16.16.dylib"
    text = licences(bundle_of(tmp_path, *files))
    assert "SDL2_mixer.dll: see SDL2_mixer" in text
    assert "libpng16.16.dylib: see “LIBPNG” under pillow" in text
    assert "\nmpg123\n===" in text
    assert "\nLGPL-2.1\n===" in text  # which mpg123's only cites
    assert "\nFluidSynth\n===" not in text


def test_a_native_library_with_no_known_terms_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"No licence is known for libopusx\.so\.1\."):
        licences(bundle_of(tmp_path, "libopus.so.0", "libopusx.so.1"))

from pathlib import Path

PROJECT = """
cmake_minimum_required(VERSION 3.25)
project(outside C)
include(FetchContent)
FetchContent_Declare(diorama GIT_REPOSITORY "{url}" GIT_TAG {commit})
FetchContent_MakeAvailable(diorama)
add_executable(draw "{source}")
target_link_libraries(draw PRIVATE diorama::diorama)
"""


def test_cmake_fetches_it_from_git_and_it_draws(url, outside, tmp_path):
    commit = outside("git", "ls-remote", url, "HEAD").split()[0]
    source = Path(__file__).with_name("draw.c")
    (tmp_path / "CMakeLists.txt").write_text(PROJECT.format(url=url, commit=commit, source=source))
    # Unoptimised, it builds in a fraction of the time.
    outside("cmake", "-GNinja", "-Bbuild", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_C_FLAGS_DEBUG=-O0")
    outside("cmake", "--build", "build", "--target", "draw")
    assert outside("build/draw", "square.gltf") == "255 0 0 255\n"

cmake_minimum_required(VERSION 3.25)
project(diorama VERSION 0.1.0 LANGUAGES C)

option(DIORAMA_TESTS "Build the tests" OFF)
option(DIORAMA_FUZZ "Build the targets in fuzz/ for libFuzzer" OFF)
option(DIORAMA_WERROR "Treat warnings as errors" OFF)
set(DIORAMA_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize")
set(DIORAMA_SHADERS_FROM "" CACHE PATH "Another build, whose compiled shaders this one uses")
set(DIORAMA_BUNDLE "" CACHE STRING "python or elixir: build for that binding's own package")
option(CMAKE_INSTALL_RPATH_USE_LINK_PATH
  "Once installed, go on finding the libraries that are outside the system's folders" ON)

include(cmake/Compiler.cmake)
include(cmake/Layers.cmake)
include(cmake/OnFirstUse.cmake)
include(cmake/Shaders.cmake)
include(cmake/WebPage.cmake)

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# The layers, lowest first. Each names the ones that it may use.
foreach(layer base portable stream image text shader scene import gpu raster trace render present target)
  add_subdirectory(src/${layer})
endforeach()

include(cmake/Library.cmake)
add_subdirectory(src/cli)
if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(examples)
  add_subdirectory(bench)
  add_subdirectory(bindings)
endif()
include(cmake/Install.cmake)
if(PROJECT_IS_TOP_LEVEL AND NOT DIORAMA_BUNDLE)
  include(cmake/Package.cmake)
endif()

if(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(fuzz)
endif()

# The language, warnings and output folders of every target.

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_compile_definitions(_GNU_SOURCE DIORAMA_VERSION="${PROJECT_VERSION}")
add_compile_options(
  -Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wno-missing-field-initializers
  $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
  $<$<COMPILE_LANGUAGE:C>:-Wmissing-prototypes>
  -fno-math-errno -fopenmp-simd)

# When GCC 12 vectorises x - (double)(float)x it makes it 0, which loses the low half of a far
# position. GCC 15 is known to be right.
if(CMAKE_C_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_LESS 15)
  add_compile_options(-fno-tree-slp-vectorize)
endif()

# Unoptimised, the host rasteriser is many times slower, and nobody gets that without asking.
add_compile_options($<$<CONFIG:>:-O2>)

if(DIORAMA_WERROR)
  add_compile_options(-Werror)
endif()

if(DIORAMA_SANITIZE)
  add_compile_options(
    -fsanitize=${DIORAMA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # A sanitizer calls dlopen on the program's behalf, and only an old-style rpath reaches that far.
  add_link_options(-fsanitize=${DIORAMA_SANITIZE} LINKER:--disable-new-dtags)
endif()

if(DIORAMA_FUZZ)
  add_compile_options($<$<COMPILE_LANGUAGE:C>:-fsanitize=fuzzer-no-link>)
endif()

find_package(meshoptimizer CONFIG REQUIRED GLOBAL)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

diorama_layer(render
  USES base portable stream image text shader scene gpu raster trace
  LIBRARIES meshoptimizer::meshoptimizer PkgConfig::XXHASH)

# As for the rasteriser's kernels: the same rounding on every instruction set.
set_source_files_properties(flat/kernel/baseline.c flat/kernel/avx2.c flat/kernel/avx512.c
  PROPERTIES COMPILE_OPTIONS "-ffp-contract=off;-fwrapv")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_property(SOURCE flat/kernel/avx2.c APPEND PROPERTY COMPILE_OPTIONS -march=x86-64-v3)
  set_property(SOURCE flat/kernel/avx512.c APPEND PROPERTY COMPILE_OPTIONS -march=x86-64-v4)
endif()
diorama_load_on_first_use(diorama_render EMBREE
  PACKAGE embree HEADER embree4/rtcore.h LIBRARY embree4)

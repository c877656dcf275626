diorama_layer(raster USES base portable)

# Fused multiply-adds would round differently from one instruction set to the next. Lanes that hold
# nothing may overflow.
target_compile_options(diorama_raster PRIVATE -ffp-contract=off -fwrapv)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(kernel/avx2.c PROPERTIES COMPILE_OPTIONS -march=x86-64-v3)
  set_source_files_properties(kernel/avx512.c PROPERTIES COMPILE_OPTIONS -march=x86-64-v4)
endif()

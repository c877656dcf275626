# The targets serve libFuzzer in the fuzz preset, and the tests that replay seeds in the others.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)

add_library(fuzz_targets OBJECT targets.c)
target_include_directories(fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_targets PUBLIC diorama_internal)
target_link_options(fuzz_targets INTERFACE
  LINKER:--wrap=assimp_import,--wrap=renderer_new,--wrap=shader_compile)

add_library(fuzz_seeds OBJECT seeds.c)
target_link_libraries(fuzz_seeds PUBLIC fuzz_targets test_support)
add_executable(write_seeds write_seeds.c)
foreach(program write_seeds faults_inputs)
  target_link_libraries(${program} PRIVATE fuzz_seeds fuzz_targets)
endforeach()

if(DIORAMA_FUZZ)
  add_executable(fuzzer libfuzzer.c)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

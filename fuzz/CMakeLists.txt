# The targets serve libFuzzer in the fuzz preset, and the tests that replay seeds in the others.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)

set(cli ${PROJECT_SOURCE_DIR}/src/cli)
add_library(fuzz_targets OBJECT
  arguments.c checks.c hosts.c images.c messages.c models.c stand_ins.c streams.c targets.c
  ${cli}/arguments.c ${cli}/options.c ${cli}/paths.c ${cli}/text.c ${cli}/values.c)
target_include_directories(fuzz_targets PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_targets PUBLIC diorama_internal)

# Each is replaced by a STAND_IN of stand_ins.c.
foreach(function renderer_new shader_compile assimp_import folder_resolve dio_load dio_open
    dio_submit streams_take streams_end_watch process_start process_finish kill cache_read
    cache_write)
  target_link_options(fuzz_targets INTERFACE LINKER:--wrap=${function})
endforeach()

add_library(fuzz_seeds OBJECT
  seeds/games.c seeds/messages.c seeds/models.c seeds/seeds.c seeds/sowing.c)
target_compile_definitions(fuzz_seeds PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzz_seeds PUBLIC fuzz_targets test_support)
add_executable(write_seeds seeds/write_seeds.c)
foreach(program write_seeds faults_inputs)
  target_link_libraries(${program} PRIVATE fuzz_seeds fuzz_targets)
  add_dependencies(${program} diorama-host)
endforeach()

if(DIORAMA_FUZZ)
  add_executable(fuzzer libfuzzer.c mutator.c)
  set_source_files_properties(mutator.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(fuzzer diorama-host)
  if(TARGET draco_module)
    add_dependencies(fuzzer draco_module)
  endif()
endif()

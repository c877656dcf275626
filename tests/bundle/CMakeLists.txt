# all_tests: the C tests as one program, for ./dev bundle. Apart, each would carry a copy of the
# library. It runs from a folder that holds `tests`.
set(sources "")
set(rows "")
foreach(test ${tests})
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${test})
  # A test that changes how the library is linked cannot share it.
  get_target_property(own_options ${name} LINK_OPTIONS)
  if(own_options MATCHES wrap)
    continue()
  endif()
  get_target_property(own_sources ${name} SOURCES)
  list(TRANSFORM own_sources PREPEND ${PROJECT_SOURCE_DIR}/tests/ REGEX "^[^/]")
  list(APPEND sources ${own_sources})
  set_property(SOURCE ${PROJECT_SOURCE_DIR}/tests/${test}
    PROPERTY COMPILE_DEFINITIONS main=main_of_${name})
  string(APPEND rows "PROGRAM(${name})\n")
endforeach()
list(REMOVE_DUPLICATES sources)
file(GENERATE OUTPUT programs.h CONTENT "${rows}")

add_executable(all_tests EXCLUDE_FROM_ALL main.c ${sources})
add_library(all_tests_support STATIC EXCLUDE_FROM_ALL ${helpers})
add_dependencies(all_tests_support test_support) # For its shaders.
target_include_directories(all_tests_support
  PUBLIC $<TARGET_PROPERTY:test_support,INCLUDE_DIRECTORIES> ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(all_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/cli)
get_target_property(definitions test_support COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX ^TESTS_FOLDER=)
target_compile_definitions(all_tests_support PUBLIC ${definitions} TESTS_FOLDER="tests")
target_compile_options(all_tests_support PUBLIC -O1 -g0 -Wno-missing-prototypes)
target_link_libraries(all_tests_support PUBLIC diorama_internal PkgConfig::CMOCKA)
target_link_libraries(all_tests PRIVATE all_tests_support)
# Each test that includes a shader defines its array.
target_link_options(all_tests PRIVATE LINKER:--allow-multiple-definition)
set_target_properties(all_tests all_tests_support PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

# Every tests/AREA/test_NAME.c is a program of its own, named AREA_NAME. It is linked with
# tests/support and with the other C files of its folder.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

file(GLOB_RECURSE helpers CONFIGURE_DEPENDS *.c)
list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$|/vectors\\.c$")
list(FILTER helpers EXCLUDE REGEX "/tests/(install|bundle|sharing/producer)/")
add_library(test_support STATIC ${helpers})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC TESTS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC diorama_internal PkgConfig::CMOCKA)

file(GLOB tests RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */test_*.c)
foreach(source ${tests})
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${source})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_executable(stream_vectors stream/vectors.c)
target_link_libraries(stream_vectors PRIVATE test_support)

# Shaders anywhere under tests/ are embedded as the library's are.
diorama_embed_shaders(test_support ${PROJECT_SOURCE_DIR}/src)
target_include_directories(test_support SYSTEM PUBLIC ${VULKAN_HEADERS})

# The other side of a shared image, which has nothing of diorama in it.
find_library(VULKAN_LOADER vulkan REQUIRED)
add_executable(plain_producer sharing/producer/main.c sharing/producer/device.c)
target_include_directories(plain_producer SYSTEM PRIVATE ${VULKAN_HEADERS})
target_link_libraries(plain_producer PRIVATE ${VULKAN_LOADER} ${CMAKE_DL_LIBS})
target_compile_definitions(sharing_images PRIVATE PRODUCER="$<TARGET_FILE:plain_producer>")
add_dependencies(sharing_images plain_producer)

# The showcase belongs to the program, and one test draws it.
file(GLOB showcase CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/cli/showcase/*.c)
target_sources(render_pictures PRIVATE ${showcase} ${PROJECT_SOURCE_DIR}/src/cli/text.c)
target_include_directories(render_pictures PRIVATE ${PROJECT_SOURCE_DIR}/src/cli)

# For the input that only SDL can make up.
diorama_load_on_first_use(test_support SDL3 PACKAGE sdl3 LIBRARY SDL3)
add_dependencies(live_window example_live)

# These tests make allocations fail; see faults/shortage.h.
foreach(function malloc calloc realloc aligned_alloc strdup mmap pthread_create)
  target_link_options(faults_inputs PRIVATE LINKER:--wrap=${function})
  target_link_options(faults_memory PRIVATE LINKER:--wrap=${function})
endforeach()
target_link_options(faults_memory PRIVATE LINKER:--wrap=gpu_open)

add_subdirectory(bundle)

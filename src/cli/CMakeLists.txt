# The program is a client like any other: it sees the public headers and the shared library.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(diorama_program ${sources})
target_include_directories(diorama_program PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(diorama_program PRIVATE diorama m)
set_target_properties(diorama_program PROPERTIES
  OUTPUT_NAME diorama BUILD_RPATH_USE_ORIGIN ON)

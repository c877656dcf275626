# Each binding is built where its language is installed. They are clients like any other: they see
# the public headers and the shared library.
add_custom_target(bindings ALL)

# Neither interpreter can load a sanitized library.
if(DIORAMA_SANITIZE)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS bridge/*.c)
add_library(diorama_bridge OBJECT EXCLUDE_FROM_ALL ${sources})
target_include_directories(diorama_bridge PUBLIC bridge)
target_link_libraries(diorama_bridge PUBLIC diorama)

# A loadable module, from the bridge and the C files of one folder.
function(diorama_binding target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(${target} MODULE ${sources})
  target_link_libraries(${target} PRIVATE diorama_bridge Threads::Threads)
  # The library's threads may outlive an interpreter's interest in the module.
  target_link_options(${target} PRIVATE LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES PREFIX "" INSTALL_RPATH "$ORIGIN/lib")
endfunction()

if(DIORAMA_BUNDLE)
  set(required REQUIRED)
  add_subdirectory(${DIORAMA_BUNDLE})
else()
  add_subdirectory(python)
  add_subdirectory(elixir)
endif()

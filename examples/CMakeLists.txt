# Each NAME.c is a program of its own, built to examples/NAME.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)

file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source ${examples})
  get_filename_component(name ${source} NAME_WE)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE diorama m)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()

# Each modules/NAME.c is built to examples/NAME.so, for `diorama view`.
file(GLOB modules CONFIGURE_DEPENDS modules/*.c)
foreach(source ${modules})
  get_filename_component(name ${source} NAME_WE)
  add_library(example_${name} MODULE ${source})
  target_link_libraries(example_${name} PRIVATE diorama m)
  set_target_properties(example_${name} PROPERTIES
    OUTPUT_NAME ${name} PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
endforeach()

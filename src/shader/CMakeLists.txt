diorama_layer(shader USES base portable LIBRARIES PkgConfig::XXHASH)
diorama_load_on_first_use(diorama_shader SHADERC PACKAGE shaderc LIBRARY shaderc shaderc_shared)

# What clients' shaders are compiled with is kept in the library as text.
file(GLOB texts RELATIVE ${PROJECT_SOURCE_DIR}/src CONFIGURE_DEPENDS include/* runtime/*)
list(APPEND texts portable/ready.h portable/visibility.h portable/frame.h portable/view.h
  portable/rounding.h portable/portable.h)
list(TRANSFORM texts PREPEND ${PROJECT_SOURCE_DIR}/src/ OUTPUT_VARIABLE paths)
set(table ${CMAKE_CURRENT_BINARY_DIR}/text/shader_texts.h)
add_custom_command(
  OUTPUT ${table}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${texts}" -DOUTPUT=${table}
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedTexts.cmake
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/src
  DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/EmbedTexts.cmake
  COMMENT "Embedding the run-time shader sources"
  VERBATIM)
target_sources(diorama_shader PRIVATE ${table})
target_include_directories(diorama_shader SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/text)

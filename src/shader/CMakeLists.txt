diorama_layer(shader USES base portable EXCEPT shader/module LIBRARIES PkgConfig::XXHASH)
diorama_load_on_first_use(diorama_shader SHADERC PACKAGE shaderc LIBRARY shaderc shaderc_shared)
string(COMPARE NOTEQUAL "${DIORAMA_SANITIZE}" "" sanitized)
set_source_files_properties(hlsl/apart.c
  PROPERTIES COMPILE_DEFINITIONS IS_SANITIZED=$<BOOL:${sanitized}>)

# Debian 12's shared libshaderc has undefined symbols, and does not match the glslang that has them.
# Its archive is sound, so there a companion module is made from that.
if(SHADERC_FOUND AND SHADERC_FILE)
  include(CheckLibraryExists)
  check_library_exists(${SHADERC_FILE} shaderc_compiler_initialize "" SHADERC_IS_WHOLE)
  if(NOT SHADERC_IS_WHOLE)
    enable_language(CXX)
    add_library(shaderc_module MODULE module/exports.c)
    set(archives glslang MachineIndependent GenericCodeGen OSDependent OGLCompiler SPIRV
      SPIRV-Tools-opt SPIRV-Tools)
    list(JOIN archives , archives)
    target_link_libraries(shaderc_module PRIVATE shaderc_combined "$<LINK_GROUP:RESCAN,${archives}>")
    set_target_properties(shaderc_module PROPERTIES PREFIX "" OUTPUT_NAME shaderc
      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama LINKER_LANGUAGE CXX)
    add_dependencies(diorama_shader shaderc_module)
  endif()
endif()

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

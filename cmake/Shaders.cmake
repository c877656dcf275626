# diorama_embed_shaders(TARGET INCLUDE_FOLDER)
#
# Compiles every shader under the current folder to SPIR-V. `name.comp` becomes the header
# `name.comp.h`, which defines the array `name_comp`.
#
# A shader that reads textures says `#pragma reads_textures` and is compiled a second time, with
# SAMPLERS defined, to `name.comp.samplers.h` and `name_comp_samplers`: a device without bindless
# samplers refuses a module that so much as declares them.
find_program(GLSLANG NAMES glslang glslangValidator REQUIRED)

function(diorama_embed_shaders target include_folder)
  if(DIORAMA_SHADERS_FROM)
    file(RELATIVE_PATH folder ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(${target} SYSTEM PUBLIC ${DIORAMA_SHADERS_FROM}/${folder}/spirv)
    return()
  endif()

  set(output ${CMAKE_CURRENT_BINARY_DIR}/spirv)
  file(MAKE_DIRECTORY ${output})
  target_include_directories(${target} SYSTEM PUBLIC ${output})

  file(GLOB_RECURSE shaders CONFIGURE_DEPENDS *.comp *.vert *.frag *.rgen *.rahit *.rchit)
  foreach(shader ${shaders})
    get_filename_component(name ${shader} NAME)
    diorama_embed_shader(${name})
    file(STRINGS ${shader} reads_textures REGEX "^#pragma reads_textures")
    if(reads_textures)
      diorama_embed_shader(${name}.samplers -DSAMPLERS)
    endif()
  endforeach()
endfunction()

function(diorama_embed_shader name)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  set(header ${output}/${name}.h)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${GLSLANG} --quiet -g0 --target-env vulkan1.2 -I${include_folder} ${ARGN}
            --vn ${symbol} --depfile ${header}.d -o ${header} ${shader}
    DEPENDS ${shader}
    DEPFILE ${header}.d
    COMMENT "Compiling shader ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE ${header})
endfunction()

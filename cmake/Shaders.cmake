# diorama_embed_shaders(TARGET INCLUDE_FOLDER)
#
# Compiles every shader under the current folder to SPIR-V. `name.comp` becomes the header
# `name.comp.h`, which defines the array `name_comp`.
#
# A shader that reads textures says `#pragma reads_textures` and is compiled a second time, with
# SAMPLERS defined, to `name.comp.samplers.h` and `name_comp_samplers`: a device without bindless
# samplers refuses a module that so much as declares them.
find_program(GLSLANG NAMES glslang glslangValidator REQUIRED)
find_program(SPIRV_OPT spirv-opt REQUIRED)

# Debian 12's spirv-opt, of 2023, refuses some of the shaders and crashes on others.
execute_process(COMMAND ${SPIRV_OPT} --version
  OUTPUT_VARIABLE SPIRV_OPT_YEAR ERROR_VARIABLE SPIRV_OPT_YEAR)
string(REGEX MATCH "20[0-9][0-9]" SPIRV_OPT_YEAR "${SPIRV_OPT_YEAR}")
if(SPIRV_OPT_YEAR LESS 2026)
  message(NOTICE "Building without spirv-opt, which is older than 2026")
endif()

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

# With local variables turned into values, a driver compiles a shader in a fraction of the time.
# Functions stay apart, so that those which a pipeline does not call can be dropped.
function(diorama_embed_shader name)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  set(header ${output}/${name}.h)
  set(code ${output}/${name}.spv)
  set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedWords.cmake)
  set(optimise "")
  if(NOT SPIRV_OPT_YEAR LESS 2026)
    set(optimise COMMAND ${SPIRV_OPT} --scalar-block-layout --scalar-replacement=0
      --convert-local-access-chains --ssa-rewrite --eliminate-dead-code-aggressive --merge-blocks
      -o ${code} ${code})
  endif()
  add_custom_command(
    OUTPUT ${code} ${header}
    COMMAND ${GLSLANG} --quiet -g0 --target-env vulkan1.2 -I${include_folder} ${ARGN}
            --depfile ${code}.d -o ${code} ${shader}
    ${optimise}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${code} -DSYMBOL=${symbol} -DOUTPUT=${header} -P ${embed}
    DEPENDS ${shader} ${embed}
    DEPFILE ${code}.d
    COMMENT "Compiling shader ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE ${header})
endfunction()

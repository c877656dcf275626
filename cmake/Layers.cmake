# diorama_layer(NAME [USES layer...] [EXCEPT folder] [LIBRARIES target...])
#
# Makes the object library diorama_NAME from every source file and shader under the current
# folder. Its include path is a folder of links to itself and the layers that it uses, so that
# including a header of any other layer fails to compile.
function(diorama_layer name)
  cmake_parse_arguments(LAYER "" "EXCEPT" "USES;LIBRARIES" ${ARGN})

  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  file(MAKE_DIRECTORY ${view})
  foreach(layer ${name} ${LAYER_USES})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${layer} ${view}/${layer} SYMBOLIC)
  endforeach()

  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  if(LAYER_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "/${LAYER_EXCEPT}/")
  endif()
  if(NOT sources)
    return()
  endif()
  add_library(diorama_${name} OBJECT ${sources})
  target_include_directories(diorama_${name} PRIVATE ${view} ${PROJECT_SOURCE_DIR}/include)
  target_link_libraries(diorama_${name} PUBLIC ${LAYER_LIBRARIES})
  diorama_embed_shaders(diorama_${name} ${view})
  set_property(GLOBAL APPEND PROPERTY DIORAMA_LAYERS diorama_${name})
endfunction()

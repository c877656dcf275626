# libdiorama, shared and static, from the layers. Both export only the dio_* functions.

get_property(layers GLOBAL PROPERTY DIORAMA_LAYERS)
list(TRANSFORM layers REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
set(dependencies "")
foreach(layer ${layers})
  list(APPEND dependencies $<TARGET_PROPERTY:${layer},INTERFACE_LINK_LIBRARIES>)
endforeach()

add_library(diorama SHARED ${objects})
add_library(diorama::diorama ALIAS diorama)
target_include_directories(diorama PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(diorama PRIVATE ${dependencies})
set_target_properties(diorama PROPERTIES
  LINKER_LANGUAGE C VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})

# An archive has no notion of hidden symbols, so the layers are first joined into one object in
# which they can be made local.
set(joined ${PROJECT_BINARY_DIR}/diorama.o)
add_custom_command(
  OUTPUT ${joined}
  COMMAND ${CMAKE_LINKER} -r -o ${joined} ${objects}
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${joined}
  DEPENDS ${layers} ${objects}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(diorama_static STATIC ${joined})
target_include_directories(diorama_static PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(diorama_static INTERFACE ${dependencies})
set_target_properties(diorama_static PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME diorama)

# The same code with nothing hidden, for the tests.
add_library(diorama_internal STATIC EXCLUDE_FROM_ALL ${objects})
target_include_directories(diorama_internal
  PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(diorama_internal INTERFACE ${dependencies})
set_target_properties(diorama_internal PROPERTIES LINKER_LANGUAGE C)

# The program that hosted targets start. It goes where base/os/companion.h looks for it, and is
# built with every form of the library.
add_executable(diorama-host src/target/host/program/main.c ${objects})
target_include_directories(diorama-host
  PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(diorama-host PRIVATE ${dependencies})
set_target_properties(diorama-host PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama)
foreach(library diorama diorama_static diorama_internal)
  add_dependencies(${library} diorama-host)
endforeach()

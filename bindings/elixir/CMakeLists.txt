find_program(ERL erl ${required})
find_program(ELIXIRC elixirc ${required})
if(NOT ERL OR NOT ELIXIRC)
  return()
endif()
if(NOT ERLANG_HEADERS)
  execute_process(COMMAND ${ERL} -noshell -eval "io:put_chars(code:root_dir()), halt()."
    OUTPUT_VARIABLE erlang_root COMMAND_ERROR_IS_FATAL ANY)
  find_path(ERLANG_HEADERS erl_nif.h HINTS ${erlang_root}/usr/include ${required})
endif()
if(NOT ERLANG_HEADERS)
  return()
endif()

# The build folder's elixir/ is for ERL_LIBS. Mix compiles its own copy of the modules.
set(application ${PROJECT_BINARY_DIR}/elixir/diorama)

diorama_binding(diorama_elixir_native c_src)
target_include_directories(diorama_elixir_native SYSTEM PRIVATE ${ERLANG_HEADERS})
set_target_properties(diorama_elixir_native PROPERTIES
  OUTPUT_NAME diorama_nif LIBRARY_OUTPUT_DIRECTORY ${application}/priv)
install(TARGETS diorama_elixir_native DESTINATION . COMPONENT elixir EXCLUDE_FROM_ALL)

file(GLOB_RECURSE modules CONFIGURE_DEPENDS lib/*.ex)
add_custom_command(
  OUTPUT ${application}/ebin/Elixir.Diorama.beam
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${application}/ebin
  COMMAND ${ELIXIRC} $<$<BOOL:${DIORAMA_WERROR}>:--warnings-as-errors> -o ${application}/ebin
    ${modules}
  DEPENDS ${modules}
  COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(diorama_elixir DEPENDS ${application}/ebin/Elixir.Diorama.beam)
add_dependencies(diorama_elixir diorama_elixir_native)
add_dependencies(bindings diorama_elixir)

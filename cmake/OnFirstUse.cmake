# diorama_load_on_first_use(TARGET NAME PACKAGE package [HEADER file] LIBRARY name... [REQUIRED])
#
# Prepares a target to open a library with base/os/library.h: it gets the headers of the pkg-config
# package, and the macro NAME_SONAME, the file to load, but is not linked with it. When an optional
# library is missing the macro is left undefined, and the build says so. A library that pkg-config
# does not know is found by its HEADER.
function(diorama_load_on_first_use target name)
  cmake_parse_arguments(WANTED "REQUIRED" "PACKAGE;HEADER" "LIBRARY" ${ARGN})
  if(WANTED_HEADER)
    find_path(${name}_INCLUDE_DIRS ${WANTED_HEADER})
    set(${name}_FOUND ${${name}_INCLUDE_DIRS})
  else()
    pkg_check_modules(${name} QUIET ${WANTED_PACKAGE})
  endif()
  find_library(${name}_FILE NAMES ${WANTED_LIBRARY} HINTS ${${name}_LIBRARY_DIRS})
  if(NOT ${name}_FOUND OR NOT ${name}_FILE)
    if(WANTED_REQUIRED)
      message(FATAL_ERROR "The development files of ${WANTED_PACKAGE} were not found")
    endif()
    message(NOTICE "Building without ${WANTED_PACKAGE}, which was not found")
    return()
  endif()

  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${${name}_FILE}
    OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" soname "${headers}")
  target_compile_definitions(${target} PRIVATE ${name}_SONAME="${CMAKE_MATCH_1}")
  # No linker knows of it, so whatever packs diorama must be told.
  set_property(GLOBAL APPEND PROPERTY DIORAMA_LOADED
    "$<IF:$<BOOL:${WANTED_REQUIRED}>,required,optional> ${CMAKE_MATCH_1} ${${name}_FILE}")
  target_include_directories(${target} SYSTEM PRIVATE ${${name}_INCLUDE_DIRS})
endfunction()

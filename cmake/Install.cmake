# What `cmake --install` puts in place, in three components:
#   library      libdiorama, with its companions in the folder `diorama` beside it
#   program      diorama
#   development  the headers, the link for linkers, and a pkg-config file

if(DIORAMA_BUNDLE)
  set(CMAKE_INSTALL_LIBDIR lib)
  # A wheel holds no links, so the library has just the name that is asked for.
  set_property(TARGET diorama PROPERTY VERSION)
endif()
include(GNUInstallDirs)

function(diorama_targets_under folder result)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(folders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(inner ${folders})
    diorama_targets_under(${inner} more)
    list(APPEND targets ${more})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

# A companion is whatever is built into lib/diorama.
diorama_targets_under(${PROJECT_SOURCE_DIR} targets)
foreach(target ${targets})
  get_target_property(type ${target} TYPE)
  set(folder "")
  if(type STREQUAL EXECUTABLE)
    get_target_property(folder ${target} RUNTIME_OUTPUT_DIRECTORY)
  elseif(type STREQUAL MODULE_LIBRARY)
    get_target_property(folder ${target} LIBRARY_OUTPUT_DIRECTORY)
  endif()
  if(folder STREQUAL "${PROJECT_BINARY_DIR}/lib/diorama")
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH "$ORIGIN/..")
    install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/diorama COMPONENT library)
    add_dependencies(diorama_program ${target})
  endif()
endforeach()

install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama DESTINATION ${CMAKE_INSTALL_LIBDIR}
  COMPONENT library FILES_MATCHING PATTERN *.ttf)
install(TARGETS diorama LIBRARY COMPONENT library NAMELINK_COMPONENT development)

file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(diorama_program PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
install(TARGETS diorama_program RUNTIME COMPONENT program)

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/diorama.pc.in diorama.pc @ONLY)
install(DIRECTORY include/diorama TYPE INCLUDE COMPONENT development)
install(FILES ${PROJECT_BINARY_DIR}/diorama.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)

# What `cmake --install` puts in place, in four components:
#   library      libdiorama, its companions in the folder `diorama` beside it, and the licences
#   program      diorama
#   development  the headers, the link for linkers, a CMake package and a pkg-config file
#   manual       the man page, the shells' completions, the documents and the examples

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
install(TARGETS diorama EXPORT diorama
  LIBRARY COMPONENT library NAMELINK_COMPONENT development
  INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

set(documents ${CMAKE_INSTALL_DATAROOTDIR}/doc/diorama)
install(FILES LICENSE DESTINATION ${documents} RENAME copyright COMPONENT library)
install(DIRECTORY packaging/licenses DESTINATION ${documents} COMPONENT library)

file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_target_properties(diorama_program PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
install(TARGETS diorama_program RUNTIME COMPONENT program)

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(${CMAKE_CURRENT_LIST_DIR}/diorama.pc.in diorama.pc @ONLY)
install(DIRECTORY include/diorama TYPE INCLUDE COMPONENT development)
install(FILES ${PROJECT_BINARY_DIR}/diorama.pc
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)

include(CMakePackageConfigHelpers)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/diorama)
install(EXPORT diorama NAMESPACE diorama:: FILE diorama-config.cmake
  DESTINATION ${package} COMPONENT development)
write_basic_package_version_file(diorama-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/diorama-config-version.cmake
  DESTINATION ${package} COMPONENT development)

install(FILES README.md CHANGELOG.md CONTRIBUTING.md LICENSE
  DESTINATION ${documents} COMPONENT manual)
install(DIRECTORY docs examples DESTINATION ${documents} COMPONENT manual
  PATTERN CMakeLists.txt EXCLUDE)

# The program prints these itself, so they cannot disagree with it.
function(diorama_install_manual format folder name)
  set(file ${PROJECT_BINARY_DIR}/manual/${name})
  install(CODE "
    file(MAKE_DIRECTORY \"${PROJECT_BINARY_DIR}/manual\")
    execute_process(COMMAND \"$<TARGET_FILE:diorama_program>\" manual ${format}
      OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)" COMPONENT manual)
  install(FILES ${file} DESTINATION ${folder} COMPONENT manual)
endfunction()

# A sanitized program, or one for another machine, is not to be run here.
if(NOT CMAKE_CROSSCOMPILING AND NOT DIORAMA_SANITIZE)
  diorama_install_manual(man ${CMAKE_INSTALL_MANDIR}/man1 diorama.1)
  diorama_install_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions diorama)
  diorama_install_manual(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d diorama.fish)
  # Debian's zsh reads only the second under /usr, and every other zsh only the first.
  diorama_install_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _diorama)
  diorama_install_manual(zsh ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _diorama)
endif()

# What CPack makes: a tarball, and a Debian package.

# A line for each library that is loaded on first use: required or optional, its soname, its file.
get_property(loaded GLOBAL PROPERTY DIORAMA_LOADED)
list(JOIN loaded "\n" loaded)
set(CPACK_DIORAMA_LOADED ${PROJECT_BINARY_DIR}/loaded-on-first-use.txt)
file(GENERATE OUTPUT ${CPACK_DIORAMA_LOADED} CONTENT "${loaded}\n")

set(CPACK_GENERATOR TGZ)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME diorama-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The diorama authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "real-time renderer for graphics cards and CPUs")
set(CPACK_PACKAGE_DESCRIPTION
  "A library and a command line that draw 3D scenes with Vulkan, to files,\nwindows and terminals.")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/DebianRelations.cmake)

# The bindings have packages of their own.
foreach(component library program development manual)
  list(APPEND CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} diorama ${component} /)
endforeach()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_SOURCE_DIR}/packaging/debian/triggers)
include(CPack)

# The extension module keeps to Python's stable interface, so one build serves 3.11 and later.
find_package(Python 3.11 ${required} COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  return()
endif()

# The build folder's python/ is an importable package, with links to the sources.
set(package ${PROJECT_BINARY_DIR}/python/diorama)
file(MAKE_DIRECTORY ${package})
file(GLOB modules RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/diorama CONFIGURE_DEPENDS diorama/*.py*)
foreach(module ${modules} py.typed)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/diorama/${module} ${package}/${module} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_BINARY_DIR}/bin ${package}/bin SYMBOLIC)

diorama_binding(diorama_python_native native)
target_link_libraries(diorama_python_native PRIVATE Python::Module)
target_compile_definitions(diorama_python_native PRIVATE Py_LIMITED_API=0x030B0000)
set_target_properties(diorama_python_native PROPERTIES
  OUTPUT_NAME _native.abi3 LIBRARY_OUTPUT_DIRECTORY ${package})
install(TARGETS diorama_python_native DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
add_dependencies(bindings diorama_python_native)

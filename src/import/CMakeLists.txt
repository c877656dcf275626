find_package(meshoptimizer REQUIRED GLOBAL)
diorama_layer(import USES base stream image EXCEPT assimp/converter
  LIBRARIES PkgConfig::JANSSON PkgConfig::DEFLATE meshoptimizer::meshoptimizer)
diorama_load_on_first_use(diorama_import EXPAT PACKAGE expat LIBRARY expat)

# Optional parts go where base/os/companion.h looks for them, and are built with the layer.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama)

find_path(DRACO_HEADERS draco/compression/decode.h)
find_library(DRACO_ARCHIVE libdraco.a)
if(DRACO_HEADERS AND DRACO_ARCHIVE)
  enable_language(CXX)
  add_library(draco_module MODULE gltf/draco_module.cpp gltf/draco_budget.cpp)
  target_compile_features(draco_module PRIVATE cxx_std_17)
  target_include_directories(draco_module PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(draco_module SYSTEM PRIVATE ${DRACO_HEADERS})
  # Draco is linked in, so that its calls of `new` and `delete` can go through draco_budget.cpp.
  target_link_libraries(draco_module PRIVATE ${DRACO_ARCHIVE})
  target_link_options(draco_module PRIVATE LINKER:--exclude-libs,ALL
    LINKER:--wrap=_Znwm,--wrap=_Znam,--wrap=_ZnwmRKSt9nothrow_t,--wrap=_ZdlPvm)
  set_target_properties(draco_module PROPERTIES
    PREFIX "" OUTPUT_NAME draco CXX_VISIBILITY_PRESET hidden CXX_SCAN_FOR_MODULES OFF)
  if(DIORAMA_FUZZ) # The C++ compiler's sanitizers cannot join clang's in one process.
    target_compile_options(draco_module PRIVATE -fno-sanitize=all)
    target_link_options(draco_module PRIVATE -fno-sanitize=all)
  endif()
  add_dependencies(diorama_import draco_module)
else()
  message(NOTICE "Building without draco, which was not found")
endif()

find_path(ASSIMP_HEADERS assimp/cimport.h)
find_library(ASSIMP_LIBRARY assimp)
if(ASSIMP_HEADERS AND ASSIMP_LIBRARY)
  add_subdirectory(assimp/converter)
else()
  message(NOTICE "Building without assimp, which was not found")
endif()

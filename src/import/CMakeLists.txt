find_package(meshoptimizer REQUIRED GLOBAL)
diorama_layer(import USES base stream image EXCEPT assimp/converter
  LIBRARIES PkgConfig::JANSSON PkgConfig::DEFLATE meshoptimizer::meshoptimizer)
diorama_load_on_first_use(diorama_import EXPAT PACKAGE expat LIBRARY expat)

# Optional parts go where base/os/companion.h looks for them, and are built with the layer.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/diorama)

find_path(DRACO_HEADERS draco/compression/decode.h)
find_library(DRACO_LIBRARY draco)
if(DRACO_HEADERS AND DRACO_LIBRARY)
  enable_language(CXX)
  add_library(draco_module MODULE gltf/draco_module.cpp)
  target_compile_features(draco_module PRIVATE cxx_std_17)
  target_include_directories(draco_module PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(draco_module SYSTEM PRIVATE ${DRACO_HEADERS})
  target_link_libraries(draco_module PRIVATE ${DRACO_LIBRARY})
  set_target_properties(draco_module PROPERTIES
    PREFIX "" OUTPUT_NAME draco CXX_VISIBILITY_PRESET hidden CXX_SCAN_FOR_MODULES OFF)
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

# The program that runs assimp, apart from the library.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(diorama-convert ${sources} ../../folder.c ../../splat/ply_table.c)
target_include_directories(diorama-convert
  PRIVATE ${PROJECT_BINARY_DIR}/layers/import ${PROJECT_SOURCE_DIR}/include)
target_include_directories(diorama-convert SYSTEM PRIVATE ${ASSIMP_HEADERS})
string(COMPARE NOTEQUAL "${DIORAMA_SANITIZE}" "" sanitized)
target_compile_definitions(diorama-convert
  PRIVATE CONVERTER_IS_SANITIZED=$<BOOL:${sanitized}>)
target_link_libraries(diorama-convert PRIVATE
  diorama_base diorama_image ${ASSIMP_LIBRARY} PkgConfig::JANSSON meshoptimizer::meshoptimizer)
add_dependencies(diorama_import diorama-convert)

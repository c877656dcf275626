find_package(meshoptimizer CONFIG REQUIRED GLOBAL)
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

diorama_layer(render
  USES base portable stream image text scene gpu raster
  LIBRARIES meshoptimizer::meshoptimizer PkgConfig::XXHASH)

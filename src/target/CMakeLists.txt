pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
diorama_layer(target USES base stream image scene import gpu render present EXCEPT host/program
  LIBRARIES PkgConfig::ZSTD PkgConfig::XXHASH PkgConfig::JANSSON)

pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET GLOBAL libzstd)
diorama_layer(target USES base stream image scene import gpu render present EXCEPT host/program
  LIBRARIES PkgConfig::ZSTD PkgConfig::XXHASH PkgConfig::JANSSON)
diorama_load_on_first_use(diorama_target WEBSOCKETS PACKAGE libwebsockets LIBRARY websockets)
diorama_embed_page(diorama_target web/page.c)

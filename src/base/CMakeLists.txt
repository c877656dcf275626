pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
diorama_layer(base LIBRARIES Threads::Threads m ${CMAKE_DL_LIBS} PkgConfig::XXHASH)

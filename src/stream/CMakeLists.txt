pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson>=2.14)
diorama_layer(stream USES base LIBRARIES PkgConfig::JANSSON)

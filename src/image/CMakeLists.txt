pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)
diorama_layer(image USES base LIBRARIES PkgConfig::DEFLATE)

diorama_load_on_first_use(diorama_image PNG PACKAGE libpng LIBRARY png REQUIRED)
diorama_load_on_first_use(diorama_image JPEG PACKAGE libjpeg LIBRARY jpeg REQUIRED)
diorama_load_on_first_use(diorama_image WEBP PACKAGE libwebp LIBRARY webp REQUIRED)
diorama_load_on_first_use(diorama_image OPENEXR PACKAGE OpenEXR
  LIBRARY OpenEXRCore OpenEXRCore-3_1)

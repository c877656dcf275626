pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
diorama_layer(text USES base LIBRARIES PkgConfig::XXHASH)

diorama_load_on_first_use(diorama_text FREETYPE PACKAGE freetype2 LIBRARY freetype REQUIRED)
diorama_load_on_first_use(diorama_text HARFBUZZ PACKAGE harfbuzz LIBRARY harfbuzz REQUIRED)
diorama_load_on_first_use(diorama_text FRIBIDI PACKAGE fribidi LIBRARY fribidi REQUIRED)

# The default fonts are copied from their packages to the folder that comes with the library.
function(default_font name)
  find_file(FONT_${name} NAMES ${ARGN} NO_CMAKE_FIND_ROOT_PATH
    HINTS ${FREETYPE_PREFIX}/fonts PATHS /usr/share/fonts/truetype/dejavu)
  if(FONT_${name})
    configure_file(${FONT_${name}} ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/diorama/${name}.ttf COPYONLY)
  else()
    message(NOTICE "Building without a default ${name} font: none of ${ARGN} was found")
  endif()
endfunction()

default_font(sans DejaVuSans.ttf)
default_font(mono SourceCodePro-Regular.ttf DejaVuSansMono.ttf)

pkg_check_modules(SDL3 QUIET sdl3)
if(SDL3_FOUND)
  diorama_layer(present USES base)
else()
  diorama_layer(present USES base EXCEPT present/window)
endif()

diorama_load_on_first_use(diorama_present CHAFA PACKAGE chafa LIBRARY chafa)
diorama_load_on_first_use(diorama_present SDL3 PACKAGE sdl3 LIBRARY SDL3)

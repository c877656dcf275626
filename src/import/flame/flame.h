// Fractal flames from the XML files of flam3, Apophysis and Fractorium.
#pragma once

#include "import/importer.h"

bool flame_recognise(const importer *job);
bool flame_import(importer *job);

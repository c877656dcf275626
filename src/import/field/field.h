// Field files: stamps of height, ripples and density, written as lines of text.
#pragma once

#include "import/importer.h"

bool field_file_recognise(const importer *job);
bool field_file_import(importer *job);

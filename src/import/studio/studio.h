// Half-Life's studio models: version 10 of the .mdl files that start with "IDST".
#pragma once

#include "import/importer.h"

bool studio_recognise(const importer *job);
bool studio_import(importer *job);

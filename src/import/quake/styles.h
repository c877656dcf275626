// Light styles: the patterns that a face's lightmaps brighten and dim by.
#pragma once

#include "import/quake/entities.h"

enum {
    STYLE_COUNT = 64
};

// A bit for each style whose lights start switched off.
uint64_t styles_find_dark(const dio_entity *entities, uint32_t count);

// Adds the table of the styles that maps count on. Zero on failure.
dio_styles styles_add(importer *job, uint64_t starts_dark);

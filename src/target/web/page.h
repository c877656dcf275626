// The client: one HTML file, built from web/ and embedded in the library.
#pragma once

#include "diorama/error.h"

// NULL if the library was built without it.
const char *page_html(size_t *size, dio_error *error);

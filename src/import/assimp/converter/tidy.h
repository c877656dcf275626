// assimp's readers of OBJ, MTL, STL and PLY refuse or misread much that editors leave in text: a
// byte-order mark, blank or indented lines, spaces at their ends, and a last line with no end.
#pragma once

#include "base/reader.h"
#include "diorama/error.h"

// Whether the file is one of those, and not its format's binary form.
bool tidy_is_needed(const char *name, reader file);

// The same text without any of that, as a blob. It fails on UTF-16.
const void *tidy_text(reader file, size_t *size, dio_error *error);

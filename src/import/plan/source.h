// Shader files, with the files that they include.
#pragma once

#include "import/importer.h"

// Whether the text has that name before an opening parenthesis, outside // comments.
bool source_has_function(const char *text, size_t size, const char *name);

// The model's own file as a shader's source, for free(). NULL on failure.
char *source_of_model(importer *job);

// Adds a shader, of the kind that its functions say, from a file that the model names, or from the
// model's own for NULL. Zero on failure.
dio_shader source_add_shader(importer *job, const char *reference, dio_shader_kind *kind);

// As importer_read_file, and lists the file among the model's.
const void *source_read_file(importer *job, const char *reference);

// An XML file as a tree, parsed by expat, which is loaded on first use.
#pragma once

#include "import/importer.h"

typedef struct xml_element {
    const char *name;
    const char **attributes; // Names and values in turn, and then NULL.
    const char *text;        // Of an element with no children; otherwise empty.
    uint32_t line;
    struct xml_element *parent, *first_child, *next;
} xml_element;

// Gives an element that holds those at the top of the file, of which there may be several. NULL on
// failure.
const xml_element *xml_parse(importer *job, arena *memory, const void *bytes, size_t size);

// NULL if it has none of that name.
const char *xml_attribute(const xml_element *element, const char *name);

// The next element of that name after this one, in the order of the file; or NULL.
const xml_element *xml_next_named(const xml_element *element, const char *name);

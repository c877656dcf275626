// Names for one warning, each at most once.
#pragma once

// A zeroed one is empty.
typedef struct name_list {
    char text[400]; // With commas between them, and "and more" for those that did not fit.
} name_list;

void name_list_add(name_list *list, const char *name);

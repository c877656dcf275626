#include "import/name_list.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static const char MORE[] = " and more";

void name_list_add(name_list *list, const char *name) {
    char listed[sizeof list->text + 4];
    char entry[104];
    snprintf(listed, sizeof listed, ", %s,", list->text);
    snprintf(entry, sizeof entry, ", %.100s,", name);
    if (strstr(listed, entry) || strstr(list->text, MORE)) {
        return;
    }
    size_t length = strlen(list->text);
    bool fits = length + strlen(entry) + sizeof MORE <= sizeof list->text;
    snprintf(list->text + length, sizeof list->text - length, "%s%.100s",
             fits && length > 0 ? ", " : "", fits ? name : MORE);
}

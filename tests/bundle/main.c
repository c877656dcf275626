// Runs the test program that DIORAMA_TEST names, or else lists them. The name is not an argument,
// because some tests start themselves again with arguments of their own.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PROGRAM(name) int main_of_##name(int count, char **arguments);
#include "programs.h"
#undef PROGRAM

static const struct {
    const char *name;
    int (*run)(int count, char **arguments);
} programs[] = {
#define PROGRAM(name) {#name, main_of_##name},
#include "programs.h"
};

int main(int count, char **arguments) {
    const char *wanted = getenv("DIORAMA_TEST");
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++) {
        if (!wanted) {
            puts(programs[i].name);
        } else if (strcmp(programs[i].name, wanted) == 0) {
            return programs[i].run(count, arguments);
        }
    }
    if (wanted) {
        fprintf(stderr, "there is no test program named %s\n", wanted);
    }
    return wanted != NULL;
}

// Runs the test program that its argument names. With none, it lists them.
#include <stdio.h>
#include <string.h>

#define PROGRAM(name) int main_of_##name(void);
#include "programs.h"
#undef PROGRAM

static const struct {
    const char *name;
    int (*run)(void);
} programs[] = {
#define PROGRAM(name) {#name, main_of_##name},
#include "programs.h"
};

int main(int count, char **arguments) {
    for (size_t i = 0; i < sizeof programs / sizeof *programs; i++) {
        if (count == 1) {
            puts(programs[i].name);
        } else if (strcmp(programs[i].name, arguments[1]) == 0) {
            return programs[i].run();
        }
    }
    if (count > 1) {
        fprintf(stderr, "there is no test program named %s\n", arguments[1]);
    }
    return count > 1;
}

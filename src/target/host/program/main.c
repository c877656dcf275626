// diorama-host: the process that a hosted target starts, and that compiles HLSL. It is linked with
// all of the library, so it runs wherever the library's folder of companions is copied to.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "diorama/host.h"
#include "shader/hlsl/apart.h"

int main(int count, char **arguments) {
    // Ctrl-C reaches every process of a job. It is the client's to act on, and the host ends with
    // it.
    signal(SIGINT, SIG_IGN);
    if (count == 3 && strcmp(arguments[1], HLSL_ARGUMENT) == 0) {
        hlsl_serve(arguments[2]);
    }
    dio_error error;
    if (!dio_host_packets(&error)) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

// Prints the test vectors that every other codec must match. Each is two lines: one operation as
// JSON, and the C codec's batch of just that operation in hexadecimal. The operations are seeded
// and come from the schema's tables, so they cover a new field as soon as it is declared.
#include <stdio.h>

#include "diorama/recording.h"
#include "stream/random_record.h"

enum {
    VECTORS = 600
};

static bool print_vector(const dio_batch *batch, dio_error *error) {
    size_t size = 0;
    char *line = dio_batch_to_json(batch, NULL, error);
    uint8_t *bytes = line ? dio_batch_encode(batch, &size, error) : NULL;
    bool printed = bytes && fputs(line, stdout) >= 0;
    for (size_t i = 0; printed && i < size; i++) {
        printf(i + 1 < size ? "%02x" : "%02x\n", bytes[i]);
    }
    dio_free(line);
    dio_free(bytes);
    return printed;
}

int main(void) {
    uint64_t seed = 1;
    dio_error error = {0};
    bool printed = true;
    for (int i = 0; printed && i < VECTORS; i++) {
        dio_batch *batch = batch_new(NULL);
        add_random_operation(batch, &seed);
        printed = print_vector(batch, &error);
        dio_batch_free(batch);
    }
    fputs(error.message, stderr);
    return !printed;
}

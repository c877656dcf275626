// write_seeds [FILE...] puts the seeds, and the given models and images, in a folder for each
// target under the current one.
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "base/os/file.h"
#include "seeds.h"

static void write_seed(void *error, const fuzz_target *target, const uint8_t *bytes, size_t size) {
    char path[64];
    snprintf(path, sizeof path, "%s/%016" PRIx64, target->name, (uint64_t)XXH3_64bits(bytes, size));
    mkdir(target->name, 0777);
    file_write(path, bytes, size, error);
}

int main(int count, char **words) {
    dio_error error = {0};
    visit_seeds(write_seed, &error);
    for (int i = 1; i < count; i++) {
        visit_file_as_seed(words[i], write_seed, &error);
    }
    fputs(error.message, stderr);
    return error.code != DIO_OK;
}

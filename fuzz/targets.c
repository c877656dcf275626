#include "targets.h"

#include <string.h>

#include "base/array.h"

// The targets for models differ only in their seeds.
const fuzz_target fuzz_targets[] = {
    {"stream", run_stream}, {"json", run_json},       {"recording", run_recording},
    {"host", run_host},     {"message", run_message}, {"image", run_image},
    {"gltf", run_model},    {"quake", run_model},     {"doom", run_model},
    {"field", run_model},   {"shader", run_model},    {"converter", run_converted_model},
};
const size_t fuzz_target_count = COUNT_OF(fuzz_targets);

const fuzz_target *fuzz_target_named(const char *name) {
    for (size_t i = 0; name && i < fuzz_target_count; i++) {
        if (strcmp(fuzz_targets[i].name, name) == 0) {
            return &fuzz_targets[i];
        }
    }
    return NULL;
}

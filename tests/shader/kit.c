#include "kit.h"

#include <string.h>

dio_shader add_shader(studio *room, dio_shader_kind kind, const char *source) {
    return dio_add_shader(room->batch, &(dio_shader_data){kind, source, "test.glsl"});
}

void assert_batch_refused(studio *room, dio_code code, const char *words) {
    dio_error error = {0};
    bool submitted = dio_submit(room->target, room->batch, &error);
    room->batch = dio_batch_new(room->target);
    if (submitted || error.code != code || !strstr(error.message, words)) {
        fail_msg("expected %s with \"%s\", and got %s: %s", dio_code_name(code), words,
                 dio_code_name(error.code), error.message);
    }
}

#include "checks.h"

#include "diorama/diorama.h"
#include "stream/plan.h"

enum {
    MOST_BUFFER_BYTES = 1 << 20
};

void require_printable(void *user, const char *message) {
    (void)user;
    REQUIRE(*message);
    for (const unsigned char *letter = (const unsigned char *)message; *letter; letter++) {
        REQUIRE(*letter >= ' ' && *letter != 0x7F);
    }
}

bool accepted(bool done, const dio_error *error) {
    if (!done) {
        REQUIRE(error->code != DIO_OK);
        require_printable(NULL, error->message);
    }
    return done;
}

static void visit_nothing(void *context, dvec3 corner) {
    (void)context, (void)corner;
}

bool is_bulky(const dio_batch *batch) {
    size_t count = 0;
    for (const operation *each = batch_operations(batch, &count); count > 0; each++, count--) {
        if (each->code == OP_SET_BUFFER && each->record &&
            shape_bytes(buffer_shape(each->record)) > MOST_BUFFER_BYTES) {
            return true;
        }
    }
    return false;
}

void try_batch(scene *state, const dio_batch *batch) {
    dio_error error = {0};
    if (state && batch && !is_bulky(batch) && accepted(scene_apply(state, batch, &error), &error) &&
        scene_evaluate(state)) {
        scene_visit_extent(state, visit_nothing, NULL);
    }
}

void check_and_free(scene *state) {
    dio_batch *snapshot = batch_new(NULL);
    dio_batch *decoded = batch_new(NULL);
    scene *copy = scene_new();
    if (state && snapshot && decoded && copy) {
        scene_snapshot(state, snapshot);
        dio_error error = {0};
        size_t size = 0;
        void *bytes = dio_batch_encode(snapshot, &size, &error);
        if (!bytes || !dio_batch_decode(decoded, bytes, size, &error) ||
            !scene_apply(copy, decoded, &error)) {
            REQUIRE(error.code == DIO_OUT_OF_MEMORY || !fputs(error.message, stderr));
        }
        dio_free(bytes);
    }
    dio_batch_free(snapshot);
    dio_batch_free(decoded);
    scene_free(copy);
    scene_free(state);
}

// Times what the renderer does to geometry before it draws, in CPU time on all threads.
#include <stdio.h>

#include "base/arena.h"
#include "render/geometry/geometry.h"
#include "timing.h"

enum {
    ROUNDS = 8,
    BONES = 16
};

typedef struct trial {
    render_context context;
    id_allocator ids;
    arena memory;
    scene *source;
    materials *palette;
    geometry *shapes;
    dio_batch *batch;
    dio_error error;
} trial;

// Applies the batch, and gives the milliseconds that the geometry took over it.
static double frame(trial *run, level_timing levels) {
    bool ok = run->error.code == DIO_OK && scene_apply(run->source, run->batch, &run->error) &&
              scene_evaluate(run->source) && materials_sync(run->palette, run->source) &&
              materials_prepare(run->palette, &run->error);
    double start = cpu_milliseconds();
    ok = ok && geometry_sync(run->shapes, run->source, run->palette) &&
         geometry_prepare(run->shapes, run->palette, levels, &run->error);
    double taken = cpu_milliseconds() - start;
    scene_forget_changes(run->source);
    gpu_end_frame(run->context.device);
    dio_batch_free(run->batch);
    run->batch = batch_new(&run->ids);
    return ok && gpu_wait(run->context.device, &run->error) ? taken : NAN;
}

// A torus whose rings follow the bones in turn.
static dio_mesh add_torus(trial *run, float radius, uint32_t sides, uint32_t rings) {
    size_t count = (size_t)(sides + 1) * (rings + 1);
    vec3 *positions = ARENA_NEW(&run->memory, vec3, count);
    vec3 *normals = ARENA_NEW(&run->memory, vec3, count);
    uint16_t *joints = ARENA_NEW(&run->memory, uint16_t, 4 * count);
    float *weights = ARENA_NEW(&run->memory, float, 4 * count);
    uint32_t *indices = ARENA_NEW(&run->memory, uint32_t, 6 * count);
    dio_mesh_data mesh = {.vertex_count = (uint32_t)count,
                          .positions = (float *)positions,
                          .normals = (float *)normals,
                          .joints = joints,
                          .weights = weights,
                          .indices = indices};
    for (uint32_t i = 0; positions && normals && joints && weights && indices && i < count; i++) {
        uint32_t side = i % (sides + 1);
        uint32_t ring = i / (sides + 1);
        float u = 2 * (float)PI * (float)side / (float)sides;
        float v = 2 * (float)PI * (float)ring / (float)rings;
        normals[i] = (vec3){cosf(u) * cosf(v), sinf(u), cosf(u) * sinf(v)};
        positions[i] = vec3_add(normals[i], (vec3){radius * cosf(v), 0, radius * sinf(v)});
        for (uint32_t j = 0; j < 4; j++) {
            joints[4 * i + j] = (uint16_t)((ring * BONES / rings + j) % BONES);
            weights[4 * i + j] = 0.25f;
        }
        const uint32_t steps[6] = {0, 1, sides + 2, 0, sides + 2, sides + 1};
        for (int corner = 0; side < sides && ring < rings && corner < 6; corner++) {
            indices[mesh.index_count++] = i + steps[corner];
        }
    }
    return dio_add_mesh(run->batch, &mesh);
}

static double time_moves(trial *run, uint32_t count, uint32_t step) {
    double best = frame(run, LEVELS_NOW);
    for (int round = 1; round <= ROUNDS; round++) {
        for (uint32_t i = 0; i < count; i++) {
            dio_move(run->batch, 1 + (dio_key)i * step, &(dio_transform){.position = {round, i}});
        }
        double taken = frame(run, LEVELS_NOW);
        best = MIN(best, taken);
    }
    dio_clear(run->batch);
    frame(run, LEVELS_NOW);
    return best;
}

static void time_meshes(trial *run) {
    add_torus(run, 3, 80, 640);
    printf("%8.3f ms  level 0 of 102,400 triangles\n", frame(run, LEVELS_NOT_NEEDED));
    printf("%8.3f ms  their levels of detail\n", frame(run, LEVELS_NOW));
    for (int i = 0; i < 10000; i++) {
        add_torus(run, 2 + (float)i, 3, 3);
    }
    printf("%8.3f ms  10,000 meshes of 18 triangles\n", frame(run, LEVELS_NOT_NEEDED));
    dio_clear(run->batch);
    frame(run, LEVELS_NOT_NEEDED);
}

static void time_items(trial *run, uint32_t moving, uint32_t count) {
    dio_mesh mesh = add_torus(run, 3, 8, 8);
    for (dio_key key = 1; key <= count; key++) {
        dio_set_instance(run->batch, key, &(dio_instance){.mesh = mesh});
    }
    printf("%8.3f ms  moving %u of %u\n", time_moves(run, moving, count / moving), moving, count);
}

static void time_poses(trial *run) {
    dio_key bones[BONES];
    for (int i = 0; i < BONES; i++) {
        bones[i] = 1 + (dio_key)i;
        dio_set_instance(run->batch, bones[i], &(dio_instance){0});
    }
    dio_instance dancer = {.mesh = add_torus(run, 3, 24, 64),
                           .skin = dio_add_skin(run->batch, &(dio_skin_data){BONES, bones})};
    for (int i = 0; i < 100; i++) {
        dio_set_instance(run->batch, dio_new_keys(run->batch, 1), &dancer);
    }
    printf("%8.3f ms  skinning 100 of 1,625 vertices\n", time_moves(run, 2, 5));
}

int main(void) {
    trial run = {.context = {.workers = pool_new(0)}, .source = scene_new()};
    run.context.device = gpu_open(NULL, &run.context.log, &run.error);
    if (run.context.device) {
        run.context.on_host = true;
        run.palette = materials_new(&run.context);
        run.shapes = geometry_new(&run.context);
        run.batch = batch_new(&run.ids);
        time_meshes(&run);
        time_items(&run, 2000, 2000);
        time_items(&run, 10, 1000);
        time_items(&run, 10, 1000000);
        time_poses(&run);
        dio_batch_free(run.batch);
        geometry_free(run.shapes);
        materials_free(run.palette);
        gpu_close(run.context.device);
    }
    scene_free(run.source);
    pool_free(run.context.workers);
    arena_free(&run.memory);
    if (run.error.code != DIO_OK) {
        fprintf(stderr, "%s\n", run.error.message);
    }
    return run.error.code != DIO_OK;
}

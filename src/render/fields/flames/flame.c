#include "render/fields/flames/flame.h"

#include <stdlib.h>

#include "base/blob.h"
#include "render/dispatch.h"
#include "render/fields/flames/tables.h"
#include "render/fields/flames/tally.h"
#include "render/fields/flames/window.h"

#include "chaos_game.comp.h"
#include "develop_flame.comp.h"
#include "spread_flame.comp.h"

enum {
    CPU_WALKERS = 1 << 11,
    CARD_WALKERS = 1 << 16,
    CPU_QUALITY_STEP = 1, // The points for each pixel that a real-time frame adds.
    CARD_QUALITY_STEP = 16,
    MOST_STEPS = 512,        // Of a walker in one submission, which keeps a driver's watchdog away.
    LISTED_POINTS = 1 << 19, // At a time, few enough to stay in the cache.
    MOST_TALLY_WORKERS = 4,
    MOST_TAPS = 28,
    MOST_LEVELS = 7,
};

struct flame {
    gpu *device;
    pool *workers;
    bool on_cpu;
    uint32_t tally_workers; // 0 where the device counts the points.
    const dio_flame_data *data;
    flame_window window;
    double point_count; // In the cells, or outside them.
    bool is_still;      // They came from the first seeds, and are all there.
    gpu_buffer *walkers;
    gpu_buffer *points;
    gpu_buffer *cells; // With one past the picture, and then the tallies.
    gpu_buffer *light[2];
    gpu_buffer *picture;
};

flame *flame_new(const render_context *context) {
    flame *state = calloc(1, sizeof *state);
    if (state) {
        state->device = context->device;
        state->workers = context->workers;
        state->tally_workers =
            context->on_host ? MIN(pool_size(context->workers), MOST_TALLY_WORKERS) : 0;
        state->on_cpu = gpu_traits_of(context->device)->like_cpu;
    }
    return state;
}

void flame_free(flame *state) {
    if (!state) {
        return;
    }
    blob_release(state->data);
    gpu_buffer_free(state->device, state->walkers);
    gpu_buffer_free(state->device, state->points);
    gpu_buffer_free(state->device, state->cells);
    gpu_buffer_free(state->device, state->light[0]);
    gpu_buffer_free(state->device, state->light[1]);
    gpu_buffer_free(state->device, state->picture);
    free(state);
}

void flame_set(flame *state, const dio_flame_data *data) {
    if (data != state->data) {
        blob_release(state->data);
        state->data = blob_retain(data);
        state->point_count = 0;
        state->is_still = false;
    }
}

static void aim_at_cells(const flame *state, ChaosPass *pass) {
    const flame_window *window = &state->window;
    const float *centre = state->data->center;
    float cosine = cosf(state->data->rotation);
    float sine = sinf(state->data->rotation);
    vec3 right = {cosine, sine, -cosine * centre[0] - sine * centre[1] - window->corner.x};
    vec3 down = {-sine, cosine, sine * centre[0] - cosine * centre[1] + window->corner.y};
    pass->to_column = vec3_scale(right, (float)window->supersample / window->pixel.x);
    pass->to_row = vec3_scale(down, (float)window->supersample / window->pixel.y);
    pass->width = window->width * window->supersample;
    pass->height = window->height * window->supersample;
    pass->cells = gpu_buffer_address(state->cells);
    pass->points = gpu_buffer_address(state->points);
    pass->walkers = gpu_buffer_address(state->walkers);
}

static uint32_t walker_count(const flame *state) {
    return state->on_cpu ? CPU_WALKERS : CARD_WALKERS;
}

static bool ready_buffers(flame *state, bool from_seeds) {
    gpu *device = state->device;
    size_t walker_bytes = walker_count(state) * sizeof(Walker);
    size_t cell_bytes = (cell_count(&state->window) + 1) *
                        (FLAME_CELL_BYTES + state->tally_workers * sizeof(uint64_t));
    gpu_memory memory = state->tally_workers ? GPU_MEMORY_SHARED : GPU_MEMORY_DEVICE;
    if (!gpu_buffer_fit(device, &state->walkers, walker_bytes, GPU_MEMORY_DEVICE) ||
        !gpu_buffer_fit(device, &state->cells, cell_bytes, memory) ||
        (state->tally_workers &&
         !gpu_buffer_fit(device, &state->points, LISTED_POINTS * sizeof(FlamePoint), memory))) {
        return false;
    }
    gpu_barrier(device);
    if (from_seeds) {
        gpu_buffer_fill(device, state->walkers, 0, walker_bytes, 0);
    }
    if (state->point_count == 0) {
        gpu_buffer_fill(device, state->cells, 0, cell_bytes, 0);
    }
    return true;
}

static bool tally_on_host(flame *state, const uint64_t *palette, size_t point_count) {
    if (!gpu_wait(state->device, NULL)) {
        return false;
    }
    size_t count = cell_count(&state->window) + 1;
    uint64_t *cells = gpu_buffer_mapped(state->cells);
    tally_points(&(tally_job){gpu_buffer_mapped(state->points), point_count, palette, cells,
                              cells + 2 * count, count, state->tally_workers},
                 state->workers);
    return true;
}

static bool add_points(flame *state, double count, const flame_view *view) {
    gpu *device = state->device;
    uint32_t walkers = walker_count(state);
    uint64_t palette[FLAME_PALETTE_SIZE];
    flame_write_palette(state->data, palette);
    ChaosPass pass = {.palette = gpu_scratch_copy(device, palette, sizeof palette),
                      .fuse_steps = !view->real_time || !state->walkers ? WALKER_FUSE : 0};
    gpu_shader shader =
        GPU_SHADER(chaos_game_comp, 0, 0, 0, state->tally_workers ? FLAME_LISTS_POINTS : 0);
    if (!ready_buffers(state, pass.fuse_steps > 0) ||
        !flame_write_tables(state->data, device, &pass, shader.constants)) {
        return false;
    }
    aim_at_cells(state, &pass);
    uint32_t most_steps = state->tally_workers ? LISTED_POINTS / walkers : MOST_STEPS;
    for (uint64_t left = (uint64_t)ceil(count / walkers); left > 0; left -= pass.steps) {
        pass.steps = (uint32_t)MIN(left, most_steps);
        gpu_barrier(device);
        gpu_dispatch(device, shader, &pass, sizeof pass, walkers / FLAME_GROUP, 1);
        if (state->tally_workers && !tally_on_host(state, palette, (size_t)pass.steps * walkers)) {
            return false;
        }
        state->point_count += (double)pass.steps * walkers;
        pass.fuse_steps = 0;
        if (left > pass.steps) {
            gpu_flush(device);
        }
        if (view->abandon && *view->abandon) {
            state->is_still = false;
            break;
        }
    }
    return true;
}

// Gives the address of the cells' light, or 0.
static gpu_address spread(flame *state) {
    const dio_flame_data *data = state->data;
    const flame_window *window = &state->window;
    float cells = (float)window->supersample;
    double cell_area = (double)window->pixel.x * window->pixel.y / (cells * cells);
    SpreadPass pass = {
        .cells = gpu_buffer_address(state->cells),
        .tallies = gpu_buffer_address(state->cells) + (cell_count(window) + 1) * FLAME_CELL_BYTES,
        .width = window->width * window->supersample,
        .height = window->height * window->supersample,
        .brightness = data->brightness * 268 / 256, // The scale that flame files assume.
        .density_of_point = (float)(1 / (state->point_count * cell_area)),
        .cells_in_pixel = cells * cells,
        .radius = data->blur_radius * cells + 1,
        .least_radius = MIN(data->blur_minimum, data->blur_radius) * cells + 1,
        .curve = data->blur_curve,
    };
    // Level n spreads light about 1.25 * 2^n cells.
    uint32_t levels = 1;
    while (data->blur_radius > 0 && levels < MOST_LEVELS &&
           (levels == 1 || 0.625f * (float)(1U << levels) < pass.radius)) {
        levels++;
    }
    while (levels-- > 0) {
        pass.level = levels;
        pass.wider = pass.light;
        pass.light =
            gpu_buffer_room(state->device, &state->light[levels % 2], cell_count(window) * 8);
        if (!pass.light) {
            return 0;
        }
        dispatch_rows(state->device,
                      GPU_SHADER(spread_flame_comp, pass.wider != 0, state->tally_workers), &pass,
                      sizeof pass, pass.width, pass.height);
    }
    return pass.light;
}

// A Gaussian, out to about three deviations, on the cells around a pixel's centre.
static uint32_t weigh_taps(float filter, uint32_t supersample, float weights[MOST_TAPS]) {
    uint32_t count = (uint32_t)(3 * filter * (float)supersample) + 1;
    count += (count ^ supersample) & 1;
    float sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        float offset = fabsf((float)i - 0.5f * (float)(count - 1));
        offset /= MAX(filter, 0.1f) * (float)supersample;
        weights[i] = expf(-2 * offset * offset);
        sum += weights[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        weights[i] /= sum;
    }
    return count;
}

static bool develop(flame *state) {
    const dio_flame_data *data = state->data;
    const flame_window *window = &state->window;
    float weights[MOST_TAPS] = {0};
    uint32_t taps = weigh_taps(data->filter, window->supersample, weights);
    size_t size = (size_t)window->width * window->height * 8;
    gpu_address light = spread(state);
    if (!light || !gpu_buffer_fit(state->device, &state->picture, size, GPU_MEMORY_DEVICE)) {
        return false;
    }
    DevelopPass pass = {light,
                        gpu_buffer_address(state->picture),
                        gpu_scratch_copy(state->device, weights, sizeof weights),
                        window->width,
                        window->height,
                        1 / data->gamma,
                        data->gamma_threshold,
                        data->vibrancy,
                        data->highlight_power};
    dispatch_rows(state->device, GPU_SHADER(develop_flame_comp, window->supersample, taps), &pass,
                  sizeof pass, pass.width, pass.height);
    return true;
}

bool flame_draw(flame *state, const flame_view *view, pass_timer *timer, flame_picture *picture) {
    flame_window window = flame_window_for(state->data, view);
    if (state->point_count == 0 || !flame_windows_match(&window, &state->window) ||
        (!view->real_time && !state->is_still)) {
        window.supersample = view->real_time ? 1 : state->data->supersample;
        state->window = window;
        state->point_count = 0;
        state->is_still = !view->real_time;
    }
    double pixels = (double)window.width * window.height;
    double wanted = state->data->quality * pixels - state->point_count;
    if (wanted > 0) {
        double share = pixels * (state->on_cpu ? CPU_QUALITY_STEP : CARD_QUALITY_STEP);
        timer_pass(timer, "flame points");
        if (!add_points(state, view->real_time ? MIN(wanted, share) : wanted, view)) {
            return false;
        }
        timer_pass(timer, "flame picture");
        if (!develop(state)) {
            return false;
        }
    }
    affine to_instance = {{window.pixel.x, 0, 0},
                          {0, -window.pixel.y, 0},
                          {0, 0, window.pixel.x},
                          {window.corner.x, window.corner.y, 0}};
    *picture = (flame_picture){gpu_buffer_address(state->picture), window.width, window.height,
                               to_instance};
    return true;
}

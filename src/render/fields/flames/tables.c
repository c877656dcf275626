#include "render/fields/flames/tables.h"

#include <string.h>

#include "base/limits.h"

static const dio_variation LINEAR = {DIO_VARIATION_KIND_LINEAR, 1};

// The final function follows the others.
static dio_flame_function function_at(const dio_flame_data *data, uint32_t index) {
    dio_flame_function function =
        index < data->function_count ? data->functions[index] : data->final_function;
    if (function.variation_count == 0) {
        function.variation_count = 1;
        function.variations = &LINEAR;
    }
    return function;
}

static uint32_t kinds_before(const uint32_t constants[4], uint32_t kind) {
    uint32_t count = 0;
    for (uint32_t earlier = 0; earlier < kind; earlier++) {
        count += constants[earlier / 32] >> earlier % 32 & 1;
    }
    return count;
}

static void note_features(const dio_flame_function *function, uint32_t constants[4]) {
    static const float IDENTITY[6] = {1, 0, 0, 1, 0, 0};
    for (uint32_t i = 0; i < function->variation_count; i++) {
        uint32_t kind = function->variations[i].kind;
        constants[kind / 32] |= 1U << kind % 32;
    }
    for (int i = 0; i < 6; i++) {
        constants[3] |= function->post[i] != IDENTITY[i] ? FLAME_HAS_POST : 0;
    }
    constants[3] |= function->visibility < 1 ? FLAME_HAS_HIDDEN_POINTS : 0;
}

static void write_column(const dio_flame_function *function, const uint32_t constants[4],
                         float *column, size_t stride) {
    for (size_t i = 0; i < 6; i++) {
        column[(FUNCTION_AFFINE + i) * stride] = function->affine[i];
        column[(FUNCTION_POST + i) * stride] = function->post[i];
    }
    column[FUNCTION_COLOR_KEPT * stride] = 1 - function->color_speed;
    column[FUNCTION_COLOR_ADDED * stride] = function->color * function->color_speed;
    column[FUNCTION_VISIBILITY * stride] = function->visibility;
    for (uint32_t i = 0; i < function->variation_count; i++) {
        const dio_variation *term = &function->variations[i];
        size_t row = FUNCTION_VARIATIONS + VARIATION_WORDS * kinds_before(constants, term->kind);
        column[row * stride] = term->weight;
        for (size_t k = 1; k < VARIATION_WORDS; k++) {
            column[(row + k) * stride] = term->parameters[k - 1];
        }
    }
}

// Scales the weights after a function to a mean of 1. After one that allows none, all are allowed.
static void weigh_successors(const dio_flame_data *data, const dio_flame_function *last,
                             double *weights) {
    double sum = 0;
    for (uint32_t limited = last->next_count; sum == 0; limited = 0) {
        for (uint32_t i = 0; i < data->function_count; i++) {
            weights[i] =
                (double)data->functions[i].weight * (i < limited ? last->next_weights[i] : 1);
            sum += weights[i];
        }
    }
    for (uint32_t i = 0; i < data->function_count; i++) {
        weights[i] *= data->function_count / sum;
    }
}

// Vose's method: each light entry is topped up from a heavy one.
static void write_choices(double *weights, uint32_t count, Choice *row) {
    uint32_t waiting[LIMIT_FLAME_FUNCTIONS]; // The light from the start, the heavy from the end.
    count = MIN(count, LIMIT_FLAME_FUNCTIONS);
    uint32_t light_end = 0;
    uint32_t heavy_start = count;
    for (uint32_t i = 0; i < count; i++) {
        waiting[weights[i] < 1 ? light_end++ : --heavy_start] = i;
        row[i] = (Choice){1, i};
    }
    while (light_end > 0 && heavy_start < count) {
        uint32_t light = waiting[--light_end];
        uint32_t heavy = waiting[heavy_start];
        row[light] = (Choice){(float)weights[light], heavy};
        weights[heavy] -= 1 - weights[light];
        if (weights[heavy] < 1) {
            waiting[light_end++] = waiting[heavy_start++];
        }
    }
}

void flame_write_palette(const dio_flame_data *data, uint64_t *tallies) {
    uint32_t count = data->color_count;
    for (uint32_t i = 0; i < FLAME_PALETTE_SIZE; i++) {
        // Each entry has the colour of its middle, but the first: many points sit at exactly 0.
        float place = i == 0 ? 0 : ((float)i + 0.5f) * (float)count / FLAME_PALETTE_SIZE;
        size_t first = (size_t)place;
        size_t second = MIN(first + 1, count - 1);
        float share = data->smooth_palette ? place - (float)first : 0;
        uint64_t tally = UINT64_C(1) << 3 * TALLY_BITS;
        for (size_t channel = 0; channel < 3; channel++) {
            float a = count ? (float)data->palette[3 * first + channel] : 255;
            float b = count ? (float)data->palette[3 * second + channel] : 255;
            tally |= (uint64_t)lrintf(a + (b - a) * share) << channel * TALLY_BITS;
        }
        tallies[i] = tally;
    }
}

bool flame_write_tables(const dio_flame_data *data, gpu *device, ChaosPass *pass,
                        uint32_t constants[4]) {
    size_t count = data->function_count;
    uint32_t used_columns = data->function_count + data->has_final;
    for (uint32_t i = 0; i < used_columns; i++) {
        dio_flame_function function = function_at(data, i);
        note_features(&function, constants);
    }
    size_t rows = FUNCTION_VARIATIONS +
                  VARIATION_WORDS * kinds_before(constants, DIO_VARIATION_KIND_MOBIUS + 1);
    constants[3] |= data->has_final ? FLAME_HAS_FINAL : 0;
    constants[3] |= count <= HELD_FUNCTIONS && rows <= HELD_WORDS ? FLAME_FITS_REGISTERS : 0;
    size_t columns = MAX(used_columns, HELD_FUNCTIONS);
    size_t table_size = MAX(rows, HELD_WORDS) * columns * sizeof(float);
    gpu_scratch table = gpu_scratch_new(device, table_size + sizeof(float));
    gpu_scratch choices = gpu_scratch_new(device, count * count * sizeof(Choice));
    if (!table.data || !choices.data) {
        return false;
    }
    memset(table.data, 0, table_size);
    for (uint32_t i = 0; i < used_columns; i++) {
        dio_flame_function function = function_at(data, i);
        write_column(&function, constants, (float *)table.data + i, columns);
    }
    for (size_t i = 0; i < count; i++) {
        double weights[LIMIT_FLAME_FUNCTIONS] = {0};
        weigh_successors(data, &data->functions[i], weights);
        write_choices(weights, data->function_count, (Choice *)choices.data + i * count);
    }
    pass->table = table.address;
    pass->choices = choices.address;
    pass->function_count = data->function_count;
    pass->table_columns = (uint32_t)columns;
    return true;
}

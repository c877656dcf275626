// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
// Conty Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF" (2017).
//
// The innermost loops run along a row of a table, with no sum across it, so that they vectorise.
#include "render/environment/albedo.h"

#include "portable/environment.h"

enum {
    COLUMNS = ALBEDO_SIDE + 1,
    SPECULAR_SAMPLES = 233, // With SPECULAR_STRIDE, Fibonacci numbers, which make an even lattice.
    SPECULAR_STRIDE = 144,
    SHEEN_RINGS = 48,
    SHEEN_BEARINGS = 24,
};

static float column_cosine(int column) {
    float root = (float)column / ALBEDO_SIDE;
    return root * root + (column == 0 ? 1e-4f : 0);
}

static float row_alpha(int row, float least) {
    float roughness = (float)row / ALBEDO_SIDE;
    return MAX(roughness * roughness, least);
}

static float not_negative(float value) {
    return (value + fabsf(value)) / 2;
}

static void store_row(texel_pair *table, int row, const float *first, const float *second) {
    for (int column = 0; column < COLUMNS; column++) {
        uint32_t low = (uint32_t)lrintf(MIN(first[column], 1) * 65535);
        uint32_t high = (uint32_t)lrintf(MIN(second[column], 1) * 65535);
        paired_grid_store(table, ALBEDO_SIDE, column, row, low | high << 16);
    }
}

// The views of one row. They lie in the XZ plane, and the normal is Z.
typedef struct specular_row {
    float alpha;
    float view_x[COLUMNS];
    float view_z[COLUMNS];
    float stretched[COLUMNS]; // The view's length once X is scaled by alpha.
    float scale[COLUMNS];
    float bias[COLUMNS];
} specular_row;

// Adds the light from one visible normal, picked by a height on the cap from 0 to 1 and a bearing.
static void add_specular_sample(specular_row *row, float height, vec2 bearing) {
    float alpha = row->alpha;
    for (int i = 0; i < COLUMNS; i++) {
        float shrink = 1 / row->stretched[i];
        float z = height * (1 + row->view_z[i] * shrink);
        float cap_z = z - row->view_z[i] * shrink;
        float ring = sqrtf(not_negative(1 - cap_z * cap_z));
        float x = alpha * (ring * bearing.x + alpha * row->view_x[i] * shrink);
        float y = alpha * ring * bearing.y;
        float unit = 1 / sqrtf(x * x + y * y + z * z);

        float v_dot_h = (row->view_x[i] * x + row->view_z[i] * z) * unit;
        float light_z = not_negative(2 * v_dot_h * z * unit - row->view_z[i]);
        float light_stretched = sqrtf(alpha * alpha + (1 - alpha * alpha) * light_z * light_z);
        // Height-correlated masking and shadowing, over the view's masking alone.
        float weight = light_z * (row->view_z[i] + row->stretched[i]) /
                       (row->stretched[i] * light_z + light_stretched * row->view_z[i]);
        float grazing = not_negative(1 - v_dot_h);
        float fresnel = (grazing * grazing) * (grazing * grazing) * grazing;
        row->scale[i] += weight * (1 - fresnel) * (1.0f / SPECULAR_SAMPLES);
        row->bias[i] += weight * fresnel * (1.0f / SPECULAR_SAMPLES);
    }
}

void albedo_fill_specular(texel_pair *table) {
    // Half a turn is enough, as the lobe is symmetric about the view's plane.
    vec2 bearings[SPECULAR_SAMPLES];
    for (int i = 0; i < SPECULAR_SAMPLES; i++) {
        float angle = (float)PI * ((float)i + 0.5f) / SPECULAR_SAMPLES;
        bearings[i] = (vec2){cosf(angle), sinf(angle)};
    }
    for (int y = 0; y <= ALBEDO_SIDE; y++) {
        specular_row row = {.alpha = row_alpha(y, 1e-6f)};
        for (int i = 0; i < COLUMNS; i++) {
            row.view_z[i] = column_cosine(i);
            row.view_x[i] = sqrtf(1 - row.view_z[i] * row.view_z[i]);
            row.stretched[i] = hypotf(row.alpha * row.view_x[i], row.view_z[i]);
        }
        for (int i = 0; i < SPECULAR_SAMPLES; i++) {
            add_specular_sample(&row, ((float)i + 0.5f) / SPECULAR_SAMPLES,
                                bearings[i * SPECULAR_STRIDE % SPECULAR_SAMPLES]);
        }
        store_row(table, y, row.scale, row.bias);
    }
}

// Rings of half vectors crowd towards the horizon, where smooth sheen has all of its own.
static float ring_cosine(float ring) {
    return ring * ring / (SHEEN_RINGS * SHEEN_RINGS);
}

// All of the integral over one ring but the distribution, which alone depends on the roughness.
static void integrate_ring(int ring, const float *bearing_cosines, float *sums) {
    float z = ring_cosine((float)ring + 0.5f);
    float solid_angle = (ring_cosine((float)ring + 1) - ring_cosine((float)ring)) *
                        (float)(2 * PI / SHEEN_BEARINGS);
    for (int i = 0; i < COLUMNS; i++) {
        float view_z = column_cosine(i);
        float level = sqrtf((1 - view_z * view_z) * (1 - z * z));
        for (int bearing = 0; bearing < SHEEN_BEARINGS; bearing++) {
            float v_dot_h = level * bearing_cosines[bearing] + view_z * z;
            float light_z = not_negative(2 * v_dot_h * z - view_z);
            sums[i] += solid_angle * v_dot_h * light_z / (light_z + view_z - light_z * view_z);
        }
    }
}

void albedo_fill_sheen(texel_pair *table) {
    float bearing_cosines[SHEEN_BEARINGS];
    for (int i = 0; i < SHEEN_BEARINGS; i++) {
        bearing_cosines[i] = cosf((float)PI * ((float)i + 0.5f) / SHEEN_BEARINGS);
    }
    float rings[SHEEN_RINGS][COLUMNS] = {0};
    for (int ring = 0; ring < SHEEN_RINGS; ring++) {
        integrate_ring(ring, bearing_cosines, rings[ring]);
    }
    const float zeros[COLUMNS] = {0};
    for (int y = 0; y <= ALBEDO_SIDE; y++) {
        float power = 1 / row_alpha(y, 1e-3f);
        float albedo[COLUMNS] = {0};
        for (int ring = 0; ring < SHEEN_RINGS; ring++) {
            float z = ring_cosine((float)ring + 0.5f);
            float charlie = (2 + power) * powf(1 - z * z, power / 2) / (float)(2 * PI);
            for (int i = 0; i < COLUMNS; i++) {
                albedo[i] += charlie * rings[ring][i];
            }
        }
        store_row(table, y, albedo, zeros);
    }
}

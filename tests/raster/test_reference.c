// The rasteriser against plain loops: Vulkan's fill rule in integers, and rays cast in doubles.
#include <string.h>

#include "raster/soup.h"
#include "support/test.h"

#define EACH_INSTRUCTION_SET(options)                                                              \
    for (raster_options options = {INSTRUCTIONS_BASELINE};                                         \
         (options).instructions <= INSTRUCTIONS_AVX512; (options).instructions++)                  \
        if (cpu_can_run((options).instructions))

static uint32_t primitive_count(const raster_geometry *geometry) {
    const Cluster *last = &geometry->clusters[geometry->shape->levels[0].cluster_count - 1];
    return last->first_primitive + last->primitive_count;
}

// ---- The fill rule

// For a triangle in pixel_view, whose corners are whole subpixels.
static bool covers_pixel(const Vertex corners[3], int64_t x, int64_t y) {
    int64_t xs[3];
    int64_t ys[3];
    for (int i = 0; i < 3; i++) {
        xs[i] = (int64_t)(corners[i].position.x * 256) - (x * 256 + 128);
        ys[i] = (int64_t)(corners[i].position.y * 256) - (y * 256 + 128);
    }
    int64_t area = (xs[1] - xs[0]) * (ys[2] - ys[0]) - (xs[2] - xs[0]) * (ys[1] - ys[0]);
    int64_t turn = area > 0 ? 1 : -1;
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        int64_t inside = turn * (xs[i] * ys[next] - xs[next] * ys[i]);
        bool is_left = turn * (ys[next] - ys[i]) < 0;
        bool is_top = ys[next] == ys[i] && turn * (xs[next] - xs[i]) > 0;
        if (inside < 0 || (inside == 0 && !is_left && !is_top)) {
            return false;
        }
    }
    return area != 0;
}

static Sample flat_sample(const soup *scene, int x, int y) {
    Sample best = {0};
    float nearest = 0;
    for (uint32_t item = 0; item < scene->items.count; item++) {
        const raster_geometry *geometry = &scene->geometry.at[item];
        for (uint32_t i = 0, count = primitive_count(geometry); i < count; i++) {
            const Vertex *corners = geometry->vertices + 3 * (size_t)i;
            if (corners->position.z > nearest && covers_pixel(corners, x, y)) {
                best = (Sample){item + 1, i};
                nearest = corners->position.z;
            }
        }
    }
    return best;
}

// Corners often lie on pixels' centres, and there are few depths, so that both kinds of tie abound.
static void add_flat_triangles(soup *scene, uint64_t *seed, float size, uint32_t count, int layer) {
    vec3 positions[3 * 100];
    for (uint32_t i = 0; i < count; i++) {
        vec3 centre = {random_between(seed, 0, 256), random_between(seed, 0, 64),
                       (float)(layer + (int)random_below(seed, 3)) / 16};
        float grid = random_below(seed, 2) ? 2 : 256;
        for (uint32_t j = 3 * i; j < 3 * i + 3; j++) {
            positions[j] = (vec3){
                roundf((centre.x + random_between(seed, -size, size)) * grid) / grid,
                roundf((centre.y + random_between(seed, -size, size)) * grid) / grid, centre.z};
        }
    }
    soup_add(scene, positions, count, ITEM_TWO_SIDED);
}

static void coverage_follows_the_top_left_rule_and_ties_go_to_the_lower(void **state) {
    (void)state;
    View view = pixel_view(256, 64);
    for (uint64_t round = 1; round <= 4; round++) {
        uint64_t seed = round;
        soup scene = {0};
        add_flat_triangles(&scene, &seed, 3000, 4, 1);
        add_flat_triangles(&scene, &seed, 60, 15, 2);
        add_flat_triangles(&scene, &seed, 10, 100, 3);
        add_flat_triangles(&scene, &seed, 2, 100, 3);
        static Sample expected[64][256];
        for (int y = 0; y < 64; y++) {
            for (int x = 0; x < 256; x++) {
                expected[y][x] = flat_sample(&scene, x, y);
            }
        }
        EACH_INSTRUCTION_SET(options) {
            drawing drawn = soup_draw(&scene, &view, options, (uint32_t)round);
            assert_true(memcmp(drawn.samples, expected, sizeof expected) == 0);
            drawing_free(&drawn);
        }
        soup_free(&scene);
    }
}

// ---- Rays

typedef struct ray_hit {
    Sample sample;
    double depth;
    double doubt; // How far snapping can move the depth.
} ray_hit;

typedef struct ray_picture {
    ray_hit *hits;
    double *unsure_depths; // Of the nearest thing that snapping could move on or off the pixel.
} ray_picture;

static dvec3 world_position(const Item *item, vec3 local) {
    dvec3 sum = dvec3_widen(item->origin_high);
    sum = dvec3_add(sum, dvec3_scale(dvec3_widen(item->axis_x), local.x));
    sum = dvec3_add(sum, dvec3_scale(dvec3_widen(item->axis_y), local.y));
    return dvec3_add(sum, dvec3_scale(dvec3_widen(item->axis_z), local.z));
}

// Moeller and Trumbore's intersection. Gives the depth where the triangle is drawn, otherwise 0.
static double cast_ray(const View *view, const dvec3 corners[3], uint32_t flags, double x,
                       double y) {
    double right = (2 * x / view->width - 1) / view->clip_x.x;
    double up = (2 * y / view->height - 1) / view->clip_y.y;
    dvec3 start = view->orthographic ? (dvec3){right, up, 0} : (dvec3){0};
    dvec3 direction = view->orthographic ? (dvec3){0, 0, -1} : (dvec3){right, up, -1};
    dvec3 to_second = dvec3_sub(corners[1], corners[0]);
    dvec3 to_third = dvec3_sub(corners[2], corners[0]);
    dvec3 offset = dvec3_sub(start, corners[0]);
    dvec3 p = dvec3_cross(direction, to_third);
    dvec3 q = dvec3_cross(offset, to_second);
    double determinant = dvec3_dot(to_second, p);
    double u = dvec3_dot(offset, p) / determinant;
    double v = dvec3_dot(direction, q) / determinant;
    double distance = dvec3_dot(to_third, q) / determinant;
    double depth = view->orthographic ? 1 - distance / 20 : 0.1 / distance;
    bool faces = (flags & ITEM_TWO_SIDED) || (determinant > 0) != ((flags & ITEM_MIRRORED) != 0);
    bool solid = !(flags & ITEM_MASKED) || u < 0.5;
    return faces && solid && u >= 0 && v >= 0 && u + v <= 1 && depth > 0 && depth <= 1 ? depth : 0;
}

// Rays around each pixel's centre tell whether snapping could change what it shows.
static void trace_triangle(const View *view, const dvec3 corners[3], uint32_t flags, Sample sample,
                           ray_picture *picture) {
    for (size_t i = 0; i < (size_t)view->width * view->height; i++) {
        size_t row = i / view->width;
        double least = INFINITY;
        double most = 0;
        for (int ray = 0; ray < 4; ray++) {
            double x = (double)(i % view->width) + (ray & 1 ? 0.51 : 0.49);
            double depth = cast_ray(view, corners, flags, x, (double)row + (ray & 2 ? 0.51 : 0.49));
            least = MIN(least, depth);
            most = MAX(most, depth);
        }
        ray_hit hit = {sample, (least + most) / 2, most - least + 1e-6};
        ray_hit *best = &picture->hits[i];
        ray_hit loser = hit;
        if (least > 0 && hit.depth > best->depth) {
            loser = *best;
            *best = hit;
        }
        double unsure = loser.depth > 0 ? loser.depth + loser.doubt : 0;
        picture->unsure_depths[i] = MAX(picture->unsure_depths[i], unsure);
    }
}

static ray_picture trace(const soup *scene, const View *view, bool for_shadow) {
    size_t pixels = (size_t)view->width * view->height;
    ray_picture picture = {calloc(pixels, sizeof(ray_hit)), calloc(pixels, sizeof(double))};
    for (uint32_t item = 0; item < scene->items.count; item++) {
        const raster_geometry *geometry = &scene->geometry.at[item];
        uint32_t flags = scene->extents.at[item].flags;
        flags |= for_shadow && !(flags & ITEM_CLOSED) ? ITEM_TWO_SIDED : 0;
        for (uint32_t i = 0; i < primitive_count(geometry); i++) {
            dvec3 corners[3];
            for (uint32_t j = 0; j < 3; j++) {
                corners[j] =
                    world_position(&scene->items.at[item], geometry->vertices[3 * i + j].position);
            }
            trace_triangle(view, corners, flags, (Sample){item + 1, i}, &picture);
        }
    }
    return picture;
}

static vec3 random_vector(uint64_t *seed, float size) {
    float x = random_between(seed, -size, size);
    float y = random_between(seed, -size, size);
    return (vec3){x, y, random_between(seed, -size, size)};
}

// Balls that are squashed and mirrored, and triangles that cross the near and far planes.
static soup random_scene(uint64_t seed) {
    static const uint32_t kinds[] = {0, ITEM_TWO_SIDED, ITEM_MASKED};
    static const float sizes[] = {0.7f, 4, 60};
    soup scene = {0};
    for (uint32_t i = 0; i < 6; i++) {
        vec3 positions[3 * 3];
        for (size_t j = 0; j < COUNT_OF(positions); j++) {
            positions[j] = random_vector(&seed, sizes[i % 3]);
        }
        uint32_t item = i < 4 ? soup_add(&scene, positions, 3, kinds[random_below(&seed, 3)])
                              : soup_add_ball(&scene, 8, kinds[random_below(&seed, 3)]);
        vec3 scale = random_vector(&seed, 3);
        vec3 origin = vec3_add(random_vector(&seed, 2), (vec3){0, 0, -3});
        soup_place(&scene, item, scale, random_between(&seed, 0, 6), origin);
    }
    return scene;
}

// Gives how many pixels show something and could be compared.
static size_t compare_with_rays(const drawing *drawn, const ray_picture *traced, bool is_shadow) {
    size_t compared = 0;
    for (size_t i = 0; i < drawn->pixels; i++) {
        ray_hit hit = traced->hits[i];
        if (traced->unsure_depths[i] > MAX(hit.depth - hit.doubt, 0)) {
            continue;
        }
        if (is_shadow) {
            assert_near(drawn->texels[i], hit.depth * 65535, 0.51 + hit.doubt * 65535);
        } else {
            assert_int_equal(drawn->samples[i].item, hit.sample.item);
            assert_int_equal(drawn->samples[i].primitive, hit.sample.primitive);
            assert_near(drawn->depths[i], hit.depth, hit.doubt);
        }
        compared += hit.sample.item != 0;
    }
    return compared;
}

static void pictures_and_shadow_maps_show_what_rays_hit(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        soup scene = random_scene(seed);
        View view = seed % 3 ? perspective_view(53, 38) : orthographic_view(53, 38);
        for (int is_shadow = 0; is_shadow < 2; is_shadow++) {
            ray_picture traced = trace(&scene, &view, is_shadow);
            EACH_INSTRUCTION_SET(options) {
                drawing drawn = soup_draw(&scene, &view, options, 1 + (uint32_t)seed % 2);
                assert_true(compare_with_rays(&drawn, &traced, is_shadow) > 100);
                drawing_free(&drawn);
            }
            free(traced.hits);
            free(traced.unsure_depths);
        }
        soup_free(&scene);
    }
}

// From inside a ball every ray leaves through one triangle, and the lists show all that are drawn.
static void a_closed_surface_covers_each_pixel_exactly_once(void **state) {
    (void)state;
    const View views[] = {perspective_view(211, 150), perspective_view(16384, 3),
                          perspective_view(3, 16384)};
    for (uint64_t round = 0; round < 9; round++) {
        uint64_t seed = round;
        soup scene = {0};
        static const uint32_t segments[] = {5, 24, 70};
        uint32_t ball =
            soup_add_ball(&scene, segments[round / 3], ITEM_SEE_THROUGH | ITEM_TWO_SIDED);
        soup_place(&scene, ball, (vec3){900, 700, 800}, random_between(&seed, 0, 6),
                   random_vector(&seed, 200));
        View view = views[round % 3];
        view.clip_x.x = 1;
        EACH_INSTRUCTION_SET(options) {
            drawing drawn = soup_draw(&scene, &view, options, 2);
            assert_int_equal(drawn.fragment_count, drawn.pixels);
            for (size_t i = 0; i < drawn.pixels; i++) {
                assert_int_equal(drawn.heads[i], i + 1);
            }
            drawing_free(&drawn);
        }
        soup_free(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_follows_the_top_left_rule_and_ties_go_to_the_lower),
        cmocka_unit_test(pictures_and_shadow_maps_show_what_rays_hit),
        cmocka_unit_test(a_closed_surface_covers_each_pixel_exactly_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

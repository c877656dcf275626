#include "raster/soup.h"

#include "support/test.h"

static void *take(soup *scene, size_t count, size_t size) {
    void *memory = arena_alloc(&scene->memory, count, size);
    assert_non_null(memory);
    return memory;
}

static void find_box(const vec3 *positions, size_t count, vec3 *centre, vec3 *half_size) {
    vec3 low = positions[0];
    vec3 high = positions[0];
    for (size_t i = 1; i < count; i++) {
        low = vec3_min(low, positions[i]);
        high = vec3_max(high, positions[i]);
    }
    *centre = vec3_scale(vec3_add(low, high), 0.5f);
    *half_size = vec3_scale(vec3_sub(high, low), 0.5f);
}

static vec3 face_normal(const vec3 *corners) {
    return vec3_normalize(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
}

static ClusterBounds bound_cluster(const vec3 *positions, size_t primitive_count) {
    ClusterBounds bounds = {0};
    vec3 half_size;
    find_box(positions, 3 * primitive_count, &bounds.centre, &half_size);
    bounds.radius = vec3_length(half_size);
    for (size_t i = 0; i < primitive_count; i++) {
        bounds.cone_axis = vec3_add(bounds.cone_axis, face_normal(positions + 3 * i));
    }
    bounds.cone_axis = vec3_normalize(bounds.cone_axis);
    float least = 1;
    for (size_t i = 0; i < primitive_count; i++) {
        least = MIN(least, vec3_dot(bounds.cone_axis, face_normal(positions + 3 * i)));
    }
    bounds.cone_cutoff = least > 0.1f ? sqrtf(1 - least * least) : 1;
    return bounds;
}

// Adds a position to a cluster's vertices, unless it is there, and gives its place among them.
static uint32_t cluster_vertex(Cluster *cluster, uint32_t *indices, const vec3 *positions,
                               uint32_t index) {
    uint32_t *own = indices + cluster->first_vertex;
    for (uint32_t i = 0; i < cluster->vertex_count; i++) {
        vec3 known = positions[own[i]];
        vec3 wanted = positions[index];
        if (known.x == wanted.x && known.y == wanted.y && known.z == wanted.z) {
            return i;
        }
    }
    own[cluster->vertex_count] = index;
    return cluster->vertex_count++;
}

static raster_geometry make_geometry(soup *scene, const vec3 *positions, uint32_t count) {
    Vertex *vertices = take(scene, 3 * (size_t)count, sizeof *vertices);
    uint32_t *indices = take(scene, 3 * (size_t)count, sizeof *indices);
    uint32_t *corners = take(scene, count, sizeof *corners);
    Cluster *clusters = take(scene, count, sizeof *clusters);
    ClusterBounds *bounds = take(scene, count, sizeof *bounds);
    Shape *shape = take(scene, 1, sizeof *shape);
    shape->level_count = 1;
    for (uint32_t next = 0; next < count; shape->levels[0].cluster_count++) {
        Cluster *cluster = &clusters[shape->levels[0].cluster_count];
        *cluster = (Cluster){.first_primitive = next, .first_vertex = 3 * next};
        for (; next < count && cluster->primitive_count < CLUSTER_PRIMITIVES &&
               cluster->vertex_count + 3 <= CLUSTER_VERTICES;
             next++, cluster->primitive_count++) {
            for (uint32_t i = 0; i < 3; i++) {
                vertices[3 * next + i].position = positions[3 * next + i];
                corners[next] |= cluster_vertex(cluster, indices, positions, 3 * next + i) << 8 * i;
            }
        }
        bounds[cluster - clusters] =
            bound_cluster(positions + cluster->first_vertex, cluster->primitive_count);
    }
    return (raster_geometry){.shape = shape,
                             .clusters = clusters,
                             .cluster_bounds = bounds,
                             .vertices = vertices,
                             .cluster_vertices = indices,
                             .corners = corners};
}

uint32_t soup_add(soup *scene, const vec3 *positions, uint32_t primitive_count, uint32_t flags) {
    Item item = {.axis_x = {1, 0, 0}, .axis_y = {0, 1, 0}, .axis_z = {0, 0, 1}};
    ItemExtent extent = {.flags = flags | ITEM_VISIBLE | ITEM_CASTS_SHADOW, .pixel_width = 1};
    find_box(positions, 3 * (size_t)primitive_count, &extent.centre, &extent.half_size);
    raster_geometry geometry = make_geometry(scene, positions, primitive_count);
    assert_true(ARRAY_PUSH(scene->items, item) && ARRAY_PUSH(scene->extents, extent) &&
                ARRAY_PUSH(scene->geometry, geometry));
    return (uint32_t)scene->items.count - 1;
}

static vec3 ball_point(uint32_t around, uint32_t up, uint32_t segments) {
    double longitude = 2 * PI * (around % segments) / segments;
    double radius = up % segments == 0 ? 0 : sin(PI * up / segments);
    return vec3_narrow(
        (dvec3){radius * sin(longitude), -cos(PI * up / segments), radius * cos(longitude)});
}

uint32_t soup_add_ball(soup *scene, uint32_t segments, uint32_t flags) {
    static const uint32_t steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    uint32_t count = 6 * segments * segments;
    vec3 *positions = take(scene, count, sizeof *positions);
    for (uint32_t i = 0; i < count; i++) {
        positions[i] = ball_point(i / 6 / segments + steps[i % 6][0],
                                  i / 6 % segments + steps[i % 6][1], segments);
    }
    return soup_add(scene, positions, count / 3, flags | ITEM_CLOSED);
}

void soup_place(soup *scene, uint32_t item, vec3 scale, float angle, vec3 origin) {
    scene->items.at[item] = (Item){
        .axis_x = vec3_scale((vec3){cosf(angle), 0, -sinf(angle)}, scale.x),
        .axis_y = {0, scale.y, 0},
        .axis_z = vec3_scale((vec3){sinf(angle), 0, cosf(angle)}, scale.z),
        .origin_high = origin,
    };
    scene->extents.at[item].flags |= scale.x * scale.y * scale.z < 0 ? ITEM_MIRRORED : 0;
}

static uint32_t passes_below_half(const void *context, const raster_alpha_query *query) {
    (void)context;
    uint32_t passed = 0;
    for (int i = 0; i < RASTER_ALPHA_BATCH; i++) {
        passed |= (uint32_t)(query->weights[0][i] < 0.5f) << i;
    }
    return passed & query->wanted;
}

raster_scene soup_scene(const soup *scene) {
    return (raster_scene){.item_count = (uint32_t)scene->items.count,
                          .items = scene->items.at,
                          .extents = scene->extents.at,
                          .geometry = scene->geometry.at,
                          .alpha_test = passes_below_half};
}

void soup_free(soup *scene) {
    arena_free(&scene->memory);
    ARRAY_FREE(scene->items);
    ARRAY_FREE(scene->extents);
    ARRAY_FREE(scene->geometry);
}

View perspective_view(uint32_t width, uint32_t height) {
    return (View){.clip_x = {(float)height / (float)width},
                  .clip_y = {0, -1},
                  .clip_z = {0, 0, 0, 0.1f},
                  .clip_w = {0, 0, -1},
                  .width = width,
                  .height = height,
                  .forward = {0, 0, -1},
                  .pixels_per_metre = (float)height / 2};
}

View orthographic_view(uint32_t width, uint32_t height) {
    View view = perspective_view(width, height);
    view.clip_x.x /= 5;
    view.clip_y.y /= 5;
    view.clip_z = (vec4){0, 0, 0.05f, 1};
    view.clip_w = (vec4){0, 0, 0, 1};
    view.orthographic = true;
    view.pixels_per_metre /= 5;
    return view;
}

View pixel_view(uint32_t width, uint32_t height) {
    View view = orthographic_view(width, height);
    view.clip_x = (vec4){2 / (float)width, 0, 0, -1};
    view.clip_y = (vec4){0, 2 / (float)height, 0, -1};
    view.clip_z = (vec4){0, 0, 1, 0};
    view.pixels_per_metre = 1;
    return view;
}

drawing soup_draw(const soup *scene, const View *view, raster_options options, uint32_t threads) {
    size_t pixels = (size_t)view->width * view->height;
    drawing drawn = {.pixels = pixels,
                     .samples = malloc(pixels * sizeof(Sample)),
                     .depths = malloc(pixels * sizeof(float)),
                     .heads = malloc(pixels * sizeof(uint32_t)),
                     .texels = malloc(pixels * sizeof(uint16_t))};
    pool *workers = pool_new(threads);
    raster *state = raster_new(workers, options);
    raster_scene source = soup_scene(scene);
    assert_true(raster_draw_shadow(state, &source, view, NULL, drawn.texels));
    assert_true(raster_draw_camera(state, &source, view,
                                   &(raster_picture){drawn.samples, drawn.depths, drawn.heads}));
    drawn.fragment_count = raster_fragment_count(state);
    drawn.fragments = malloc(MAX(drawn.fragment_count, 1) * sizeof(Fragment));
    raster_write_fragments(state, drawn.fragments);
    raster_free(state);
    pool_free(workers);
    return drawn;
}

void drawing_free(drawing *drawn) {
    free(drawn->samples);
    free(drawn->depths);
    free(drawn->heads);
    free(drawn->fragments);
    free(drawn->texels);
}

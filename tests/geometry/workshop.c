#include "geometry/workshop.h"

#include <stdlib.h>
#include <string.h>

#include "fetch_words.comp.h"
#include "gpu/vulkan/device.h"

static int open_device(void **state, bool on_host) {
    workshop *shop = calloc(1, sizeof *shop);
    assert_non_null(shop);
    dio_error error;
    shop->context.device =
        (on_host ? gpu_open : gpu_open_like_card)(NULL, &shop->context.log, &error);
    assert_ok(shop->context.device, error);
    shop->context.workers = pool_new(on_host ? 3 : 1);
    shop->context.on_host = on_host;
    *state = shop;
    return 0;
}

static int open_for_host(void **state) {
    return open_device(state, true);
}

static int open_like_card(void **state) {
    return open_device(state, false);
}

static int close_device(void **state) {
    workshop *shop = *state;
    gpu_close(shop->context.device);
    pool_free(shop->context.workers);
    free(shop);
    return 0;
}

static int start_scene(void **state) {
    workshop *shop = *state;
    shop->source = scene_new();
    shop->palette = materials_new(&shop->context);
    shop->shapes = geometry_new(&shop->context);
    shop->batch = batch_new(&shop->ids);
    return shop->source && shop->palette && shop->shapes && shop->batch ? 0 : 1;
}

static int end_scene(void **state) {
    workshop *shop = *state;
    dio_batch_free(shop->batch);
    geometry_free(shop->shapes);
    materials_free(shop->palette);
    scene_free(shop->source);
    arena_free(&shop->memory);
    dio_error error;
    assert_ok(gpu_wait(shop->context.device, &error), error);
    return 0;
}

int workshop_run_tests(const struct CMUnitTest *tests, size_t count) {
    struct CMUnitTest *copies = calloc(count, sizeof *copies);
    if (!copies) {
        return 1;
    }
    for (size_t i = 0; i < count; i++) {
        copies[i] = (struct CMUnitTest){tests[i].name, tests[i].test_func, start_scene, end_scene};
    }
    int failed = _cmocka_run_group_tests("host", copies, count, open_for_host, close_device) +
                 _cmocka_run_group_tests("card", copies, count, open_like_card, close_device);
    free(copies);
    return failed;
}

const item_table *workshop_frame(workshop *shop, level_timing levels) {
    dio_error error;
    assert_ok(scene_apply(shop->source, shop->batch, &error), error);
    dio_batch_free(shop->batch);
    shop->batch = batch_new(&shop->ids);
    assert_true(scene_evaluate(shop->source));
    assert_true(materials_sync(shop->palette, shop->source));
    assert_true(geometry_sync(shop->shapes, shop->source, shop->palette));
    scene_forget_changes(shop->source);
    assert_ok(materials_prepare(shop->palette, &error), error);
    assert_ok(geometry_prepare(shop->shapes, shop->palette, levels, &error), error);
    gpu_end_frame(shop->context.device);
    assert_ok(gpu_wait(shop->context.device, &error), error);
    return geometry_items(shop->shapes);
}

const void *workshop_fetch(workshop *shop, gpu_address from, size_t size) {
    gpu *device = shop->context.device;
    gpu_buffer *to = gpu_buffer_new(device, size, GPU_MEMORY_SHARED);
    void *copy = arena_alloc(&shop->memory, size, 1);
    assert_non_null(to);
    assert_non_null(copy);
    uint64_t arguments[] = {from, gpu_buffer_address(to), size / 4};
    gpu_dispatch(device, GPU_SHADER(fetch_words_comp, 0), arguments, sizeof arguments,
                 divide_up((uint32_t)size / 4, 64), 1);
    dio_error error;
    assert_ok(gpu_wait(device, &error), error);
    memcpy(copy, gpu_buffer_mapped(to), size);
    gpu_buffer_free(device, to);
    return copy;
}

uint32_t fetched_first_primitive(const fetched_item *fetched, uint32_t level) {
    return fetched->clusters[fetched->shape.levels[level].first_cluster].first_primitive;
}

uint32_t fetched_primitive_count(const fetched_item *fetched, uint32_t level) {
    Level range = fetched->shape.levels[level];
    Cluster last = fetched->clusters[range.first_cluster + range.cluster_count - 1];
    return last.first_primitive + last.primitive_count - fetched_first_primitive(fetched, level);
}

fetched_item workshop_item(workshop *shop, uint32_t item) {
    const item_table *table = geometry_items(shop->shapes);
    assert_true(item < table->count);
    fetched_item fetched = {
        .item = *FETCH(shop, Item, table->items + item * sizeof(Item), 1),
        .extent = *FETCH(shop, ItemExtent, table->extents + item * sizeof(ItemExtent), 1),
    };
    assert_true(fetched.extent.flags & ITEM_VISIBLE);
    fetched.shape = *FETCH(shop, Shape, fetched.extent.shape, 1);
    uint32_t last = fetched.shape.level_count - 1;
    size_t cluster_count =
        fetched.shape.levels[last].first_cluster + fetched.shape.levels[last].cluster_count;
    fetched.clusters = FETCH(shop, Cluster, fetched.shape.clusters, cluster_count);
    fetched.bounds = FETCH(shop, ClusterBounds, fetched.extent.cluster_bounds, cluster_count);
    size_t index_count = (size_t)3 * (fetched_first_primitive(&fetched, last) +
                                      fetched_primitive_count(&fetched, last));
    const uint32_t *indices = FETCH(shop, uint32_t, fetched.item.primitives, index_count);
    fetched.primitives = (const uint32_t (*)[3])indices;
    uint32_t highest = 0;
    for (size_t i = 0; i < index_count; i++) {
        highest = MAX(highest, indices[i]);
    }
    fetched.vertices = FETCH(shop, Vertex, fetched.item.vertices, highest + 1);
    return fetched;
}

static void assert_cluster_holds(const fetched_item *fetched, uint32_t index) {
    Cluster cluster = fetched->clusters[index];
    ClusterBounds bounds = fetched->bounds[index];
    assert_true(cluster.primitive_count > 0 && cluster.primitive_count <= CLUSTER_PRIMITIVES);
    assert_true(cluster.vertex_count > 0 && cluster.vertex_count <= CLUSTER_VERTICES);
    for (uint32_t i = 0; i < 3 * cluster.primitive_count; i++) {
        uint32_t vertex = fetched->primitives[cluster.first_primitive + i / 3][i % 3];
        vec3 position = fetched->vertices[vertex].position;
        assert_true(vec3_length(vec3_sub(position, bounds.centre)) <= bounds.radius * 1.00001f);
        vec3 offset = vec3_sub(position, fetched->extent.centre);
        vec3 half_size = vec3_scale(fetched->extent.half_size, 1.001f);
        assert_true(fabsf(offset.x) <= half_size.x + 1e-5f);
        assert_true(fabsf(offset.y) <= half_size.y + 1e-5f);
        assert_true(fabsf(offset.z) <= half_size.z + 1e-5f);
    }
}

void assert_clusters_hold(const fetched_item *fetched) {
    for (uint32_t level = 0; level < fetched->shape.level_count; level++) {
        Level range = fetched->shape.levels[level];
        for (uint32_t i = 0; i < range.cluster_count; i++) {
            assert_cluster_holds(fetched, range.first_cluster + i);
        }
    }
}

static float signed_field(uint32_t word, int lowest_bit, int bits) {
    int32_t value = (int32_t)(word >> lowest_bit & ((1U << bits) - 1));
    int32_t half = 1 << (bits - 1);
    return (float)(value >= half ? value - 2 * half : value) / (float)(half - 1);
}

vec3 unpacked_normal(Vertex vertex) {
    return (vec3){signed_field(vertex.normal_xy, 0, 16), signed_field(vertex.normal_xy, 16, 16),
                  signed_field(vertex.normal_z, 0, 16)};
}

vec4 unpacked_tangent(Vertex vertex) {
    return (vec4){signed_field(vertex.tangent, 0, 10), signed_field(vertex.tangent, 10, 10),
                  signed_field(vertex.tangent, 20, 10), vertex.tangent >> 31 ? -1.0f : 1.0f};
}

dio_mesh_data workshop_sphere(workshop *shop, float radius, uint32_t columns, uint32_t rows) {
    uint32_t stride = columns + 1;
    uint32_t count = stride * (rows + 1);
    vec3 *positions = ARENA_NEW(&shop->memory, vec3, count);
    vec3 *normals = ARENA_NEW(&shop->memory, vec3, count);
    vec2 *uvs = ARENA_NEW(&shop->memory, vec2, count);
    uint32_t *indices = ARENA_NEW(&shop->memory, uint32_t, (size_t)6 * columns * rows);
    uint32_t index_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % stride;
        uint32_t row = i / stride;
        uvs[i] = (vec2){(float)column / (float)columns, (float)row / (float)rows};
        float around = 2 * (float)PI * uvs[i].x;
        float up = (float)PI * uvs[i].y;
        normals[i] = (vec3){sinf(up) * sinf(around), -cosf(up), sinf(up) * cosf(around)};
        positions[i] = vec3_scale(normals[i], radius);
        const uint32_t steps[6] = {0, 1, stride + 1, 0, stride + 1, stride};
        for (int corner = 0; column < columns && row < rows && corner < 6; corner++) {
            indices[index_count++] = i + steps[corner];
        }
    }
    return (dio_mesh_data){.vertex_count = count,
                           .positions = &positions->x,
                           .normals = &normals->x,
                           .uvs = &uvs->x,
                           .index_count = index_count,
                           .indices = indices};
}

dio_key workshop_show(workshop *shop, const dio_mesh_data *mesh) {
    dio_key key = dio_new_keys(shop->batch, 1);
    dio_set_instance(shop->batch, key, &(dio_instance){.mesh = dio_add_mesh(shop->batch, mesh)});
    return key;
}

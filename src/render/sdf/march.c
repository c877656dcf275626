#include "render/sdf/march.h"

#include "portable/ready.h"
#include "render/area.h"
#include "render/sdf/tables.h"
#include "shader/runtime/interface.h"

typedef struct march_view {
    sdf_objects *objects;
    const viewpoint *place;
    const lens *optics;
    const shadow_target *shadow; // NULL for a camera.
    Dio_March arguments;
    pixel_area *areas; // Each object's, in cells.
    uint32_t cell_width;
    uint32_t cells_across;
} march_view;

// A box that reaches behind the eye may be anywhere in the picture.
static pixel_area cells_of(const march_view *view, const sdf_object *object) {
    const lens *optics = view->optics;
    box seen = BOX_EMPTY;
    for (int i = 0; i < 8; i++) {
        dvec3 corner = affine_point(&object->world, box_corner(object->own_bounds, i));
        corner = viewpoint_coordinates(view->place, corner);
        double scale = optics->orthographic ? 1 : 1 / MAX(corner.z, optics->near);
        seen = box_include(seen, (dvec3){corner.x * scale * optics->focal.x + optics->centre.x,
                                         corner.y * scale * optics->focal.y + optics->centre.y,
                                         corner.z});
    }
    if (seen.high.z < optics->near || (view->shadow && !object->casts_shadow)) {
        return (pixel_area){0};
    }
    if (!optics->orthographic && seen.low.z < optics->near) {
        seen = (box){{0}, {optics->width, optics->height}};
    }
    return (pixel_area){
        (int32_t)floor(CLAMP(seen.low.x, 0, optics->width) / view->cell_width),
        (int32_t)floor(CLAMP(seen.low.y, 0, optics->height) / DIO_CELL_HEIGHT),
        (int32_t)ceil(CLAMP(seen.high.x, 0, optics->width) / view->cell_width),
        (int32_t)ceil(CLAMP(seen.high.y, 0, optics->height) / DIO_CELL_HEIGHT),
    };
}

static bool is_redrawn(const march_view *view, uint32_t x, uint32_t y) {
    const uint8_t *stale = view->shadow ? view->shadow->stale_cells : NULL;
    uint32_t across = divide_up(view->optics->width, RASTER_SHADOW_CELL);
    return !stale || stale[y / RASTER_SHADOW_CELL * across + x / RASTER_SHADOW_CELL];
}

typedef struct cell_lists {
    ARRAY(Dio_Cell) cells;
    uint32_t *objects; // NULL while they are only counted.
    size_t length;
} cell_lists;

// The grid holds each cell's index plus 1.
static bool list_object(const march_view *view, uint32_t index, cell_lists *lists) {
    pixel_area area = view->areas[index];
    for (uint32_t row = area.top; row < (uint32_t)area.bottom; row++) {
        for (uint32_t column = area.left; column < (uint32_t)area.right; column++) {
            Dio_Cell fresh = {column * view->cell_width, row * DIO_CELL_HEIGHT};
            uint32_t *number = &view->objects->grid.at[row * view->cells_across + column];
            if (!is_redrawn(view, fresh.x, fresh.y)) {
                continue;
            }
            if (!*number && !ARRAY_PUSH(lists->cells, fresh)) {
                return false;
            }
            *number = *number ? *number : (uint32_t)lists->cells.count;
            Dio_Cell *cell = &lists->cells.at[*number - 1];
            if (lists->objects) {
                lists->objects[cell->first + cell->count] = index;
            }
            // NOLINTNEXTLINE(*.NullDereference): the grid names only listed cells.
            cell->count++;
        }
    }
    return true;
}

static bool list_objects(const march_view *view, uint32_t first, uint32_t end, cell_lists *lists) {
    bool listed = true;
    for (uint32_t i = first; listed && i < end; i++) {
        listed = list_object(view, i, lists);
    }
    return listed;
}

static bool dispatch(const march_view *view, uint32_t first, uint32_t end, cell_lists *lists) {
    gpu *device = view->objects->context->device;
    for (size_t i = 0; i < lists->cells.count; i++) {
        lists->cells.at[i].first = (uint32_t)lists->length;
        lists->length += lists->cells.at[i].count;
        lists->cells.at[i].count = 0;
    }
    gpu_scratch memory = lists->length < UINT32_MAX
                             ? gpu_scratch_new(device, (lists->length + 1) * sizeof(uint32_t))
                             : (gpu_scratch){0};
    lists->objects = memory.data;
    if (!lists->objects || !list_objects(view, first, end, lists)) {
        return false;
    }
    lists->objects[lists->length] = 0; // lavapipe follows a list one past its end.
    Dio_March arguments = view->arguments;
    if (!guard_watch(view->objects->context->guard, view->objects->all.at[first].program,
                     &arguments.guard)) {
        return false;
    }
    arguments.lists = memory.address;
    arguments.cell_count = (uint32_t)lists->cells.count;
    arguments.cells =
        gpu_scratch_copy(device, lists->cells.at, lists->cells.count * sizeof(Dio_Cell));
    gpu_address given = gpu_scratch_copy(device, &arguments, sizeof arguments);
    gpu_shader shader = program_shader(view->objects->all.at[first].program);
    shader.constants[0] = view->shadow ? DIO_FOR_LIGHT : DIO_FOR_CAMERA;
    gpu_barrier(device);
    gpu_dispatch(device, shader, &given, sizeof given, MIN(arguments.cell_count, DIO_CELLS_IN_ROW),
                 divide_up(arguments.cell_count, DIO_CELLS_IN_ROW));
    return given != 0;
}

// These objects have one shader.
static bool march_run(const march_view *view, uint32_t first, uint32_t end) {
    cell_lists lists = {0};
    bool marched = list_objects(view, first, end, &lists) &&
                   (lists.cells.count == 0 || dispatch(view, first, end, &lists));
    for (size_t i = 0; i < lists.cells.count; i++) {
        const Dio_Cell *cell = &lists.cells.at[i];
        view->objects->grid
            .at[cell->y / DIO_CELL_HEIGHT * view->cells_across + cell->x / view->cell_width] = 0;
    }
    ARRAY_FREE(lists.cells);
    return marched;
}

static bool march(march_view *view) {
    sdf_objects *objects = view->objects;
    const lens *optics = view->optics;
    uint32_t count = (uint32_t)objects->all.count;
    view->cell_width = DIO_CELL_WIDTH * (view->shadow ? 2 : 1);
    view->cells_across = divide_up(optics->width, view->cell_width);
    size_t cell_count = (size_t)view->cells_across * divide_up(optics->height, DIO_CELL_HEIGHT);
    gpu_address table = sdf_object_table(objects, view->place->eye);
    view->areas = calloc(count, sizeof *view->areas);
    bool marched = table && view->areas &&
                   (cell_count <= objects->grid.count || ARRAY_RESIZE(objects->grid, cell_count));
    for (uint32_t i = 0; marched && i < count; i++) {
        view->areas[i] = cells_of(view, &objects->all.at[i]);
    }
    Dio_March *arguments = &view->arguments;
    arguments->objects = table;
    arguments->rays = rays_through(view->place, optics);
    arguments->near = optics->near;
    arguments->pixel_size = 1 / MAX(optics->focal.x, optics->focal.y);
    arguments->time = (float)objects->time;
    arguments->orthographic = optics->orthographic;
    arguments->width = optics->width;
    arguments->height = optics->height;
    for (uint32_t first = 0, end; marched && first < count; first = end) {
        end = sdf_run_end(objects->all.at, count, first);
        marched = march_run(view, first, end);
    }
    free(view->areas);
    gpu_barrier(objects->context->device);
    return marched;
}

bool sdf_draw_camera(sdf_objects *objects, const viewpoint *place, const lens *optics,
                     const visibility_picture *seen, Shading *frame) {
    gpu *device = objects->context->device;
    size_t bytes = sizeof(ReadySurface) * optics->width * optics->height;
    frame->ready_owners = sdf_owner_table(objects, place->eye);
    if (!frame->ready_owners ||
        !gpu_buffer_fit(device, &objects->surfaces, bytes, GPU_MEMORY_DEVICE)) {
        return false;
    }
    frame->ready_surfaces = gpu_buffer_address(objects->surfaces);
    return march(&(march_view){objects, place, optics,
                               .arguments = {.depths = seen->depths,
                                             .samples = seen->samples,
                                             .heads = seen->heads,
                                             .fragments = seen->fragments,
                                             .surfaces = frame->ready_surfaces}});
}

bool sdf_draw_shadow(sdf_objects *objects, const viewpoint *place, const lens *optics,
                     const shadow_target *target) {
    gpu_address texels = gpu_buffer_address(target->buffer) + target->offset;
    return march(&(march_view){objects, place, optics, target, .arguments.depths = texels});
}

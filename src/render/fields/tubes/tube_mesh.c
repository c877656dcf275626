// The surface that a ball sweeps along one column's spline: rings where the curve needs them, and
// half a ball at each end.
#include "render/fields/ramp.h"
#include "render/fields/spline.h"
#include "render/fields/tubes/tubes.h"

enum {
    MOST_SIDES = 32,
    MOST_HALVINGS = 5, // Of a segment.
};

// A point of the spline.
typedef struct station {
    dvec3 position;
    dvec3 tangent;
    float amplitude;
    float along; // From 0 to 1.
} station;

typedef struct sweep {
    const dio_tube_field *field;
    double tolerance;
    uint32_t segment;
    double amplitudes[4]; // Around that segment.
    ARRAY(station) stations;
} sweep;

static double amplitude_of(const dio_tube_field *field, double value, double top) {
    double share = top != field->range[0] ? (value - field->range[0]) / (top - field->range[0]) : 0;
    return pow(CLAMP(share, 0, 1), field->power);
}

static station station_at(const sweep *path, double t) {
    const dio_tube_field *field = path->field;
    double segments = field->row_count - 1;
    double along = (path->segment + t) / segments;
    double amplitude = catmull_rom(path->amplitudes, t);
    dvec3 tangent = {field->size[0] / segments,
                     field->size[1] * catmull_rom_slope(path->amplitudes, t), 0};
    return (station){{field->size[0] * (along - 0.5), field->size[1] * amplitude, 0},
                     dvec3_normalize(tangent),
                     (float)amplitude,
                     (float)along};
}

// How far the tube between two stations strays from a straight one, judged by the turns of the
// tangents against the chord.
static double stray(const sweep *path, const station *from, const station *to) {
    dvec3 chord = dvec3_sub(to->position, from->position);
    double length = dvec3_length(chord);
    double cosine = MIN(dvec3_dot(chord, from->tangent), dvec3_dot(chord, to->tangent)) / length;
    return length / 4 * sqrt(MAX(1 - cosine * cosine, 0)) + path->field->radius * (1 - cosine);
}

// Adds the stations after the last one, which is at `start`, up to that at `end`.
static bool follow(sweep *path, double start, double end, int halvings) {
    station to = station_at(path, end);
    if (halvings == MOST_HALVINGS ||
        stray(path, &path->stations.at[path->stations.count - 1], &to) <= path->tolerance) {
        return ARRAY_PUSH(path->stations, to);
    }
    double middle = (start + end) / 2;
    return follow(path, start, middle, halvings + 1) && follow(path, middle, end, halvings + 1);
}

static void enter_segment(sweep *path, const float *values, float top, int segment) {
    int last = (int)path->field->row_count - 1;
    path->segment = (uint32_t)segment;
    for (int i = 0; i < 4; i++) {
        path->amplitudes[i] =
            amplitude_of(path->field, values[CLAMP(segment + i - 1, 0, last)], top);
    }
}

static bool find_stations(sweep *path, const float *values) {
    const dio_tube_field *field = path->field;
    int last = (int)field->row_count - 1;
    float top = field->normalize ? field->range[0] : field->range[1];
    for (int i = 0; field->normalize && i <= last; i++) {
        top = MAX(top, values[i]);
    }
    enter_segment(path, values, top, 0);
    bool ok = ARRAY_PUSH(path->stations, station_at(path, 0));
    for (int segment = 0; ok && segment < last; segment++) {
        enter_segment(path, values, top, segment);
        ok = follow(path, 0, 1, 0);
    }
    return ok;
}

// `tilt` moves it from the station's own plane towards the pole of the ball there.
static void write_ring(const dio_tube_field *field, const station *at, float tilt,
                       const vec2 *circle, uint32_t sides, const piece_mesh *mesh, size_t first) {
    vec3 tangent = vec3_narrow(at->tangent);
    vec3 color = ramp_color(&field->ramp, at->amplitude);
    float width = cosf(tilt);
    vec3 forward = vec3_scale(tangent, sinf(tilt));
    for (uint32_t i = 0; i < sides; i++) {
        vec3 out = {-tangent.y * circle[i].x, tangent.x * circle[i].x, circle[i].y};
        vec3 normal = vec3_add(vec3_scale(out, width), forward);
        mesh->positions[first + i] =
            vec3_add(vec3_narrow(at->position), vec3_scale(normal, field->radius));
        mesh->normals[first + i] = normal;
        mesh->uvs[first + i] = (vec2){at->along, 1 - at->amplitude};
        mesh->colors[first + i] = (vec4){color.x, color.y, color.z, 1};
    }
}

static const dio_mesh_data *write_tube(const sweep *path) {
    double half_angle = acos(1 - path->tolerance / path->field->radius);
    uint32_t sides = CLAMP(2 * (uint32_t)ceil(PI / 2 / half_angle), 4, MOST_SIDES);
    vec2 circle[MOST_SIDES];
    for (uint32_t i = 0; i < sides; i++) {
        circle[i] = (vec2){(float)cos(2 * PI * i / sides), (float)sin(2 * PI * i / sides)};
    }
    int cap = (int)divide_up(sides, 4);
    int last = (int)path->stations.count - 1;
    uint32_t rings = (uint32_t)(last + 1 + 2 * cap);
    piece_mesh mesh = piece_mesh_new(rings * sides, 6 * (rings - 1) * sides, true);
    uint32_t *indices = mesh.indices;
    for (uint32_t ring = 0; mesh.data && ring < rings; ring++) {
        int place = (int)ring - cap;
        int index = CLAMP(place, 0, last);
        uint32_t first = ring * sides;
        write_ring(path->field, &path->stations.at[index], (float)(PI / 2 * (place - index) / cap),
                   circle, sides, &mesh, first);
        for (uint32_t i = 0; ring > 0 && i < sides; i++) {
            uint32_t next = first + (i + 1 < sides ? i + 1 : 0);
            indices = write_quad(indices, first + i - sides, next - sides, next, first + i);
        }
    }
    return mesh.data;
}

const dio_mesh_data *tube_mesh(const dio_tube_field *field, const float *values, double tolerance) {
    sweep path = {field, tolerance};
    const dio_mesh_data *mesh = find_stations(&path, values) ? write_tube(&path) : NULL;
    ARRAY_FREE(path.stations);
    return mesh;
}

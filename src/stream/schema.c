// Generated from src/stream/stream.schema by `./dev generate`. Do not edit.
#include "stream/schema.h"

#include "stream/schema_rows.h"

static const char *const texture_format_names[] = {"rgba8", "file", "rgba32f", "canvas"};
const enum_type texture_format_enum = {ENUM(texture_format)};

const dio_texture_data texture_data_defaults = {0};
static const record_field texture_data_fields[] = {
    {FIELD(dio_texture_data, format, ENUM, dio_texture_format, 1), .members = &texture_format_enum},
    {FIELD(dio_texture_data, width, U32, uint32_t, 1), LIMITED(0, LIMIT_TEXTURE_SIDE)},
    {FIELD(dio_texture_data, height, U32, uint32_t, 1), LIMITED(0, LIMIT_TEXTURE_SIDE)},
    {FIELD(dio_texture_data, byte_count, U32, uint32_t, 1), LIMITED(0, LIMIT_FILE_BYTES)},
    {FIELD(dio_texture_data, bytes, U8, uint8_t, 1), COUNTED_BY(dio_texture_data, byte_count),
     .needed = true},
    {FIELD(dio_texture_data, name, STRING, const char *, 1)},
};
const record_type texture_data_type = {RECORD(texture_data), .has_pointers = true};

static const char *const wrap_names[] = {"repeat", "clamp", "mirror"};
const enum_type wrap_enum = {ENUM(wrap)};

static const char *const filter_names[] = {"smooth", "nearest", "smooth_unmipped",
                                           "nearest_unmipped"};
const enum_type filter_enum = {ENUM(filter)};

const dio_map map_defaults = {
    .scale = {1, 1},
};
static const record_field map_fields[] = {
    {FIELD(dio_map, texture, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_map, uv_set, U32, uint32_t, 1), RANGE(0, 1)},
    {FIELD(dio_map, wrap_u, ENUM, dio_wrap, 1), .members = &wrap_enum},
    {FIELD(dio_map, wrap_v, ENUM, dio_wrap, 1), .members = &wrap_enum},
    {FIELD(dio_map, filter, ENUM, dio_filter, 1), .members = &filter_enum},
    {FIELD(dio_map, offset, F32, float, 2)},
    {FIELD(dio_map, rotation, F32, float, 1)},
    {FIELD(dio_map, scale, F32, float, 2), .has_default = true},
};
const record_type map_type = {RECORD(map), .has_defaults = true, .has_handles = true};

static const char *const blend_names[] = {"opaque",   "mask",   "over", "add",
                                          "multiply", "shadow", "smear"};
const enum_type blend_enum = {ENUM(blend)};

const dio_light_style light_style_defaults = {
    .color = {1, 1, 1},
    .rate = 10,
};
static const record_field light_style_fields[] = {
    {FIELD(dio_light_style, color, F32, float, 3), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_light_style, pattern, STRING, const char *, 1)},
    {FIELD(dio_light_style, rate, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
};
const record_type light_style_type = {RECORD(light_style), .has_pointers = true,
                                      .has_defaults = true};

const dio_styles_data styles_data_defaults = {0};
static const record_field styles_data_fields[] = {
    {FIELD(dio_styles_data, count, U32, uint32_t, 1), LIMITED(1, LIMIT_LIGHT_STYLES)},
    {FIELD(dio_styles_data, styles, RECORD, dio_light_style, 1), COUNTED_BY(dio_styles_data, count),
     .needed = true, .record = &light_style_type},
};
const record_type styles_data_type = {RECORD(styles_data), .has_pointers = true,
                                      .has_defaults = true};

const dio_texture_frame texture_frame_defaults = {
    .duration = 0.2f,
};
static const record_field texture_frame_fields[] = {
    {FIELD(dio_texture_frame, base_color, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_texture_frame, emissive, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_texture_frame, duration, F32, float, 1), RANGE(0.001, INFINITY),
     .has_default = true},
};
const record_type texture_frame_type = {RECORD(texture_frame), .has_defaults = true,
                                        .has_handles = true};

static const char *const sky_names[] = {"none", "backdrop", "layers", "box", "panorama"};
const enum_type sky_enum = {ENUM(sky)};

const dio_material_data material_data_defaults = {
    .base_color = {1, 1, 1, 1},
    .roughness = 0.5f,
    .emissive_strength = 1,
    .alpha_cutoff = 0.5f,
    .pixel_width = 1,
    .base_color_map = {.scale = {1, 1}},
    .metallic_roughness_map = {.scale = {1, 1}},
    .normal_map = {.scale = {1, 1}},
    .normal_scale = 1,
    .occlusion_map = {.scale = {1, 1}},
    .occlusion_strength = 1,
    .emissive_map = {.scale = {1, 1}},
    .ior = 1.5f,
    .specular = 1,
    .specular_map = {.scale = {1, 1}},
    .specular_color = {1, 1, 1},
    .specular_color_map = {.scale = {1, 1}},
    .clearcoat_map = {.scale = {1, 1}},
    .clearcoat_roughness_map = {.scale = {1, 1}},
    .clearcoat_normal_map = {.scale = {1, 1}},
    .clearcoat_normal_scale = 1,
    .sheen_color_map = {.scale = {1, 1}},
    .sheen_roughness_map = {.scale = {1, 1}},
    .transmission_map = {.scale = {1, 1}},
    .thickness_map = {.scale = {1, 1}},
    .attenuation_color = {1, 1, 1},
    .iridescence_map = {.scale = {1, 1}},
    .iridescence_ior = 1.3f,
    .iridescence_thinnest = 100,
    .iridescence_thickest = 400,
    .iridescence_thickness_map = {.scale = {1, 1}},
    .anisotropy_map = {.scale = {1, 1}},
    .lightmap_layers = 1,
    .lightmap_scale = 2,
    .light_table_depth = 64,
    .warp_waves = {8, 8},
};
static const record_field material_data_fields[] = {
    {FIELD(dio_material_data, base_color, F32, float, 4), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_material_data, metallic, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_material_data, roughness, F32, float, 1), RANGE(0, 1), .has_default = true},
    {FIELD(dio_material_data, emissive, F32, float, 3), RANGE(0, INFINITY)},
    {FIELD(dio_material_data, emissive_strength, F32, float, 1), RANGE(0, INFINITY),
     .has_default = true},
    {FIELD(dio_material_data, blend, ENUM, dio_blend, 1), .members = &blend_enum},
    {FIELD(dio_material_data, alpha_cutoff, F32, float, 1), RANGE(0, INFINITY),
     .has_default = true},
    {FIELD(dio_material_data, two_sided, BOOL, bool, 1)},
    {FIELD(dio_material_data, unlit, BOOL, bool, 1)},
    {FIELD(dio_material_data, pixel_width, F32, float, 1), RANGE(0, 256), .has_default = true},
    {FIELD(dio_material_data, base_color_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, metallic_roughness_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, normal_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, normal_scale, F32, float, 1), .has_default = true},
    {FIELD(dio_material_data, occlusion_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, occlusion_strength, F32, float, 1), RANGE(0, 1), .has_default = true},
    {FIELD(dio_material_data, emissive_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, ior, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_material_data, specular, F32, float, 1), RANGE(0, 1), .has_default = true},
    {FIELD(dio_material_data, specular_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, specular_color, F32, float, 3), RANGE(0, INFINITY),
     .has_default = true},
    {FIELD(dio_material_data, specular_color_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, specular_glossiness, BOOL, bool, 1)},
    {FIELD(dio_material_data, clearcoat, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_material_data, clearcoat_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, clearcoat_roughness, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_material_data, clearcoat_roughness_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, clearcoat_normal_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, clearcoat_normal_scale, F32, float, 1), .has_default = true},
    {FIELD(dio_material_data, sheen_color, F32, float, 3), RANGE(0, INFINITY)},
    {FIELD(dio_material_data, sheen_color_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, sheen_roughness, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_material_data, sheen_roughness_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, transmission, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_material_data, transmission_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, thickness, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_material_data, thickness_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, attenuation_color, F32, float, 3), RANGE(0, INFINITY),
     .has_default = true},
    {FIELD(dio_material_data, attenuation_distance, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_material_data, dispersion, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_material_data, iridescence, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_material_data, iridescence_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, iridescence_ior, F32, float, 1), RANGE(0, INFINITY),
     .has_default = true},
    {FIELD(dio_material_data, iridescence_thinnest, F32, float, 1), RANGE(0, INFINITY),
     .has_default = true},
    {FIELD(dio_material_data, iridescence_thickest, F32, float, 1), RANGE(0, INFINITY),
     .has_default = true},
    {FIELD(dio_material_data, iridescence_thickness_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, anisotropy, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_material_data, anisotropy_rotation, F32, float, 1)},
    {FIELD(dio_material_data, anisotropy_map, RECORD, dio_map, 1), .record = &map_type},
    {FIELD(dio_material_data, baked, BOOL, bool, 1)},
    {FIELD(dio_material_data, lightmap, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_material_data, lightmap_layers, U32, uint32_t, 1), RANGE(1, 4), .has_default = true},
    {FIELD(dio_material_data, lightmap_scale, F32, float, 1), RANGE(0, INFINITY),
     .has_default = true},
    {FIELD(dio_material_data, styles, HANDLE, dio_styles, 1), .made_by = OP_SET_STYLES},
    {FIELD(dio_material_data, light_offset, F32, float, 1)},
    {FIELD(dio_material_data, light_table, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_material_data, light_table_depth, F32, float, 1), RANGE(0.001, INFINITY),
     .has_default = true},
    {FIELD(dio_material_data, palette, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_material_data, sky, ENUM, dio_sky, 1), .members = &sky_enum},
    {FIELD(dio_material_data, scroll, F32, float, 2)},
    {FIELD(dio_material_data, warp, F32, float, 2)},
    {FIELD(dio_material_data, warp_waves, F32, float, 2), .has_default = true},
    {FIELD(dio_material_data, reflected_uvs, BOOL, bool, 1)},
    {FIELD(dio_material_data, frame_count, U32, uint32_t, 1), LIMITED(0, LIMIT_KEYFRAMES)},
    {FIELD(dio_material_data, frames, RECORD, dio_texture_frame, 1),
     COUNTED_BY(dio_material_data, frame_count), .record = &texture_frame_type},
};
const record_type material_data_type = {RECORD(material_data), .has_pointers = true,
                                        .has_defaults = true, .has_handles = true};

static const char *const topology_names[] = {
    "triangles", "triangle_strip", "triangle_fan", "lines", "line_strip", "line_loop", "points"};
const enum_type topology_enum = {ENUM(topology)};

const dio_part part_defaults = {0};
static const record_field part_fields[] = {
    {FIELD(dio_part, first, U32, uint32_t, 1)},
    {FIELD(dio_part, count, U32, uint32_t, 1)},
    {FIELD(dio_part, topology, ENUM, dio_topology, 1), .members = &topology_enum},
    {FIELD(dio_part, material, HANDLE, dio_material, 1), .made_by = OP_SET_MATERIAL},
};
const record_type part_type = {RECORD(part), .has_handles = true};

const dio_morph_target morph_target_defaults = {0};
static const record_field morph_target_fields[] = {
    {FIELD(dio_morph_target, vertex_count, U32, uint32_t, 1), LIMITED(0, LIMIT_VERTICES)},
    {FIELD(dio_morph_target, positions, F32, float, 3), COUNTED_BY(dio_morph_target, vertex_count)},
    {FIELD(dio_morph_target, normals, F32, float, 3), COUNTED_BY(dio_morph_target, vertex_count)},
    {FIELD(dio_morph_target, tangents, F32, float, 3), COUNTED_BY(dio_morph_target, vertex_count)},
};
const record_type morph_target_type = {RECORD(morph_target), .has_pointers = true};

const dio_mesh_data mesh_data_defaults = {0};
static const record_field mesh_data_fields[] = {
    {FIELD(dio_mesh_data, vertex_count, U32, uint32_t, 1), LIMITED(1, LIMIT_VERTICES)},
    {FIELD(dio_mesh_data, positions, F32, float, 3), COUNTED_BY(dio_mesh_data, vertex_count),
     .needed = true},
    {FIELD(dio_mesh_data, normals, F32, float, 3), COUNTED_BY(dio_mesh_data, vertex_count)},
    {FIELD(dio_mesh_data, tangents, F32, float, 4), COUNTED_BY(dio_mesh_data, vertex_count)},
    {FIELD(dio_mesh_data, uvs, F32, float, 2), COUNTED_BY(dio_mesh_data, vertex_count)},
    {FIELD(dio_mesh_data, second_uvs, F32, float, 2), COUNTED_BY(dio_mesh_data, vertex_count)},
    {FIELD(dio_mesh_data, colors, F32, float, 4), COUNTED_BY(dio_mesh_data, vertex_count)},
    {FIELD(dio_mesh_data, joints, U16, uint16_t, 4), COUNTED_BY(dio_mesh_data, vertex_count)},
    {FIELD(dio_mesh_data, weights, F32, float, 4), COUNTED_BY(dio_mesh_data, vertex_count)},
    {FIELD(dio_mesh_data, more_joints, U16, uint16_t, 4), COUNTED_BY(dio_mesh_data, vertex_count)},
    {FIELD(dio_mesh_data, more_weights, F32, float, 4), COUNTED_BY(dio_mesh_data, vertex_count)},
    {FIELD(dio_mesh_data, index_count, U32, uint32_t, 1), LIMITED(0, LIMIT_INDICES)},
    {FIELD(dio_mesh_data, indices, U32, uint32_t, 1), COUNTED_BY(dio_mesh_data, index_count)},
    {FIELD(dio_mesh_data, part_count, U32, uint32_t, 1), LIMITED(0, LIMIT_PARTS)},
    {FIELD(dio_mesh_data, parts, RECORD, dio_part, 1), COUNTED_BY(dio_mesh_data, part_count),
     .record = &part_type},
    {FIELD(dio_mesh_data, morph_count, U32, uint32_t, 1), LIMITED(0, LIMIT_MORPH_TARGETS)},
    {FIELD(dio_mesh_data, morphs, RECORD, dio_morph_target, 1),
     COUNTED_BY(dio_mesh_data, morph_count), .record = &morph_target_type},
};
const record_type mesh_data_type = {RECORD(mesh_data), .has_pointers = true, .has_handles = true};

const dio_skin_data skin_data_defaults = {0};
static const record_field skin_data_fields[] = {
    {FIELD(dio_skin_data, joint_count, U32, uint32_t, 1), LIMITED(1, LIMIT_JOINTS)},
    {FIELD(dio_skin_data, joints, KEY, dio_key, 1), COUNTED_BY(dio_skin_data, joint_count),
     .needed = true},
    {FIELD(dio_skin_data, inverse_binds, F32, float, 16), COUNTED_BY(dio_skin_data, joint_count)},
};
const record_type skin_data_type = {RECORD(skin_data), .has_pointers = true};

static const char *const facing_names[] = {"fixed", "upright", "camera"};
const enum_type facing_enum = {ENUM(facing)};

static const char *const depth_rule_names[] = {"nearest", "in_front", "untested", "standing"};
const enum_type depth_rule_enum = {ENUM(depth_rule)};

const dio_instance instance_defaults = {
    .rotation = {0, 0, 0, 1},
    .scale = {1, 1, 1},
    .ceiling = 1000,
    .tint = {1, 1, 1, 1},
    .fixed_light = {1, 1, 1},
    .fixed_toward = {0, 1, 0},
    .sdf_bounds = {1, 1, 1},
    .sdf_steps = 96,
};
static const record_field instance_fields[] = {
    {FIELD(dio_instance, mesh, HANDLE, dio_mesh, 1), .made_by = OP_SET_MESH},
    {FIELD(dio_instance, material, HANDLE, dio_material, 1), .made_by = OP_SET_MATERIAL},
    {FIELD(dio_instance, position, F64, double, 3)},
    {FIELD(dio_instance, rotation, F32, float, 4), .has_default = true},
    {FIELD(dio_instance, scale, F32, float, 3), .has_default = true},
    {FIELD(dio_instance, parent, KEY, dio_key, 1)},
    {FIELD(dio_instance, label, U32, uint32_t, 1)},
    {FIELD(dio_instance, hidden, BOOL, bool, 1)},
    {FIELD(dio_instance, no_shadow, BOOL, bool, 1)},
    {FIELD(dio_instance, skin, HANDLE, dio_skin, 1), .made_by = OP_SET_SKIN},
    {FIELD(dio_instance, morph_count, U32, uint32_t, 1), LIMITED(0, LIMIT_MORPH_TARGETS)},
    {FIELD(dio_instance, morph_weights, F32, float, 1), COUNTED_BY(dio_instance, morph_count)},
    {FIELD(dio_instance, blend_mesh, HANDLE, dio_mesh, 1), .made_by = OP_SET_MESH},
    {FIELD(dio_instance, blend, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_instance, facing, ENUM, dio_facing, 1), .members = &facing_enum},
    {FIELD(dio_instance, part_per_view, BOOL, bool, 1)},
    {FIELD(dio_instance, depth_rule, ENUM, dio_depth_rule, 1), .members = &depth_rule_enum},
    {FIELD(dio_instance, floor, F32, float, 1)},
    {FIELD(dio_instance, ceiling, F32, float, 1), .has_default = true},
    {FIELD(dio_instance, swell, F32, float, 1)},
    {FIELD(dio_instance, tint, F32, float, 4), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_instance, fixed_light, F32, float, 3), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_instance, fixed_sun, F32, float, 3), RANGE(0, INFINITY)},
    {FIELD(dio_instance, fixed_toward, F32, float, 3), .has_default = true},
    {FIELD(dio_instance, style, U32, uint32_t, 1), LIMITED(0, LIMIT_LIGHT_STYLES)},
    {FIELD(dio_instance, splats, HANDLE, dio_splats, 1), .made_by = OP_SET_SPLATS},
    {FIELD(dio_instance, splat_cutoff, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_instance, flame, HANDLE, dio_flame, 1), .made_by = OP_SET_FLAME},
    {FIELD(dio_instance, sdf, HANDLE, dio_shader, 1), .made_by = OP_SET_SHADER},
    {FIELD(dio_instance, sdf_bounds, F32, float, 3), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_instance, sdf_steps, U32, uint32_t, 1), RANGE(1, 1024), .has_default = true},
    {FIELD(dio_instance, sdf_parameters, F32, float, 4)},
    {FIELD(dio_instance, volume, HANDLE, dio_volume, 1), .made_by = OP_SET_VOLUME},
    {FIELD(dio_instance, height_field, HANDLE, dio_height_field, 1),
     .made_by = OP_SET_HEIGHT_FIELD},
    {FIELD(dio_instance, tubes, HANDLE, dio_tubes, 1), .made_by = OP_SET_TUBES},
    {FIELD(dio_instance, glow, F32, float, 1), RANGE(0, 1000000000)},
};
const record_type instance_type = {RECORD(instance), .has_pointers = true, .has_defaults = true,
                                   .has_handles = true};

const dio_transform transform_defaults = {
    .rotation = {0, 0, 0, 1},
    .scale = {1, 1, 1},
};
static const record_field transform_fields[] = {
    {FIELD(dio_transform, position, F64, double, 3)},
    {FIELD(dio_transform, rotation, F32, float, 4), .has_default = true},
    {FIELD(dio_transform, scale, F32, float, 3), .has_default = true},
};
const record_type transform_type = {RECORD(transform), .has_defaults = true};

const dio_moves moves_defaults = {0};
static const record_field moves_fields[] = {
    {FIELD(dio_moves, count, U32, uint32_t, 1), LIMITED(0, LIMIT_INSTANCES)},
    {FIELD(dio_moves, keys, KEY, dio_key, 1), COUNTED_BY(dio_moves, count), .needed = true},
    {FIELD(dio_moves, positions, F64, double, 3), COUNTED_BY(dio_moves, count)},
    {FIELD(dio_moves, rotations, F32, float, 4), COUNTED_BY(dio_moves, count)},
    {FIELD(dio_moves, scales, F32, float, 3), COUNTED_BY(dio_moves, count)},
};
const record_type moves_type = {RECORD(moves), .has_pointers = true};

static const char *const light_kind_names[] = {"sun", "point", "spot"};
const enum_type light_kind_enum = {ENUM(light_kind)};

const dio_light light_defaults = {
    .color = {1, 1, 1},
    .intensity = 1,
    .direction = {0, 0, -1},
    .outer_angle = 0.785398163f,
    .radius = 0.02f,
};
static const record_field light_fields[] = {
    {FIELD(dio_light, kind, ENUM, dio_light_kind, 1), .members = &light_kind_enum},
    {FIELD(dio_light, color, F32, float, 3), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_light, intensity, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_light, position, F64, double, 3)},
    {FIELD(dio_light, direction, F32, float, 3), .has_default = true},
    {FIELD(dio_light, range, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_light, inner_angle, F32, float, 1), RANGE(0, 1.5708)},
    {FIELD(dio_light, outer_angle, F32, float, 1), RANGE(0, 1.5708), .has_default = true},
    {FIELD(dio_light, parent, KEY, dio_key, 1)},
    {FIELD(dio_light, no_shadow, BOOL, bool, 1)},
    {FIELD(dio_light, radius, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
};
const record_type light_type = {RECORD(light), .has_defaults = true};

static const char *const projection_names[] = {"perspective", "orthographic", "pinhole"};
const enum_type projection_enum = {ENUM(projection)};

const dio_camera camera_defaults = {
    .rotation = {0, 0, 0, 1},
    .fov = 0.785398163f,
    .height = 2,
    .viewport = {0, 0, 1, 1},
    .pixel_aspect = 1,
};
static const record_field camera_fields[] = {
    {FIELD(dio_camera, position, F64, double, 3)},
    {FIELD(dio_camera, rotation, F32, float, 4), .has_default = true},
    {FIELD(dio_camera, projection, ENUM, dio_projection, 1), .members = &projection_enum},
    {FIELD(dio_camera, fov, F32, float, 1), RANGE(0.000001, 3.14), .has_default = true},
    {FIELD(dio_camera, height, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_camera, intrinsics, F32, float, 4)},
    {FIELD(dio_camera, near, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_camera, parent, KEY, dio_key, 1)},
    {FIELD(dio_camera, viewport, F32, float, 4), RANGE(0, 1), .has_default = true},
    {FIELD(dio_camera, pixel_aspect, F32, float, 1), RANGE(0.01, 100), .has_default = true},
    {FIELD(dio_camera, blocks, U32, uint32_t, 2), LIMITED(0, LIMIT_PICTURE_SIDE)},
};
const record_type camera_type = {RECORD(camera), .has_defaults = true};

static const char *const surroundings_names[] = {"none", "studio", "sky", "texture", "gradient"};
const enum_type surroundings_enum = {ENUM(surroundings)};

static const char *const backdrop_names[] = {"color", "transparent", "surroundings", "sky"};
const enum_type backdrop_enum = {ENUM(backdrop)};

const dio_environment environment_defaults = {
    .intensity = 1,
    .zenith_color = {0.2f, 0.4f, 0.9f},
    .horizon_color = {0.8f, 0.85f, 0.9f},
    .ground_color = {0.2f, 0.18f, 0.16f},
    .background_color = {0.13f, 0.13f, 0.14f},
    .fog_color = {0.8f, 0.85f, 0.9f},
};
static const record_field environment_fields[] = {
    {FIELD(dio_environment, surroundings, ENUM, dio_surroundings, 1),
     .members = &surroundings_enum},
    {FIELD(dio_environment, texture, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_environment, intensity, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_environment, rotation, F32, float, 1)},
    {FIELD(dio_environment, zenith_color, F32, float, 3), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_environment, horizon_color, F32, float, 3), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_environment, ground_color, F32, float, 3), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_environment, ambient, F32, float, 3), RANGE(0, INFINITY)},
    {FIELD(dio_environment, backdrop, ENUM, dio_backdrop, 1), .members = &backdrop_enum},
    {FIELD(dio_environment, background_color, F32, float, 3), RANGE(0, 1), .has_default = true},
    {FIELD(dio_environment, fog_density, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_environment, fog_color, F32, float, 3), RANGE(0, INFINITY), .has_default = true},
};
const record_type environment_type = {RECORD(environment), .has_defaults = true,
                                      .has_handles = true};

static const char *const tone_map_names[] = {"neutral", "aces", "agx", "clamp"};
const enum_type tone_map_enum = {ENUM(tone_map)};

static const char *const debug_view_names[] = {"none",
                                               "albedo",
                                               "normals",
                                               "depth",
                                               "ids",
                                               "clusters",
                                               "overdraw",
                                               "cascades",
                                               "light_count",
                                               "sdf_objects",
                                               "sdf_steps",
                                               "raw_signal",
                                               "history_age",
                                               "history_weight",
                                               "rejection",
                                               "reservoir_weight",
                                               "reservoir_count"};
const enum_type debug_view_enum = {ENUM(debug_view)};

const dio_effects effects_defaults = {
    .bloom_strength = 0.04f,
    .shadow_size = 2048,
    .anisotropy = 8,
    .gamma = 1,
    .contrast = 1,
    .render_scale = 0.5f,
};
static const record_field effects_fields[] = {
    {FIELD(dio_effects, shadows, BOOL, bool, 1)},
    {FIELD(dio_effects, aa, BOOL, bool, 1)},
    {FIELD(dio_effects, ao, BOOL, bool, 1)},
    {FIELD(dio_effects, bloom, BOOL, bool, 1)},
    {FIELD(dio_effects, tone_map, ENUM, dio_tone_map, 1), .members = &tone_map_enum},
    {FIELD(dio_effects, exposure, F32, float, 1), RANGE(-64, 64)},
    {FIELD(dio_effects, bloom_strength, F32, float, 1), RANGE(0, 1), .has_default = true},
    {FIELD(dio_effects, shadow_size, U32, uint32_t, 1), RANGE(64, 8192), .has_default = true},
    {FIELD(dio_effects, shadow_cascades, U32, uint32_t, 1), RANGE(0, 4)},
    {FIELD(dio_effects, anisotropy, U32, uint32_t, 1), RANGE(1, 16), .has_default = true},
    {FIELD(dio_effects, gamma, F32, float, 1), RANGE(0.1, 10), .has_default = true},
    {FIELD(dio_effects, contrast, F32, float, 1), RANGE(0, 16), .has_default = true},
    {FIELD(dio_effects, brightness, F32, float, 1), RANGE(-1, 1)},
    {FIELD(dio_effects, debug, ENUM, dio_debug_view, 1), .members = &debug_view_enum},
    {FIELD(dio_effects, path_trace, BOOL, bool, 1)},
    {FIELD(dio_effects, rt_shadows, BOOL, bool, 1)},
    {FIELD(dio_effects, rt_ao, BOOL, bool, 1)},
    {FIELD(dio_effects, rt_reflections, BOOL, bool, 1)},
    {FIELD(dio_effects, gi, BOOL, bool, 1)},
    {FIELD(dio_effects, upscale, BOOL, bool, 1)},
    {FIELD(dio_effects, render_scale, F32, float, 1), RANGE(0.25, 1), .has_default = true},
    {FIELD(dio_effects, frame_generation, BOOL, bool, 1)},
};
const record_type effects_type = {RECORD(effects), .has_defaults = true};

static const char *const curve_names[] = {"linear", "step", "cubic"};
const enum_type curve_enum = {ENUM(curve)};

const dio_channel channel_defaults = {0};
static const record_field channel_fields[] = {
    {FIELD(dio_channel, target, ID, uint64_t, 1)},
    {FIELD(dio_channel, field, STRING, const char *, 1), .needed = true},
    {FIELD(dio_channel, curve, ENUM, dio_curve, 1), .members = &curve_enum},
    {FIELD(dio_channel, time_count, U32, uint32_t, 1), LIMITED(1, LIMIT_KEYFRAMES)},
    {FIELD(dio_channel, times, F32, float, 1), COUNTED_BY(dio_channel, time_count), .needed = true},
    {FIELD(dio_channel, value_count, U32, uint32_t, 1), LIMITED(1, LIMIT_INDICES)},
    {FIELD(dio_channel, values, F32, float, 1), COUNTED_BY(dio_channel, value_count),
     .needed = true},
    {FIELD(dio_channel, camera_parent, KEY, dio_key, 1)},
};
const record_type channel_type = {RECORD(channel), .has_pointers = true};

const dio_clip_data clip_data_defaults = {0};
static const record_field clip_data_fields[] = {
    {FIELD(dio_clip_data, name, STRING, const char *, 1)},
    {FIELD(dio_clip_data, root, KEY, dio_key, 1)},
    {FIELD(dio_clip_data, channel_count, U32, uint32_t, 1), LIMITED(0, LIMIT_CHANNELS)},
    {FIELD(dio_clip_data, channels, RECORD, dio_channel, 1),
     COUNTED_BY(dio_clip_data, channel_count), .record = &channel_type},
};
const record_type clip_data_type = {RECORD(clip_data), .has_pointers = true};

const dio_playback playback_defaults = {
    .speed = 1,
    .weight = 1,
};
static const record_field playback_fields[] = {
    {FIELD(dio_playback, clip, HANDLE, dio_clip, 1), .made_by = OP_SET_CLIP},
    {FIELD(dio_playback, name, STRING, const char *, 1)},
    {FIELD(dio_playback, root, KEY, dio_key, 1)},
    {FIELD(dio_playback, time, F64, double, 1)},
    {FIELD(dio_playback, speed, F64, double, 1), .has_default = true},
    {FIELD(dio_playback, start, F64, double, 1)},
    {FIELD(dio_playback, loop, BOOL, bool, 1)},
    {FIELD(dio_playback, weight, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_playback, fade_from, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_playback, fade_time, F32, float, 1), RANGE(0, INFINITY)},
};
const record_type playback_type = {RECORD(playback), .has_pointers = true, .has_defaults = true,
                                   .has_handles = true};

const dio_texture_update texture_update_defaults = {0};
static const record_field texture_update_fields[] = {
    {FIELD(dio_texture_update, x, U32, uint32_t, 1), LIMITED(0, LIMIT_TEXTURE_SIDE)},
    {FIELD(dio_texture_update, y, U32, uint32_t, 1), LIMITED(0, LIMIT_TEXTURE_SIDE)},
    {FIELD(dio_texture_update, width, U32, uint32_t, 1), LIMITED(0, LIMIT_TEXTURE_SIDE)},
    {FIELD(dio_texture_update, height, U32, uint32_t, 1), LIMITED(1, LIMIT_TEXTURE_SIDE)},
    {FIELD(dio_texture_update, byte_count, U32, uint32_t, 1), LIMITED(1, LIMIT_FILE_BYTES)},
    {FIELD(dio_texture_update, bytes, U8, uint8_t, 1), COUNTED_BY(dio_texture_update, byte_count),
     .needed = true},
};
const record_type texture_update_type = {RECORD(texture_update), .has_pointers = true};

const dio_font_data font_data_defaults = {0};
static const record_field font_data_fields[] = {
    {FIELD(dio_font_data, byte_count, U32, uint32_t, 1), LIMITED(1, LIMIT_FILE_BYTES)},
    {FIELD(dio_font_data, bytes, U8, uint8_t, 1), COUNTED_BY(dio_font_data, byte_count),
     .needed = true},
    {FIELD(dio_font_data, name, STRING, const char *, 1)},
};
const record_type font_data_type = {RECORD(font_data), .has_pointers = true};

static const char *const sampling_names[] = {"bilinear", "nearest"};
const enum_type sampling_enum = {ENUM(sampling)};

static const char *const sprite_blend_names[] = {"over", "add", "subtract"};
const enum_type sprite_blend_enum = {ENUM(sprite_blend)};

const dio_sprite sprite_defaults = {
    .scale = {1, 1},
    .tint = {1, 1, 1, 1},
};
static const record_field sprite_fields[] = {
    {FIELD(dio_sprite, texture, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_sprite, source, U16, uint16_t, 4)},
    {FIELD(dio_sprite, position, F32, float, 2)},
    {FIELD(dio_sprite, origin, F32, float, 2)},
    {FIELD(dio_sprite, rotation, F32, float, 1)},
    {FIELD(dio_sprite, scale, F32, float, 2), .has_default = true},
    {FIELD(dio_sprite, mirror_x, BOOL, bool, 1)},
    {FIELD(dio_sprite, mirror_y, BOOL, bool, 1)},
    {FIELD(dio_sprite, tint, F32, float, 4), RANGE(0, 1), .has_default = true},
    {FIELD(dio_sprite, sampling, ENUM, dio_sampling, 1), .members = &sampling_enum},
    {FIELD(dio_sprite, blend, ENUM, dio_sprite_blend, 1), .members = &sprite_blend_enum},
};
const record_type sprite_type = {RECORD(sprite), .has_defaults = true, .has_handles = true};

const dio_sprite_arrays sprite_arrays_defaults = {
    .shared = {.scale = {1, 1}, .tint = {1, 1, 1, 1}},
};
static const record_field sprite_arrays_fields[] = {
    {FIELD(dio_sprite_arrays, shared, RECORD, dio_sprite, 1), .record = &sprite_type},
    {FIELD(dio_sprite_arrays, count, U32, uint32_t, 1), LIMITED(0, LIMIT_SPRITES)},
    {FIELD(dio_sprite_arrays, positions, F32, float, 2), COUNTED_BY(dio_sprite_arrays, count),
     .needed = true},
    {FIELD(dio_sprite_arrays, sources, U16, uint16_t, 4), COUNTED_BY(dio_sprite_arrays, count)},
    {FIELD(dio_sprite_arrays, origins, F32, float, 2), COUNTED_BY(dio_sprite_arrays, count)},
    {FIELD(dio_sprite_arrays, rotations, F32, float, 1), COUNTED_BY(dio_sprite_arrays, count)},
    {FIELD(dio_sprite_arrays, scales, F32, float, 2), COUNTED_BY(dio_sprite_arrays, count)},
    {FIELD(dio_sprite_arrays, tints, U8, uint8_t, 4), COUNTED_BY(dio_sprite_arrays, count)},
    {FIELD(dio_sprite_arrays, mirrors, U8, uint8_t, 1), COUNTED_BY(dio_sprite_arrays, count),
     RANGE(0, 3)},
};
const record_type sprite_arrays_type = {RECORD(sprite_arrays), .has_pointers = true,
                                        .has_defaults = true, .has_handles = true};

const dio_column_table column_table_defaults = {0};
static const record_field column_table_fields[] = {
    {FIELD(dio_column_table, source, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_column_table, count, U32, uint32_t, 1), LIMITED(0, LIMIT_PICTURE_SIDE)},
    {FIELD(dio_column_table, columns, F32, float, 3), COUNTED_BY(dio_column_table, count),
     .needed = true},
};
const record_type column_table_type = {RECORD(column_table), .has_pointers = true,
                                       .has_handles = true};

const dio_cell_grid cell_grid_defaults = {
    .cell_size = {8, 16},
};
static const record_field cell_grid_fields[] = {
    {FIELD(dio_cell_grid, columns, U32, uint32_t, 1), LIMITED(0, LIMIT_PICTURE_SIDE)},
    {FIELD(dio_cell_grid, cell_size, U32, uint32_t, 2), RANGE(1, 1024), .has_default = true},
    {FIELD(dio_cell_grid, font, HANDLE, dio_font, 1), .made_by = OP_SET_FONT},
    {FIELD(dio_cell_grid, count, U32, uint32_t, 1), LIMITED(0, LIMIT_SPRITES)},
    {FIELD(dio_cell_grid, characters, U32, uint32_t, 1), COUNTED_BY(dio_cell_grid, count),
     RANGE(0, 1114111), .needed = true},
    {FIELD(dio_cell_grid, foregrounds, U8, uint8_t, 4), COUNTED_BY(dio_cell_grid, count)},
    {FIELD(dio_cell_grid, backgrounds, U8, uint8_t, 4), COUNTED_BY(dio_cell_grid, count)},
};
const record_type cell_grid_type = {RECORD(cell_grid), .has_pointers = true, .has_defaults = true,
                                    .has_handles = true};

static const char *const align_names[] = {"left", "center", "right"};
const enum_type align_enum = {ENUM(align)};

static const char *const vertical_align_names[] = {"top", "middle", "bottom", "baseline"};
const enum_type vertical_align_enum = {ENUM(vertical_align)};

const dio_text text_defaults = {
    .size = 16,
    .color = {1, 1, 1, 1},
    .line_spacing = 1,
};
static const record_field text_fields[] = {
    {FIELD(dio_text, string, STRING, const char *, 1)},
    {FIELD(dio_text, position, F32, float, 2)},
    {FIELD(dio_text, anchor, F32, float, 2)},
    {FIELD(dio_text, size, F32, float, 1), RANGE(0, 4096), .has_default = true},
    {FIELD(dio_text, color, F32, float, 4), RANGE(0, 1), .has_default = true},
    {FIELD(dio_text, font, HANDLE, dio_font, 1), .made_by = OP_SET_FONT},
    {FIELD(dio_text, monospace, BOOL, bool, 1)},
    {FIELD(dio_text, align, ENUM, dio_align, 1), .members = &align_enum},
    {FIELD(dio_text, vertical_align, ENUM, dio_vertical_align, 1), .members = &vertical_align_enum},
    {FIELD(dio_text, wrap_width, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_text, line_spacing, F32, float, 1), RANGE(0, 100), .has_default = true},
    {FIELD(dio_text, background, F32, float, 4), RANGE(0, 1)},
    {FIELD(dio_text, padding, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_text, pinned, BOOL, bool, 1)},
    {FIELD(dio_text, pin_position, F64, double, 3)},
    {FIELD(dio_text, pin_parent, KEY, dio_key, 1)},
};
const record_type text_type = {RECORD(text), .has_pointers = true, .has_defaults = true,
                               .has_handles = true};

const dio_layer layer_defaults = {
    .packed = {.shared = {.scale = {1, 1}, .tint = {1, 1, 1, 1}}},
    .grid = {.cell_size = {8, 16}},
};
static const record_field layer_fields[] = {
    {FIELD(dio_layer, canvas, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_layer, under, BOOL, bool, 1)},
    {FIELD(dio_layer, port, I32, int32_t, 4), RANGE(-65536, 65536)},
    {FIELD(dio_layer, view, F32, float, 4)},
    {FIELD(dio_layer, clear, BOOL, bool, 1)},
    {FIELD(dio_layer, clear_color, F32, float, 4), RANGE(0, 1)},
    {FIELD(dio_layer, columns, RECORD, dio_column_table, 1), .record = &column_table_type},
    {FIELD(dio_layer, sprite_count, U32, uint32_t, 1), LIMITED(0, LIMIT_SPRITES)},
    {FIELD(dio_layer, sprites, RECORD, dio_sprite, 1), COUNTED_BY(dio_layer, sprite_count),
     .needed = true, .record = &sprite_type},
    {FIELD(dio_layer, packed, RECORD, dio_sprite_arrays, 1), .record = &sprite_arrays_type},
    {FIELD(dio_layer, grid, RECORD, dio_cell_grid, 1), .record = &cell_grid_type},
    {FIELD(dio_layer, text_count, U32, uint32_t, 1), LIMITED(0, LIMIT_SPRITES)},
    {FIELD(dio_layer, texts, RECORD, dio_text, 1), COUNTED_BY(dio_layer, text_count),
     .needed = true, .record = &text_type},
    {FIELD(dio_layer, overlay, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_layer, premultiplied, BOOL, bool, 1)},
    {FIELD(dio_layer, tint, F32, float, 4), RANGE(0, 1)},
};
const record_type layer_type = {RECORD(layer), .has_pointers = true, .has_defaults = true,
                                .has_handles = true};

const dio_layer_list layer_list_defaults = {0};
static const record_field layer_list_fields[] = {
    {FIELD(dio_layer_list, count, U32, uint32_t, 1), LIMITED(0, LIMIT_LAYERS)},
    {FIELD(dio_layer_list, layers, RECORD, dio_layer, 1), COUNTED_BY(dio_layer_list, count),
     .needed = true, .record = &layer_type},
    {FIELD(dio_layer_list, order, I32, int32_t, 1)},
};
const record_type layer_list_type = {RECORD(layer_list), .has_pointers = true, .has_defaults = true,
                                     .has_handles = true};

const dio_splat_data splat_data_defaults = {0};
static const record_field splat_data_fields[] = {
    {FIELD(dio_splat_data, count, U32, uint32_t, 1), LIMITED(1, LIMIT_SPLATS)},
    {FIELD(dio_splat_data, positions, F32, float, 3), COUNTED_BY(dio_splat_data, count),
     .needed = true},
    {FIELD(dio_splat_data, scales, F32, float, 3), COUNTED_BY(dio_splat_data, count),
     .needed = true},
    {FIELD(dio_splat_data, rotations, F32, float, 4), COUNTED_BY(dio_splat_data, count)},
    {FIELD(dio_splat_data, colors, F32, float, 4), COUNTED_BY(dio_splat_data, count),
     .needed = true},
    {FIELD(dio_splat_data, harmonic_count, U32, uint32_t, 1), LIMITED(0, LIMIT_INDICES)},
    {FIELD(dio_splat_data, harmonics, F32, float, 1), COUNTED_BY(dio_splat_data, harmonic_count)},
    {FIELD(dio_splat_data, linear, BOOL, bool, 1)},
};
const record_type splat_data_type = {RECORD(splat_data), .has_pointers = true};

static const char *const variation_kind_names[] = {
    "linear",       "sinusoidal", "spherical",   "swirl",        "horseshoe",  "polar",
    "handkerchief", "heart",      "disc",        "spiral",       "hyperbolic", "diamond",
    "ex",           "julia",      "bent",        "waves",        "fisheye",    "popcorn",
    "exponential",  "power",      "cosine",      "rings",        "fan",        "blob",
    "pdj",          "fan2",       "rings2",      "eyefish",      "bubble",     "cylinder",
    "perspective",  "noise",      "julian",      "juliascope",   "blur",       "gaussian_blur",
    "radial_blur",  "pie",        "ngon",        "curl",         "rectangles", "arch",
    "tangent",      "square",     "rays",        "blade",        "secant2",    "twintrian",
    "cross",        "disc2",      "super_shape", "flower",       "conic",      "parabola",
    "bent2",        "bipolar",    "boarders",    "butterfly",    "cell",       "cpow",
    "curve",        "edisc",      "elliptic",    "escher",       "foci",       "lazysusan",
    "loonie",       "pre_blur",   "modulus",     "oscilloscope", "polar2",     "popcorn2",
    "scry",         "separation", "split",       "splits",       "stripes",    "wedge",
    "wedge_julia",  "wedge_sph",  "whorl",       "waves2",       "exp",        "log",
    "sin",          "cos",        "tan",         "sec",          "csc",        "cot",
    "sinh",         "cosh",       "tanh",        "sech",         "csch",       "coth",
    "auger",        "flux",       "mobius"};
const enum_type variation_kind_enum = {ENUM(variation_kind)};

const dio_variation variation_defaults = {
    .weight = 1,
};
static const record_field variation_fields[] = {
    {FIELD(dio_variation, kind, ENUM, dio_variation_kind, 1), .members = &variation_kind_enum},
    {FIELD(dio_variation, weight, F32, float, 1), .has_default = true},
    {FIELD(dio_variation, parameters, F32, float, 8)},
};
const record_type variation_type = {RECORD(variation), .has_defaults = true};

const dio_flame_function flame_function_defaults = {
    .weight = 1,
    .affine = {1, 0, 0, 1, 0, 0},
    .post = {1, 0, 0, 1, 0, 0},
    .color_speed = 0.5f,
    .visibility = 1,
};
static const record_field flame_function_fields[] = {
    {FIELD(dio_flame_function, weight, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_flame_function, affine, F32, float, 6), .has_default = true},
    {FIELD(dio_flame_function, variation_count, U32, uint32_t, 1), LIMITED(0, LIMIT_VARIATIONS)},
    {FIELD(dio_flame_function, variations, RECORD, dio_variation, 1),
     COUNTED_BY(dio_flame_function, variation_count), .needed = true, .record = &variation_type},
    {FIELD(dio_flame_function, post, F32, float, 6), .has_default = true},
    {FIELD(dio_flame_function, color, F32, float, 1), RANGE(0, 1)},
    {FIELD(dio_flame_function, color_speed, F32, float, 1), .has_default = true},
    {FIELD(dio_flame_function, visibility, F32, float, 1), RANGE(0, 1), .has_default = true},
    {FIELD(dio_flame_function, next_count, U32, uint32_t, 1), LIMITED(0, LIMIT_FLAME_FUNCTIONS)},
    {FIELD(dio_flame_function, next_weights, F32, float, 1),
     COUNTED_BY(dio_flame_function, next_count), RANGE(0, INFINITY), .needed = true},
};
const record_type flame_function_type = {RECORD(flame_function), .has_pointers = true,
                                         .has_defaults = true};

const dio_flame_data flame_data_defaults = {
    .final_function = {.weight = 1,
                       .affine = {1, 0, 0, 1, 0, 0},
                       .post = {1, 0, 0, 1, 0, 0},
                       .color_speed = 0.5f,
                       .visibility = 1},
    .size = {2, 2},
    .quality = 100,
    .supersample = 1,
    .filter = 0.5f,
    .blur_curve = 0.4f,
    .brightness = 4,
    .gamma = 4,
    .gamma_threshold = 0.01f,
    .vibrancy = 1,
    .highlight_power = -1,
};
static const record_field flame_data_fields[] = {
    {FIELD(dio_flame_data, function_count, U32, uint32_t, 1), LIMITED(1, LIMIT_FLAME_FUNCTIONS)},
    {FIELD(dio_flame_data, functions, RECORD, dio_flame_function, 1),
     COUNTED_BY(dio_flame_data, function_count), .needed = true, .record = &flame_function_type},
    {FIELD(dio_flame_data, has_final, BOOL, bool, 1)},
    {FIELD(dio_flame_data, final_function, RECORD, dio_flame_function, 1),
     .record = &flame_function_type},
    {FIELD(dio_flame_data, color_count, U32, uint32_t, 1), RANGE(0, 4096)},
    {FIELD(dio_flame_data, palette, U8, uint8_t, 3), COUNTED_BY(dio_flame_data, color_count),
     .needed = true},
    {FIELD(dio_flame_data, smooth_palette, BOOL, bool, 1)},
    {FIELD(dio_flame_data, center, F32, float, 2)},
    {FIELD(dio_flame_data, rotation, F32, float, 1)},
    {FIELD(dio_flame_data, size, F32, float, 2), RANGE(0.000000001, INFINITY), .has_default = true},
    {FIELD(dio_flame_data, unbounded, BOOL, bool, 1)},
    {FIELD(dio_flame_data, quality, F32, float, 1), RANGE(0.01, 65536), .has_default = true},
    {FIELD(dio_flame_data, supersample, U32, uint32_t, 1), RANGE(1, 2), .has_default = true},
    {FIELD(dio_flame_data, filter, F32, float, 1), RANGE(0, 4), .has_default = true},
    {FIELD(dio_flame_data, blur_radius, F32, float, 1), RANGE(0, 64)},
    {FIELD(dio_flame_data, blur_minimum, F32, float, 1), RANGE(0, 64)},
    {FIELD(dio_flame_data, blur_curve, F32, float, 1), RANGE(0, 16), .has_default = true},
    {FIELD(dio_flame_data, brightness, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_flame_data, gamma, F32, float, 1), RANGE(0.01, INFINITY), .has_default = true},
    {FIELD(dio_flame_data, gamma_threshold, F32, float, 1), RANGE(0, INFINITY),
     .has_default = true},
    {FIELD(dio_flame_data, vibrancy, F32, float, 1), RANGE(0, INFINITY), .has_default = true},
    {FIELD(dio_flame_data, highlight_power, F32, float, 1), .has_default = true},
};
const record_type flame_data_type = {RECORD(flame_data), .has_pointers = true,
                                     .has_defaults = true};

static const char *const shader_kind_names[] = {"image", "compute", "proxy", "sdf"};
const enum_type shader_kind_enum = {ENUM(shader_kind)};

static const char *const shader_language_names[] = {"glsl", "hlsl_names", "hlsl"};
const enum_type shader_language_enum = {ENUM(shader_language)};

const dio_shader_data shader_data_defaults = {0};
static const record_field shader_data_fields[] = {
    {FIELD(dio_shader_data, kind, ENUM, dio_shader_kind, 1), .members = &shader_kind_enum},
    {FIELD(dio_shader_data, source, STRING, const char *, 1), LIMITED(0, LIMIT_SHADER_BYTES),
     .needed = true},
    {FIELD(dio_shader_data, name, STRING, const char *, 1)},
    {FIELD(dio_shader_data, language, ENUM, dio_shader_language, 1),
     .members = &shader_language_enum},
};
const record_type shader_data_type = {RECORD(shader_data), .has_pointers = true};

static const char *const data_format_names[] = {"automatic", "rgba16f", "rgba8",
                                                "rgba32f",   "r32f",    "r32u"};
const enum_type data_format_enum = {ENUM(data_format)};

const dio_buffer_data buffer_data_defaults = {0};
static const record_field buffer_data_fields[] = {
    {FIELD(dio_buffer_data, format, ENUM, dio_data_format, 1), .members = &data_format_enum},
    {FIELD(dio_buffer_data, size, U32, uint32_t, 3)},
    {FIELD(dio_buffer_data, byte_count, U32, uint32_t, 1), LIMITED(0, LIMIT_BUFFER_BYTES)},
    {FIELD(dio_buffer_data, bytes, U8, uint8_t, 1), COUNTED_BY(dio_buffer_data, byte_count),
     .needed = true},
};
const record_type buffer_data_type = {RECORD(buffer_data), .has_pointers = true};

const dio_buffer_update buffer_update_defaults = {0};
static const record_field buffer_update_fields[] = {
    {FIELD(dio_buffer_update, offset, U32, uint32_t, 1)},
    {FIELD(dio_buffer_update, byte_count, U32, uint32_t, 1), LIMITED(1, LIMIT_BUFFER_BYTES)},
    {FIELD(dio_buffer_update, bytes, U8, uint8_t, 1), COUNTED_BY(dio_buffer_update, byte_count),
     .needed = true},
};
const record_type buffer_update_type = {RECORD(buffer_update), .has_pointers = true};

const dio_plan_target plan_target_defaults = {
    .scale = 1,
};
static const record_field plan_target_fields[] = {
    {FIELD(dio_plan_target, name, STRING, const char *, 1), .needed = true},
    {FIELD(dio_plan_target, format, ENUM, dio_data_format, 1), .members = &data_format_enum},
    {FIELD(dio_plan_target, size, U32, uint32_t, 3), LIMITED(0, LIMIT_BUFFER_BYTES)},
    {FIELD(dio_plan_target, scale, F32, float, 1), RANGE(0.001, 4), .has_default = true},
    {FIELD(dio_plan_target, texture, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
};
const record_type plan_target_type = {RECORD(plan_target), .has_pointers = true,
                                      .has_defaults = true, .has_handles = true};

static const char *const plan_wrap_names[] = {"clamp", "repeat", "mirror"};
const enum_type plan_wrap_enum = {ENUM(plan_wrap)};

const dio_plan_channel plan_channel_defaults = {0};
static const record_field plan_channel_fields[] = {
    {FIELD(dio_plan_channel, name, STRING, const char *, 1)},
    {FIELD(dio_plan_channel, texture, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_plan_channel, buffer, HANDLE, dio_buffer, 1), .made_by = OP_SET_BUFFER},
    {FIELD(dio_plan_channel, previous, BOOL, bool, 1)},
    {FIELD(dio_plan_channel, writes, BOOL, bool, 1)},
    {FIELD(dio_plan_channel, nearest, BOOL, bool, 1)},
    {FIELD(dio_plan_channel, wrap, ENUM, dio_plan_wrap, 1), .members = &plan_wrap_enum},
    {FIELD(dio_plan_channel, mipmap, BOOL, bool, 1)},
    {FIELD(dio_plan_channel, cube, BOOL, bool, 1)},
};
const record_type plan_channel_type = {RECORD(plan_channel), .has_pointers = true,
                                       .has_handles = true};

static const char *const pass_point_names[] = {"after_tone_map", "after_lighting", "before_scene"};
const enum_type pass_point_enum = {ENUM(pass_point)};

static const char *const pass_blend_names[] = {"replace", "opaque", "over", "add"};
const enum_type pass_blend_enum = {ENUM(pass_blend)};

const dio_plan_pass plan_pass_defaults = {
    .camera = {.rotation = {0, 0, 0, 1},
               .fov = 0.785398163f,
               .height = 2,
               .viewport = {0, 0, 1, 1},
               .pixel_aspect = 1},
};
static const record_field plan_pass_fields[] = {
    {FIELD(dio_plan_pass, name, STRING, const char *, 1), .needed = true},
    {FIELD(dio_plan_pass, shader, HANDLE, dio_shader, 1), .made_by = OP_SET_SHADER},
    {FIELD(dio_plan_pass, point, ENUM, dio_pass_point, 1), .members = &pass_point_enum},
    {FIELD(dio_plan_pass, output, STRING, const char *, 1)},
    {FIELD(dio_plan_pass, blend, ENUM, dio_pass_blend, 1), .members = &pass_blend_enum},
    {FIELD(dio_plan_pass, channel_count, U32, uint32_t, 1), LIMITED(0, LIMIT_PASS_CHANNELS)},
    {FIELD(dio_plan_pass, channels, RECORD, dio_plan_channel, 1),
     COUNTED_BY(dio_plan_pass, channel_count), .needed = true, .record = &plan_channel_type},
    {FIELD(dio_plan_pass, parameter_count, U32, uint32_t, 1), LIMITED(0, LIMIT_PASS_PARAMETERS)},
    {FIELD(dio_plan_pass, parameters, F32, float, 1), COUNTED_BY(dio_plan_pass, parameter_count),
     .needed = true},
    {FIELD(dio_plan_pass, threads, U32, uint32_t, 3), LIMITED(0, LIMIT_BUFFER_BYTES)},
    {FIELD(dio_plan_pass, mesh, HANDLE, dio_mesh, 1), .made_by = OP_SET_MESH},
    {FIELD(dio_plan_pass, low, F32, float, 3)},
    {FIELD(dio_plan_pass, high, F32, float, 3)},
    {FIELD(dio_plan_pass, camera, RECORD, dio_camera, 1), .record = &camera_type},
};
const record_type plan_pass_type = {RECORD(plan_pass), .has_pointers = true, .has_defaults = true,
                                    .has_handles = true};

const dio_render_plan render_plan_defaults = {0};
static const record_field render_plan_fields[] = {
    {FIELD(dio_render_plan, target_count, U32, uint32_t, 1), LIMITED(0, LIMIT_PLAN_PASSES)},
    {FIELD(dio_render_plan, targets, RECORD, dio_plan_target, 1),
     COUNTED_BY(dio_render_plan, target_count), .needed = true, .record = &plan_target_type},
    {FIELD(dio_render_plan, pass_count, U32, uint32_t, 1), LIMITED(0, LIMIT_PLAN_PASSES)},
    {FIELD(dio_render_plan, passes, RECORD, dio_plan_pass, 1),
     COUNTED_BY(dio_render_plan, pass_count), .needed = true, .record = &plan_pass_type},
    {FIELD(dio_render_plan, show, STRING, const char *, 1)},
    {FIELD(dio_render_plan, parent, KEY, dio_key, 1)},
};
const record_type render_plan_type = {RECORD(render_plan), .has_pointers = true,
                                      .has_defaults = true, .has_handles = true};

const dio_cursor cursor_defaults = {0};
static const record_field cursor_fields[] = {
    {FIELD(dio_cursor, position, F32, float, 2)},
    {FIELD(dio_cursor, pressed_at, F32, float, 2)},
    {FIELD(dio_cursor, down, BOOL, bool, 1)},
};
const record_type cursor_type = {RECORD(cursor)};

const dio_ramp ramp_defaults = {0};
static const record_field ramp_fields[] = {
    {FIELD(dio_ramp, count, U32, uint32_t, 1), RANGE(0, 4096)},
    {FIELD(dio_ramp, colors, F32, float, 3), COUNTED_BY(dio_ramp, count), RANGE(0, 1),
     .needed = true},
};
const record_type ramp_type = {RECORD(ramp), .has_pointers = true};

const dio_volume_data volume_data_defaults = {
    .size = {2, 2, 2},
    .extinction = 1,
    .albedo = {1, 1, 1},
};
static const record_field volume_data_fields[] = {
    {FIELD(dio_volume_data, resolution, U32, uint32_t, 3), LIMITED(1, LIMIT_VOLUME_SIDE)},
    {FIELD(dio_volume_data, count, U32, uint32_t, 1), LIMITED(1, LIMIT_VOXELS)},
    {FIELD(dio_volume_data, densities, F32, float, 1), COUNTED_BY(dio_volume_data, count),
     RANGE(0, 1000000), .needed = true},
    {FIELD(dio_volume_data, size, F32, float, 3), RANGE(0.000001, 1000000000), .has_default = true},
    {FIELD(dio_volume_data, extinction, F32, float, 1), RANGE(0, 1000000), .has_default = true},
    {FIELD(dio_volume_data, albedo, F32, float, 3), RANGE(0, 1), .has_default = true},
    {FIELD(dio_volume_data, emission, F32, float, 1), RANGE(0, 1000000)},
    {FIELD(dio_volume_data, ramp, RECORD, dio_ramp, 1), .record = &ramp_type},
};
const record_type volume_data_type = {RECORD(volume_data), .has_pointers = true,
                                      .has_defaults = true};

const dio_brush brush_defaults = {
    .radius = 1,
    .amplitude = 1,
    .falloff = 2,
};
static const record_field brush_fields[] = {
    {FIELD(dio_brush, position, F32, float, 2)},
    {FIELD(dio_brush, radius, F32, float, 1), RANGE(0.000000001, INFINITY), .has_default = true},
    {FIELD(dio_brush, cross_radius, F32, float, 1), RANGE(0, INFINITY)},
    {FIELD(dio_brush, rotation, F32, float, 1)},
    {FIELD(dio_brush, amplitude, F32, float, 1), RANGE(-1000000000000, 1000000000000),
     .has_default = true},
    {FIELD(dio_brush, falloff, F32, float, 1), RANGE(0, 64), .has_default = true},
    {FIELD(dio_brush, waves, F32, float, 1), RANGE(0, 4096)},
    {FIELD(dio_brush, frequency, F32, float, 1)},
};
const record_type brush_type = {RECORD(brush), .has_defaults = true};

const dio_height_data height_data_defaults = {
    .size = {2, 2},
    .image_height = 1,
    .ramp_range = {0, 1},
};
static const record_field height_data_fields[] = {
    {FIELD(dio_height_data, size, F32, float, 2), RANGE(0.000001, 1000000000000),
     .has_default = true},
    {FIELD(dio_height_data, radius, F32, float, 1), RANGE(0, 1000000000000)},
    {FIELD(dio_height_data, brush_count, U32, uint32_t, 1), LIMITED(0, LIMIT_BRUSHES)},
    {FIELD(dio_height_data, brushes, RECORD, dio_brush, 1),
     COUNTED_BY(dio_height_data, brush_count), .needed = true, .record = &brush_type},
    {FIELD(dio_height_data, image, HANDLE, dio_texture, 1), .made_by = OP_SET_TEXTURE},
    {FIELD(dio_height_data, image_height, F32, float, 1), RANGE(-1000000000000, 1000000000000),
     .has_default = true},
    {FIELD(dio_height_data, ramp, RECORD, dio_ramp, 1), .record = &ramp_type},
    {FIELD(dio_height_data, ramp_range, F32, float, 2), .has_default = true},
};
const record_type height_data_type = {RECORD(height_data), .has_pointers = true,
                                      .has_defaults = true, .has_handles = true};

const dio_tube_field tube_field_defaults = {
    .column_count = 64,
    .row_count = 64,
    .size = {2, 1, 2},
    .range = {0, 1},
    .power = 1,
    .radius = 0.01f,
    .budget = 65536,
};
static const record_field tube_field_fields[] = {
    {FIELD(dio_tube_field, column_count, U32, uint32_t, 1), RANGE(1, 4096), .has_default = true},
    {FIELD(dio_tube_field, row_count, U32, uint32_t, 1), RANGE(2, 65536), .has_default = true},
    {FIELD(dio_tube_field, size, F32, float, 3), RANGE(0.000001, 1000000000), .has_default = true},
    {FIELD(dio_tube_field, range, F32, float, 2), .has_default = true},
    {FIELD(dio_tube_field, normalize, BOOL, bool, 1)},
    {FIELD(dio_tube_field, power, F32, float, 1), RANGE(0.01, 100), .has_default = true},
    {FIELD(dio_tube_field, radius, F32, float, 1), RANGE(0.000000001, 1000000000),
     .has_default = true},
    {FIELD(dio_tube_field, ramp, RECORD, dio_ramp, 1), .record = &ramp_type},
    {FIELD(dio_tube_field, budget, U32, uint32_t, 1), .has_default = true},
};
const record_type tube_field_type = {RECORD(tube_field), .has_pointers = true,
                                     .has_defaults = true};

const dio_tube_column tube_column_defaults = {0};
static const record_field tube_column_fields[] = {
    {FIELD(dio_tube_column, number, U64, uint64_t, 1)},
    {FIELD(dio_tube_column, count, U32, uint32_t, 1), RANGE(2, 65536)},
    {FIELD(dio_tube_column, values, F32, float, 1), COUNTED_BY(dio_tube_column, count),
     .needed = true},
};
const record_type tube_column_type = {RECORD(tube_column), .has_pointers = true};

const dio_tick_data tick_data_defaults = {0};
static const record_field tick_data_fields[] = {
    {FIELD(dio_tick_data, time, F64, double, 1)},
};
const record_type tick_data_type = {RECORD(tick_data)};

const operation_type operation_types[OPCODE_COUNT] = {
    [OP_SET_TEXTURE] = {"set_texture", SUBJECT_HANDLE, &texture_data_type},
    [OP_SET_MATERIAL] = {"set_material", SUBJECT_HANDLE, &material_data_type},
    [OP_SET_MESH] = {"set_mesh", SUBJECT_HANDLE, &mesh_data_type},
    [OP_SET_SKIN] = {"set_skin", SUBJECT_HANDLE, &skin_data_type},
    [OP_SET_CLIP] = {"set_clip", SUBJECT_HANDLE, &clip_data_type},
    [OP_RELEASE] = {"release", SUBJECT_ID, NULL},
    [OP_SET_INSTANCE] = {"set_instance", SUBJECT_KEY, &instance_type},
    [OP_SET_LIGHT] = {"set_light", SUBJECT_KEY, &light_type},
    [OP_PLAY] = {"play", SUBJECT_KEY, &playback_type},
    [OP_REMOVE] = {"remove", SUBJECT_KEY, NULL},
    [OP_MOVE] = {"move", SUBJECT_KEY, &transform_type},
    [OP_MOVE_MANY] = {"move_many", SUBJECT_NONE, &moves_type},
    [OP_SET_CAMERA] = {"set_camera", SUBJECT_NONE, &camera_type},
    [OP_SET_ENVIRONMENT] = {"set_environment", SUBJECT_NONE, &environment_type},
    [OP_SET_EFFECTS] = {"set_effects", SUBJECT_NONE, &effects_type},
    [OP_TICK] = {"tick", SUBJECT_NONE, &tick_data_type},
    [OP_CLEAR] = {"clear", SUBJECT_NONE, NULL},
    [OP_UPDATE_TEXTURE] = {"update_texture", SUBJECT_HANDLE, &texture_update_type},
    [OP_SET_FONT] = {"set_font", SUBJECT_HANDLE, &font_data_type},
    [OP_SET_LAYERS] = {"set_layers", SUBJECT_KEY, &layer_list_type},
    [OP_SNAP] = {"snap", SUBJECT_KEY, NULL},
    [OP_SNAP_CAMERA] = {"snap_camera", SUBJECT_NONE, NULL},
    [OP_SET_STYLES] = {"set_styles", SUBJECT_HANDLE, &styles_data_type},
    [OP_SET_SHADER] = {"set_shader", SUBJECT_HANDLE, &shader_data_type},
    [OP_SET_BUFFER] = {"set_buffer", SUBJECT_HANDLE, &buffer_data_type},
    [OP_UPDATE_BUFFER] = {"update_buffer", SUBJECT_HANDLE, &buffer_update_type},
    [OP_SET_PLAN] = {"set_plan", SUBJECT_KEY, &render_plan_type},
    [OP_SET_CURSOR] = {"set_cursor", SUBJECT_NONE, &cursor_type},
    [OP_SET_SPLATS] = {"set_splats", SUBJECT_HANDLE, &splat_data_type},
    [OP_SET_FLAME] = {"set_flame", SUBJECT_HANDLE, &flame_data_type},
    [OP_SET_HEIGHT_FIELD] = {"set_height_field", SUBJECT_HANDLE, &height_data_type},
    [OP_SET_TUBES] = {"set_tubes", SUBJECT_HANDLE, &tube_field_type},
    [OP_UPDATE_TUBES] = {"update_tubes", SUBJECT_HANDLE, &tube_column_type},
    [OP_SET_VOLUME] = {"set_volume", SUBJECT_HANDLE, &volume_data_type},
};

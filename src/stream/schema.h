// Generated from src/stream/stream.schema by `./dev generate`. Do not edit.
#pragma once

#include "diorama/stream.h"
#include "stream/reflection.h"

typedef enum opcode {
    OP_SET_TEXTURE = 1,
    OP_SET_MATERIAL = 2,
    OP_SET_MESH = 3,
    OP_SET_SKIN = 4,
    OP_SET_CLIP = 5,
    OP_RELEASE = 6,
    OP_SET_INSTANCE = 7,
    OP_SET_LIGHT = 8,
    OP_PLAY = 9,
    OP_REMOVE = 10,
    OP_MOVE = 11,
    OP_MOVE_MANY = 12,
    OP_SET_CAMERA = 13,
    OP_SET_ENVIRONMENT = 14,
    OP_SET_EFFECTS = 15,
    OP_TICK = 16,
    OP_CLEAR = 17,
    OP_UPDATE_TEXTURE = 20,
    OP_SET_FONT = 21,
    OP_SET_LAYERS = 22,
    OP_SNAP = 30,
    OP_SNAP_CAMERA = 31,
    OP_SET_STYLES = 40,
    OP_SET_SHADER = 50,
    OP_SET_BUFFER = 51,
    OP_UPDATE_BUFFER = 52,
    OP_SET_PLAN = 53,
    OP_SET_CURSOR = 54,
    OP_SET_SPLATS = 60,
    OP_SET_FLAME = 61,
    OP_SET_HEIGHT_FIELD = 65,
    OP_SET_TUBES = 66,
    OP_UPDATE_TUBES = 67,
    OP_SET_VOLUME = 68,
} opcode;

enum {
    OPCODE_COUNT = 69
};

// By opcode. An entry with no name is no operation.
extern const operation_type operation_types[OPCODE_COUNT];

extern const enum_type texture_format_enum;
extern const enum_type wrap_enum;
extern const enum_type filter_enum;
extern const enum_type blend_enum;
extern const enum_type sky_enum;
extern const enum_type topology_enum;
extern const enum_type facing_enum;
extern const enum_type depth_rule_enum;
extern const enum_type light_kind_enum;
extern const enum_type projection_enum;
extern const enum_type surroundings_enum;
extern const enum_type backdrop_enum;
extern const enum_type tone_map_enum;
extern const enum_type debug_view_enum;
extern const enum_type curve_enum;
extern const enum_type sampling_enum;
extern const enum_type sprite_blend_enum;
extern const enum_type align_enum;
extern const enum_type vertical_align_enum;
extern const enum_type variation_kind_enum;
extern const enum_type shader_kind_enum;
extern const enum_type shader_language_enum;
extern const enum_type data_format_enum;
extern const enum_type plan_wrap_enum;
extern const enum_type pass_point_enum;
extern const enum_type pass_blend_enum;

extern const record_type texture_data_type;
extern const record_type map_type;
extern const record_type light_style_type;
extern const record_type styles_data_type;
extern const record_type texture_frame_type;
extern const record_type material_data_type;
extern const record_type part_type;
extern const record_type morph_target_type;
extern const record_type mesh_data_type;
extern const record_type skin_data_type;
extern const record_type instance_type;
extern const record_type transform_type;
extern const record_type moves_type;
extern const record_type light_type;
extern const record_type camera_type;
extern const record_type environment_type;
extern const record_type effects_type;
extern const record_type channel_type;
extern const record_type clip_data_type;
extern const record_type playback_type;
extern const record_type texture_update_type;
extern const record_type font_data_type;
extern const record_type sprite_type;
extern const record_type sprite_arrays_type;
extern const record_type column_table_type;
extern const record_type cell_grid_type;
extern const record_type text_type;
extern const record_type layer_type;
extern const record_type layer_list_type;
extern const record_type splat_data_type;
extern const record_type variation_type;
extern const record_type flame_function_type;
extern const record_type flame_data_type;
extern const record_type shader_data_type;
extern const record_type buffer_data_type;
extern const record_type buffer_update_type;
extern const record_type plan_target_type;
extern const record_type plan_channel_type;
extern const record_type plan_pass_type;
extern const record_type render_plan_type;
extern const record_type cursor_type;
extern const record_type ramp_type;
extern const record_type volume_data_type;
extern const record_type brush_type;
extern const record_type height_data_type;
extern const record_type tube_field_type;
extern const record_type tube_column_type;
extern const record_type tick_data_type;

extern const dio_texture_data texture_data_defaults;
extern const dio_map map_defaults;
extern const dio_light_style light_style_defaults;
extern const dio_styles_data styles_data_defaults;
extern const dio_texture_frame texture_frame_defaults;
extern const dio_material_data material_data_defaults;
extern const dio_part part_defaults;
extern const dio_morph_target morph_target_defaults;
extern const dio_mesh_data mesh_data_defaults;
extern const dio_skin_data skin_data_defaults;
extern const dio_instance instance_defaults;
extern const dio_transform transform_defaults;
extern const dio_moves moves_defaults;
extern const dio_light light_defaults;
extern const dio_camera camera_defaults;
extern const dio_environment environment_defaults;
extern const dio_effects effects_defaults;
extern const dio_channel channel_defaults;
extern const dio_clip_data clip_data_defaults;
extern const dio_playback playback_defaults;
extern const dio_texture_update texture_update_defaults;
extern const dio_font_data font_data_defaults;
extern const dio_sprite sprite_defaults;
extern const dio_sprite_arrays sprite_arrays_defaults;
extern const dio_column_table column_table_defaults;
extern const dio_cell_grid cell_grid_defaults;
extern const dio_text text_defaults;
extern const dio_layer layer_defaults;
extern const dio_layer_list layer_list_defaults;
extern const dio_splat_data splat_data_defaults;
extern const dio_variation variation_defaults;
extern const dio_flame_function flame_function_defaults;
extern const dio_flame_data flame_data_defaults;
extern const dio_shader_data shader_data_defaults;
extern const dio_buffer_data buffer_data_defaults;
extern const dio_buffer_update buffer_update_defaults;
extern const dio_plan_target plan_target_defaults;
extern const dio_plan_channel plan_channel_defaults;
extern const dio_plan_pass plan_pass_defaults;
extern const dio_render_plan render_plan_defaults;
extern const dio_cursor cursor_defaults;
extern const dio_ramp ramp_defaults;
extern const dio_volume_data volume_data_defaults;
extern const dio_brush brush_defaults;
extern const dio_height_data height_data_defaults;
extern const dio_tube_field tube_field_defaults;
extern const dio_tube_column tube_column_defaults;
extern const dio_tick_data tick_data_defaults;

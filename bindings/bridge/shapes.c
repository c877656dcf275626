// A member of a public struct reaches every binding through its line here.
#include "shapes.h"

#define RASTERS "auto", "hardware", "host"
#define RAYS "auto", "query", "pipeline", "embree", "none"
#define VSYNCS "on", "mailbox", "off"
#define COLOR_SPACES "srgb", "display_p3", "hdr"

const slot options_shape[] = {
    VALUE(dio_options, width),
    VALUE(dio_options, height),
    VALUE(dio_options, device, .may_be_index = true),
    ENUM(dio_options, raster, RASTERS),
    ENUM(dio_options, rays, RAYS),
    VALUE(dio_options, threads),
    ENUM(dio_options, start, "now", "background", "on_demand"),
    VALUE(dio_options, host),
    VALUE(dio_options, record),
    VALUE(dio_options, serve),
    VALUE(dio_options, bind),
    VALUE(dio_options, free_camera),
    VALUE(dio_options, window),
    VALUE(dio_options, terminal),
    ENUM(dio_options, terminal_protocol, "auto", "kitty", "sixel", "iterm", "blocks"),
    VALUE(dio_options, title),
    VALUE(dio_options, full_screen),
    ENUM(dio_options, vsync, VSYNCS),
    ENUM(dio_options, color_space, COLOR_SPACES),
    ENUM(dio_options, resolution, "auto", "full", "adaptive"),
    VALUE(dio_options, max_fps),
    {0},
};

const slot load_options_shape[] = {
    VALUE(dio_load_options, allowed_folder),
    ENUM(dio_load_options, up_axis, "auto", "y", "z"),
    VALUE(dio_load_options, variant, .may_be_index = true),
    VALUE(dio_load_options, animation, .may_be_index = true),
    VALUE(dio_load_options, map),
    VALUE(dio_load_options, flame, .may_be_index = true),
    VALUE(dio_load_options, palette),
    VALUE(dio_load_options, skill),
    VALUE(dio_load_options, multiplayer),
    {0},
};

const slot capture_options_shape[] = {
    VALUE(dio_capture_options, light),
    VALUE(dio_capture_options, depth),
    VALUE(dio_capture_options, normals),
    VALUE(dio_capture_options, ids),
    VALUE(dio_capture_options, motion),
    VALUE(dio_capture_options, no_color),
    VALUE(dio_capture_options, real_time),
    VALUE(dio_capture_options, samples),
    VALUE(dio_capture_options, no_denoise),
    VALUE(dio_capture_options, generated),
    {0},
};

const slot image_shape[] = {
    VALUE(dio_image, width),
    VALUE(dio_image, height),
    VALUE(dio_image, channels),
    ENUM(dio_image, type, "u8", "f32", "u32"),
    {0},
};

const slot frame_shape[] = {
    VALUE(dio_frame, color),
    VALUE(dio_frame, light),
    VALUE(dio_frame, depth),
    VALUE(dio_frame, normals),
    VALUE(dio_frame, ids),
    VALUE(dio_frame, motion),
    {0},
};

const slot hit_shape[] = {
    VALUE(dio_hit, instance),  VALUE(dio_hit, label),
    VALUE(dio_hit, part),      VALUE(dio_hit, primitive),
    VECTOR(dio_hit, position), VECTOR(dio_hit, normal),
    VALUE(dio_hit, distance),  {0},
};

const slot ray_shape[] = {
    VECTOR(dio_ray, origin),
    VECTOR(dio_ray, direction),
    VALUE(dio_ray, max_distance),
    {0},
};

static const slot node_shape[] = {
    VALUE(dio_model_node, name),
    VALUE(dio_model_node, key),
    VALUE(dio_model_node, label),
    {0},
};

static const slot model_camera_shape[] = {
    VALUE(dio_model_camera, name),
    STRUCT(dio_model_camera, camera, camera_shape),
    {0},
};

static const slot clip_shape[] = {
    VALUE(dio_model_clip, name),
    HANDLE(dio_model_clip, clip),
    VALUE(dio_model_clip, playback),
    VALUE(dio_model_clip, duration),
    {0},
};

const slot model_shape[] = {
    VALUE(dio_model, root),
    VALUE(dio_model, format),
    LIST(dio_model, nodes, node_count, FORM_POINTER, node_shape),
    LIST(dio_model, cameras, camera_count, FORM_POINTER, model_camera_shape),
    LIST(dio_model, clips, clip_count, FORM_POINTER, clip_shape),
    TEXTS(dio_model, variants, variant_count),
    TEXTS(dio_model, maps, map_count),
    TEXTS(dio_model, flames, flame_count),
    VALUE(dio_model, splat_count),
    VALUE(dio_model, light_count),
    VALUE(dio_model, mesh_count),
    VALUE(dio_model, material_count),
    VALUE(dio_model, texture_count),
    VALUE(dio_model, triangle_count),
    {0},
};

const slot device_shape[] = {
    VALUE(dio_device, name),
    VALUE(dio_device, driver),
    ENUM(dio_device, kind, "cpu", "integrated", "discrete", "other"),
    VALUE(dio_device, memory_bytes),
    VALUE(dio_device, hardware_raster),
    VALUE(dio_device, ray_queries),
    VALUE(dio_device, ray_pipelines),
    {0},
};

const slot capabilities_shape[] = {
    STRUCT(dio_capabilities, device, device_shape),
    ENUM(dio_capabilities, raster, RASTERS),
    ENUM(dio_capabilities, rays, RAYS),
    VALUE(dio_capabilities, threads),
    VALUE(dio_capabilities, width),
    VALUE(dio_capabilities, height),
    VALUE(dio_capabilities, display),
    VALUE(dio_capabilities, density),
    ENUM(dio_capabilities, color_space, COLOR_SPACES),
    ENUM(dio_capabilities, vsync, VSYNCS),
    VALUE(dio_capabilities, swapchain),
    VALUE(dio_capabilities, key_releases),
    {0},
};

static const slot pass_shape[] = {
    VALUE(dio_pass_time, name),
    VALUE(dio_pass_time, host_ms),
    VALUE(dio_pass_time, device_ms),
    {0},
};

const slot stats_shape[] = {
    VALUE(dio_stats, frames),
    VALUE(dio_stats, device_bytes),
    LIST(dio_stats, passes, pass_count, FORM_IN_PLACE, pass_shape),
    VALUE(dio_stats, tube_segments_asked),
    VALUE(dio_stats, tube_segments_drawn),
    VALUE(dio_stats, tube_segments_cut),
    VALUE(dio_stats, shown_frames),
    VALUE(dio_stats, late_frames),
    VALUE(dio_stats, refresh_rate),
    VALUE(dio_stats, frame_ms),
    VALUE(dio_stats, drawn_width),
    VALUE(dio_stats, drawn_height),
    VALUE(dio_stats, generated_frames),
    VALUE(dio_stats, generating),
    VALUE(dio_stats, at_rest),
    {0},
};

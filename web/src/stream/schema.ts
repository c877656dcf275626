// Generated from src/stream/stream.schema by `./dev generate`. Do not edit.
import type { Layout, OperationLayout } from "./layout.ts";

export const TEXTURE_FORMAT = ["rgba8", "file", "rgba32f", "canvas"] as const;
export type TextureFormat = (typeof TEXTURE_FORMAT)[number];

export interface TextureData {
    format: TextureFormat;
    width: number;
    height: number;
    byte_count: number;
    bytes: Uint8Array<ArrayBuffer> | null;
    name: string;
}
export const TEXTURE_DATA: Layout<TextureData> = [
    { name: "format", type: { members: TEXTURE_FORMAT } },
    { name: "width", type: "u32" },
    { name: "height", type: "u32" },
    { name: "byte_count", type: "u32" },
    { name: "bytes", type: "u8", count: "byte_count" },
    { name: "name", type: "string" },
];

export const WRAP = ["repeat", "clamp", "mirror"] as const;
export type Wrap = (typeof WRAP)[number];

export const FILTER = ["smooth", "nearest", "smooth_unmipped", "nearest_unmipped"] as const;
export type Filter = (typeof FILTER)[number];

export interface Map {
    texture: bigint;
    uv_set: number;
    wrap_u: Wrap;
    wrap_v: Wrap;
    filter: Filter;
    offset: [number, number];
    rotation: number;
    scale: [number, number];
}
export const MAP: Layout<Map> = [
    { name: "texture", type: "u64" },
    { name: "uv_set", type: "u32" },
    { name: "wrap_u", type: { members: WRAP } },
    { name: "wrap_v", type: { members: WRAP } },
    { name: "filter", type: { members: FILTER } },
    { name: "offset", type: "f32", width: 2 },
    { name: "rotation", type: "f32" },
    { name: "scale", type: "f32", width: 2, initial: [1, 1] },
];

export const BLEND = ["opaque", "mask", "over", "add", "multiply", "shadow", "smear"] as const;
export type Blend = (typeof BLEND)[number];

export interface LightStyle {
    color: [number, number, number];
    pattern: string;
    rate: number;
}
export const LIGHT_STYLE: Layout<LightStyle> = [
    { name: "color", type: "f32", width: 3, initial: [1, 1, 1] },
    { name: "pattern", type: "string" },
    { name: "rate", type: "f32", initial: [10] },
];

export interface StylesData {
    count: number;
    styles: LightStyle[];
}
export const STYLES_DATA: Layout<StylesData> = [
    { name: "count", type: "u32" },
    { name: "styles", type: { fields: LIGHT_STYLE }, count: "count" },
];

export interface TextureFrame {
    base_color: bigint;
    emissive: bigint;
    duration: number;
}
export const TEXTURE_FRAME: Layout<TextureFrame> = [
    { name: "base_color", type: "u64" },
    { name: "emissive", type: "u64" },
    { name: "duration", type: "f32", initial: [0.2] },
];

export const SKY = ["none", "backdrop", "layers", "box", "panorama"] as const;
export type Sky = (typeof SKY)[number];

export interface MaterialData {
    base_color: [number, number, number, number];
    metallic: number;
    roughness: number;
    emissive: [number, number, number];
    emissive_strength: number;
    blend: Blend;
    alpha_cutoff: number;
    two_sided: boolean;
    unlit: boolean;
    pixel_width: number;
    base_color_map: Map;
    metallic_roughness_map: Map;
    normal_map: Map;
    normal_scale: number;
    occlusion_map: Map;
    occlusion_strength: number;
    emissive_map: Map;
    ior: number;
    specular: number;
    specular_map: Map;
    specular_color: [number, number, number];
    specular_color_map: Map;
    specular_glossiness: boolean;
    clearcoat: number;
    clearcoat_map: Map;
    clearcoat_roughness: number;
    clearcoat_roughness_map: Map;
    clearcoat_normal_map: Map;
    clearcoat_normal_scale: number;
    sheen_color: [number, number, number];
    sheen_color_map: Map;
    sheen_roughness: number;
    sheen_roughness_map: Map;
    transmission: number;
    transmission_map: Map;
    thickness: number;
    thickness_map: Map;
    attenuation_color: [number, number, number];
    attenuation_distance: number;
    dispersion: number;
    iridescence: number;
    iridescence_map: Map;
    iridescence_ior: number;
    iridescence_thinnest: number;
    iridescence_thickest: number;
    iridescence_thickness_map: Map;
    anisotropy: number;
    anisotropy_rotation: number;
    anisotropy_map: Map;
    baked: boolean;
    lightmap: bigint;
    lightmap_layers: number;
    lightmap_scale: number;
    styles: bigint;
    light_offset: number;
    light_table: bigint;
    light_table_depth: number;
    palette: bigint;
    sky: Sky;
    scroll: [number, number];
    warp: [number, number];
    warp_waves: [number, number];
    reflected_uvs: boolean;
    frame_count: number;
    frames: TextureFrame[];
}
export const MATERIAL_DATA: Layout<MaterialData> = [
    { name: "base_color", type: "f32", width: 4, initial: [1, 1, 1, 1] },
    { name: "metallic", type: "f32" },
    { name: "roughness", type: "f32", initial: [0.5] },
    { name: "emissive", type: "f32", width: 3 },
    { name: "emissive_strength", type: "f32", initial: [1] },
    { name: "blend", type: { members: BLEND } },
    { name: "alpha_cutoff", type: "f32", initial: [0.5] },
    { name: "two_sided", type: "bool" },
    { name: "unlit", type: "bool" },
    { name: "pixel_width", type: "f32", initial: [1] },
    { name: "base_color_map", type: { fields: MAP } },
    { name: "metallic_roughness_map", type: { fields: MAP } },
    { name: "normal_map", type: { fields: MAP } },
    { name: "normal_scale", type: "f32", initial: [1] },
    { name: "occlusion_map", type: { fields: MAP } },
    { name: "occlusion_strength", type: "f32", initial: [1] },
    { name: "emissive_map", type: { fields: MAP } },
    { name: "ior", type: "f32", initial: [1.5] },
    { name: "specular", type: "f32", initial: [1] },
    { name: "specular_map", type: { fields: MAP } },
    { name: "specular_color", type: "f32", width: 3, initial: [1, 1, 1] },
    { name: "specular_color_map", type: { fields: MAP } },
    { name: "specular_glossiness", type: "bool" },
    { name: "clearcoat", type: "f32" },
    { name: "clearcoat_map", type: { fields: MAP } },
    { name: "clearcoat_roughness", type: "f32" },
    { name: "clearcoat_roughness_map", type: { fields: MAP } },
    { name: "clearcoat_normal_map", type: { fields: MAP } },
    { name: "clearcoat_normal_scale", type: "f32", initial: [1] },
    { name: "sheen_color", type: "f32", width: 3 },
    { name: "sheen_color_map", type: { fields: MAP } },
    { name: "sheen_roughness", type: "f32" },
    { name: "sheen_roughness_map", type: { fields: MAP } },
    { name: "transmission", type: "f32" },
    { name: "transmission_map", type: { fields: MAP } },
    { name: "thickness", type: "f32" },
    { name: "thickness_map", type: { fields: MAP } },
    { name: "attenuation_color", type: "f32", width: 3, initial: [1, 1, 1] },
    { name: "attenuation_distance", type: "f32" },
    { name: "dispersion", type: "f32" },
    { name: "iridescence", type: "f32" },
    { name: "iridescence_map", type: { fields: MAP } },
    { name: "iridescence_ior", type: "f32", initial: [1.3] },
    { name: "iridescence_thinnest", type: "f32", initial: [100] },
    { name: "iridescence_thickest", type: "f32", initial: [400] },
    { name: "iridescence_thickness_map", type: { fields: MAP } },
    { name: "anisotropy", type: "f32" },
    { name: "anisotropy_rotation", type: "f32" },
    { name: "anisotropy_map", type: { fields: MAP } },
    { name: "baked", type: "bool" },
    { name: "lightmap", type: "u64" },
    { name: "lightmap_layers", type: "u32", initial: [1] },
    { name: "lightmap_scale", type: "f32", initial: [2] },
    { name: "styles", type: "u64" },
    { name: "light_offset", type: "f32" },
    { name: "light_table", type: "u64" },
    { name: "light_table_depth", type: "f32", initial: [64] },
    { name: "palette", type: "u64" },
    { name: "sky", type: { members: SKY } },
    { name: "scroll", type: "f32", width: 2 },
    { name: "warp", type: "f32", width: 2 },
    { name: "warp_waves", type: "f32", width: 2, initial: [8, 8] },
    { name: "reflected_uvs", type: "bool" },
    { name: "frame_count", type: "u32" },
    { name: "frames", type: { fields: TEXTURE_FRAME }, count: "frame_count" },
];

export const TOPOLOGY = ["triangles", "triangle_strip", "triangle_fan", "lines", "line_strip", "line_loop", "points"] as const;
export type Topology = (typeof TOPOLOGY)[number];

export interface Part {
    first: number;
    count: number;
    topology: Topology;
    material: bigint;
}
export const PART: Layout<Part> = [
    { name: "first", type: "u32" },
    { name: "count", type: "u32" },
    { name: "topology", type: { members: TOPOLOGY } },
    { name: "material", type: "u64" },
];

export interface MorphTarget {
    vertex_count: number;
    positions: Float32Array<ArrayBuffer> | null;
    normals: Float32Array<ArrayBuffer> | null;
    tangents: Float32Array<ArrayBuffer> | null;
}
export const MORPH_TARGET: Layout<MorphTarget> = [
    { name: "vertex_count", type: "u32" },
    { name: "positions", type: "f32", width: 3, count: "vertex_count" },
    { name: "normals", type: "f32", width: 3, count: "vertex_count" },
    { name: "tangents", type: "f32", width: 3, count: "vertex_count" },
];

export interface MeshData {
    vertex_count: number;
    positions: Float32Array<ArrayBuffer> | null;
    normals: Float32Array<ArrayBuffer> | null;
    tangents: Float32Array<ArrayBuffer> | null;
    uvs: Float32Array<ArrayBuffer> | null;
    second_uvs: Float32Array<ArrayBuffer> | null;
    colors: Float32Array<ArrayBuffer> | null;
    joints: Uint16Array<ArrayBuffer> | null;
    weights: Float32Array<ArrayBuffer> | null;
    more_joints: Uint16Array<ArrayBuffer> | null;
    more_weights: Float32Array<ArrayBuffer> | null;
    index_count: number;
    indices: Uint32Array<ArrayBuffer> | null;
    part_count: number;
    parts: Part[];
    morph_count: number;
    morphs: MorphTarget[];
}
export const MESH_DATA: Layout<MeshData> = [
    { name: "vertex_count", type: "u32" },
    { name: "positions", type: "f32", width: 3, count: "vertex_count" },
    { name: "normals", type: "f32", width: 3, count: "vertex_count" },
    { name: "tangents", type: "f32", width: 4, count: "vertex_count" },
    { name: "uvs", type: "f32", width: 2, count: "vertex_count" },
    { name: "second_uvs", type: "f32", width: 2, count: "vertex_count" },
    { name: "colors", type: "f32", width: 4, count: "vertex_count" },
    { name: "joints", type: "u16", width: 4, count: "vertex_count" },
    { name: "weights", type: "f32", width: 4, count: "vertex_count" },
    { name: "more_joints", type: "u16", width: 4, count: "vertex_count" },
    { name: "more_weights", type: "f32", width: 4, count: "vertex_count" },
    { name: "index_count", type: "u32" },
    { name: "indices", type: "u32", count: "index_count" },
    { name: "part_count", type: "u32" },
    { name: "parts", type: { fields: PART }, count: "part_count" },
    { name: "morph_count", type: "u32" },
    { name: "morphs", type: { fields: MORPH_TARGET }, count: "morph_count" },
];

export interface SkinData {
    joint_count: number;
    joints: BigUint64Array<ArrayBuffer> | null;
    inverse_binds: Float32Array<ArrayBuffer> | null;
}
export const SKIN_DATA: Layout<SkinData> = [
    { name: "joint_count", type: "u32" },
    { name: "joints", type: "u64", count: "joint_count" },
    { name: "inverse_binds", type: "f32", width: 16, count: "joint_count" },
];

export const FACING = ["fixed", "upright", "camera"] as const;
export type Facing = (typeof FACING)[number];

export const DEPTH_RULE = ["nearest", "in_front", "untested", "standing"] as const;
export type DepthRule = (typeof DEPTH_RULE)[number];

export interface Instance {
    mesh: bigint;
    material: bigint;
    position: [number, number, number];
    rotation: [number, number, number, number];
    scale: [number, number, number];
    parent: bigint;
    label: number;
    hidden: boolean;
    no_shadow: boolean;
    skin: bigint;
    morph_count: number;
    morph_weights: Float32Array<ArrayBuffer> | null;
    blend_mesh: bigint;
    blend: number;
    facing: Facing;
    part_per_view: boolean;
    depth_rule: DepthRule;
    floor: number;
    ceiling: number;
    swell: number;
    tint: [number, number, number, number];
    fixed_light: [number, number, number];
    fixed_sun: [number, number, number];
    fixed_toward: [number, number, number];
    style: number;
    splats: bigint;
    splat_cutoff: number;
    flame: bigint;
    sdf: bigint;
    sdf_bounds: [number, number, number];
    sdf_steps: number;
    sdf_parameters: [number, number, number, number];
    volume: bigint;
    height_field: bigint;
    tubes: bigint;
    glow: number;
}
export const INSTANCE: Layout<Instance> = [
    { name: "mesh", type: "u64" },
    { name: "material", type: "u64" },
    { name: "position", type: "f64", width: 3 },
    { name: "rotation", type: "f32", width: 4, initial: [0, 0, 0, 1] },
    { name: "scale", type: "f32", width: 3, initial: [1, 1, 1] },
    { name: "parent", type: "u64" },
    { name: "label", type: "u32" },
    { name: "hidden", type: "bool" },
    { name: "no_shadow", type: "bool" },
    { name: "skin", type: "u64" },
    { name: "morph_count", type: "u32" },
    { name: "morph_weights", type: "f32", count: "morph_count" },
    { name: "blend_mesh", type: "u64" },
    { name: "blend", type: "f32" },
    { name: "facing", type: { members: FACING } },
    { name: "part_per_view", type: "bool" },
    { name: "depth_rule", type: { members: DEPTH_RULE } },
    { name: "floor", type: "f32" },
    { name: "ceiling", type: "f32", initial: [1000] },
    { name: "swell", type: "f32" },
    { name: "tint", type: "f32", width: 4, initial: [1, 1, 1, 1] },
    { name: "fixed_light", type: "f32", width: 3, initial: [1, 1, 1] },
    { name: "fixed_sun", type: "f32", width: 3 },
    { name: "fixed_toward", type: "f32", width: 3, initial: [0, 1, 0] },
    { name: "style", type: "u32" },
    { name: "splats", type: "u64" },
    { name: "splat_cutoff", type: "f32" },
    { name: "flame", type: "u64" },
    { name: "sdf", type: "u64" },
    { name: "sdf_bounds", type: "f32", width: 3, initial: [1, 1, 1] },
    { name: "sdf_steps", type: "u32", initial: [96] },
    { name: "sdf_parameters", type: "f32", width: 4 },
    { name: "volume", type: "u64" },
    { name: "height_field", type: "u64" },
    { name: "tubes", type: "u64" },
    { name: "glow", type: "f32" },
];

export interface Transform {
    position: [number, number, number];
    rotation: [number, number, number, number];
    scale: [number, number, number];
}
export const TRANSFORM: Layout<Transform> = [
    { name: "position", type: "f64", width: 3 },
    { name: "rotation", type: "f32", width: 4, initial: [0, 0, 0, 1] },
    { name: "scale", type: "f32", width: 3, initial: [1, 1, 1] },
];

export interface Moves {
    count: number;
    keys: BigUint64Array<ArrayBuffer> | null;
    positions: Float64Array<ArrayBuffer> | null;
    rotations: Float32Array<ArrayBuffer> | null;
    scales: Float32Array<ArrayBuffer> | null;
}
export const MOVES: Layout<Moves> = [
    { name: "count", type: "u32" },
    { name: "keys", type: "u64", count: "count" },
    { name: "positions", type: "f64", width: 3, count: "count" },
    { name: "rotations", type: "f32", width: 4, count: "count" },
    { name: "scales", type: "f32", width: 3, count: "count" },
];

export const LIGHT_KIND = ["sun", "point", "spot"] as const;
export type LightKind = (typeof LIGHT_KIND)[number];

export interface Light {
    kind: LightKind;
    color: [number, number, number];
    intensity: number;
    position: [number, number, number];
    direction: [number, number, number];
    range: number;
    inner_angle: number;
    outer_angle: number;
    parent: bigint;
    no_shadow: boolean;
    radius: number;
}
export const LIGHT: Layout<Light> = [
    { name: "kind", type: { members: LIGHT_KIND } },
    { name: "color", type: "f32", width: 3, initial: [1, 1, 1] },
    { name: "intensity", type: "f32", initial: [1] },
    { name: "position", type: "f64", width: 3 },
    { name: "direction", type: "f32", width: 3, initial: [0, 0, -1] },
    { name: "range", type: "f32" },
    { name: "inner_angle", type: "f32" },
    { name: "outer_angle", type: "f32", initial: [0.785398163] },
    { name: "parent", type: "u64" },
    { name: "no_shadow", type: "bool" },
    { name: "radius", type: "f32", initial: [0.02] },
];

export const PROJECTION = ["perspective", "orthographic", "pinhole"] as const;
export type Projection = (typeof PROJECTION)[number];

export interface Camera {
    position: [number, number, number];
    rotation: [number, number, number, number];
    projection: Projection;
    fov: number;
    height: number;
    intrinsics: [number, number, number, number];
    near: number;
    parent: bigint;
    viewport: [number, number, number, number];
    pixel_aspect: number;
    blocks: [number, number];
}
export const CAMERA: Layout<Camera> = [
    { name: "position", type: "f64", width: 3 },
    { name: "rotation", type: "f32", width: 4, initial: [0, 0, 0, 1] },
    { name: "projection", type: { members: PROJECTION } },
    { name: "fov", type: "f32", initial: [0.785398163] },
    { name: "height", type: "f32", initial: [2] },
    { name: "intrinsics", type: "f32", width: 4 },
    { name: "near", type: "f32" },
    { name: "parent", type: "u64" },
    { name: "viewport", type: "f32", width: 4, initial: [0, 0, 1, 1] },
    { name: "pixel_aspect", type: "f32", initial: [1] },
    { name: "blocks", type: "u32", width: 2 },
];

export const SURROUNDINGS = ["none", "studio", "sky", "texture", "gradient"] as const;
export type Surroundings = (typeof SURROUNDINGS)[number];

export const BACKDROP = ["color", "transparent", "surroundings", "sky"] as const;
export type Backdrop = (typeof BACKDROP)[number];

export interface Environment {
    surroundings: Surroundings;
    texture: bigint;
    intensity: number;
    rotation: number;
    zenith_color: [number, number, number];
    horizon_color: [number, number, number];
    ground_color: [number, number, number];
    ambient: [number, number, number];
    backdrop: Backdrop;
    background_color: [number, number, number];
    fog_density: number;
    fog_color: [number, number, number];
}
export const ENVIRONMENT: Layout<Environment> = [
    { name: "surroundings", type: { members: SURROUNDINGS } },
    { name: "texture", type: "u64" },
    { name: "intensity", type: "f32", initial: [1] },
    { name: "rotation", type: "f32" },
    { name: "zenith_color", type: "f32", width: 3, initial: [0.2, 0.4, 0.9] },
    { name: "horizon_color", type: "f32", width: 3, initial: [0.8, 0.85, 0.9] },
    { name: "ground_color", type: "f32", width: 3, initial: [0.2, 0.18, 0.16] },
    { name: "ambient", type: "f32", width: 3 },
    { name: "backdrop", type: { members: BACKDROP } },
    { name: "background_color", type: "f32", width: 3, initial: [0.13, 0.13, 0.14] },
    { name: "fog_density", type: "f32" },
    { name: "fog_color", type: "f32", width: 3, initial: [0.8, 0.85, 0.9] },
];

export const TONE_MAP = ["neutral", "aces", "agx", "clamp"] as const;
export type ToneMap = (typeof TONE_MAP)[number];

export const DEBUG_VIEW = ["none", "albedo", "normals", "depth", "ids", "clusters", "overdraw", "cascades", "light_count", "sdf_objects", "sdf_steps", "raw_signal", "history_age", "history_weight", "rejection", "reservoir_weight", "reservoir_count"] as const;
export type DebugView = (typeof DEBUG_VIEW)[number];

export interface Effects {
    shadows: boolean;
    aa: boolean;
    ao: boolean;
    bloom: boolean;
    tone_map: ToneMap;
    exposure: number;
    bloom_strength: number;
    shadow_size: number;
    shadow_cascades: number;
    anisotropy: number;
    gamma: number;
    contrast: number;
    brightness: number;
    debug: DebugView;
    path_trace: boolean;
    rt_shadows: boolean;
    rt_ao: boolean;
    rt_reflections: boolean;
    gi: boolean;
    upscale: boolean;
    render_scale: number;
    frame_generation: boolean;
}
export const EFFECTS: Layout<Effects> = [
    { name: "shadows", type: "bool" },
    { name: "aa", type: "bool" },
    { name: "ao", type: "bool" },
    { name: "bloom", type: "bool" },
    { name: "tone_map", type: { members: TONE_MAP } },
    { name: "exposure", type: "f32" },
    { name: "bloom_strength", type: "f32", initial: [0.04] },
    { name: "shadow_size", type: "u32", initial: [2048] },
    { name: "shadow_cascades", type: "u32" },
    { name: "anisotropy", type: "u32", initial: [8] },
    { name: "gamma", type: "f32", initial: [1] },
    { name: "contrast", type: "f32", initial: [1] },
    { name: "brightness", type: "f32" },
    { name: "debug", type: { members: DEBUG_VIEW } },
    { name: "path_trace", type: "bool" },
    { name: "rt_shadows", type: "bool" },
    { name: "rt_ao", type: "bool" },
    { name: "rt_reflections", type: "bool" },
    { name: "gi", type: "bool" },
    { name: "upscale", type: "bool" },
    { name: "render_scale", type: "f32", initial: [0.5] },
    { name: "frame_generation", type: "bool" },
];

export const CURVE = ["linear", "step", "cubic"] as const;
export type Curve = (typeof CURVE)[number];

export interface Channel {
    target: bigint;
    field: string;
    curve: Curve;
    time_count: number;
    times: Float32Array<ArrayBuffer> | null;
    value_count: number;
    values: Float32Array<ArrayBuffer> | null;
    camera_parent: bigint;
}
export const CHANNEL: Layout<Channel> = [
    { name: "target", type: "u64" },
    { name: "field", type: "string" },
    { name: "curve", type: { members: CURVE } },
    { name: "time_count", type: "u32" },
    { name: "times", type: "f32", count: "time_count" },
    { name: "value_count", type: "u32" },
    { name: "values", type: "f32", count: "value_count" },
    { name: "camera_parent", type: "u64" },
];

export interface ClipData {
    name: string;
    root: bigint;
    channel_count: number;
    channels: Channel[];
}
export const CLIP_DATA: Layout<ClipData> = [
    { name: "name", type: "string" },
    { name: "root", type: "u64" },
    { name: "channel_count", type: "u32" },
    { name: "channels", type: { fields: CHANNEL }, count: "channel_count" },
];

export interface Playback {
    clip: bigint;
    name: string;
    root: bigint;
    time: number;
    speed: number;
    start: number;
    loop: boolean;
    weight: number;
    fade_from: number;
    fade_time: number;
}
export const PLAYBACK: Layout<Playback> = [
    { name: "clip", type: "u64" },
    { name: "name", type: "string" },
    { name: "root", type: "u64" },
    { name: "time", type: "f64" },
    { name: "speed", type: "f64", initial: [1] },
    { name: "start", type: "f64" },
    { name: "loop", type: "bool" },
    { name: "weight", type: "f32", initial: [1] },
    { name: "fade_from", type: "f32" },
    { name: "fade_time", type: "f32" },
];

export interface TextureUpdate {
    x: number;
    y: number;
    width: number;
    height: number;
    byte_count: number;
    bytes: Uint8Array<ArrayBuffer> | null;
}
export const TEXTURE_UPDATE: Layout<TextureUpdate> = [
    { name: "x", type: "u32" },
    { name: "y", type: "u32" },
    { name: "width", type: "u32" },
    { name: "height", type: "u32" },
    { name: "byte_count", type: "u32" },
    { name: "bytes", type: "u8", count: "byte_count" },
];

export interface FontData {
    byte_count: number;
    bytes: Uint8Array<ArrayBuffer> | null;
    name: string;
}
export const FONT_DATA: Layout<FontData> = [
    { name: "byte_count", type: "u32" },
    { name: "bytes", type: "u8", count: "byte_count" },
    { name: "name", type: "string" },
];

export const SAMPLING = ["bilinear", "nearest"] as const;
export type Sampling = (typeof SAMPLING)[number];

export const SPRITE_BLEND = ["over", "add", "subtract"] as const;
export type SpriteBlend = (typeof SPRITE_BLEND)[number];

export interface Sprite {
    texture: bigint;
    source: [number, number, number, number];
    position: [number, number];
    origin: [number, number];
    rotation: number;
    scale: [number, number];
    mirror_x: boolean;
    mirror_y: boolean;
    tint: [number, number, number, number];
    sampling: Sampling;
    blend: SpriteBlend;
}
export const SPRITE: Layout<Sprite> = [
    { name: "texture", type: "u64" },
    { name: "source", type: "u16", width: 4 },
    { name: "position", type: "f32", width: 2 },
    { name: "origin", type: "f32", width: 2 },
    { name: "rotation", type: "f32" },
    { name: "scale", type: "f32", width: 2, initial: [1, 1] },
    { name: "mirror_x", type: "bool" },
    { name: "mirror_y", type: "bool" },
    { name: "tint", type: "f32", width: 4, initial: [1, 1, 1, 1] },
    { name: "sampling", type: { members: SAMPLING } },
    { name: "blend", type: { members: SPRITE_BLEND } },
];

export interface SpriteArrays {
    shared: Sprite;
    count: number;
    positions: Float32Array<ArrayBuffer> | null;
    sources: Uint16Array<ArrayBuffer> | null;
    origins: Float32Array<ArrayBuffer> | null;
    rotations: Float32Array<ArrayBuffer> | null;
    scales: Float32Array<ArrayBuffer> | null;
    tints: Uint8Array<ArrayBuffer> | null;
    mirrors: Uint8Array<ArrayBuffer> | null;
}
export const SPRITE_ARRAYS: Layout<SpriteArrays> = [
    { name: "shared", type: { fields: SPRITE } },
    { name: "count", type: "u32" },
    { name: "positions", type: "f32", width: 2, count: "count" },
    { name: "sources", type: "u16", width: 4, count: "count" },
    { name: "origins", type: "f32", width: 2, count: "count" },
    { name: "rotations", type: "f32", count: "count" },
    { name: "scales", type: "f32", width: 2, count: "count" },
    { name: "tints", type: "u8", width: 4, count: "count" },
    { name: "mirrors", type: "u8", count: "count" },
];

export interface ColumnTable {
    source: bigint;
    count: number;
    columns: Float32Array<ArrayBuffer> | null;
}
export const COLUMN_TABLE: Layout<ColumnTable> = [
    { name: "source", type: "u64" },
    { name: "count", type: "u32" },
    { name: "columns", type: "f32", width: 3, count: "count" },
];

export interface CellGrid {
    columns: number;
    cell_size: [number, number];
    font: bigint;
    count: number;
    characters: Uint32Array<ArrayBuffer> | null;
    foregrounds: Uint8Array<ArrayBuffer> | null;
    backgrounds: Uint8Array<ArrayBuffer> | null;
}
export const CELL_GRID: Layout<CellGrid> = [
    { name: "columns", type: "u32" },
    { name: "cell_size", type: "u32", width: 2, initial: [8, 16] },
    { name: "font", type: "u64" },
    { name: "count", type: "u32" },
    { name: "characters", type: "u32", count: "count" },
    { name: "foregrounds", type: "u8", width: 4, count: "count" },
    { name: "backgrounds", type: "u8", width: 4, count: "count" },
];

export const ALIGN = ["left", "center", "right"] as const;
export type Align = (typeof ALIGN)[number];

export const VERTICAL_ALIGN = ["top", "middle", "bottom", "baseline"] as const;
export type VerticalAlign = (typeof VERTICAL_ALIGN)[number];

export interface Text {
    string: string;
    position: [number, number];
    anchor: [number, number];
    size: number;
    color: [number, number, number, number];
    font: bigint;
    monospace: boolean;
    align: Align;
    vertical_align: VerticalAlign;
    wrap_width: number;
    line_spacing: number;
    background: [number, number, number, number];
    padding: number;
    pinned: boolean;
    pin_position: [number, number, number];
    pin_parent: bigint;
}
export const TEXT: Layout<Text> = [
    { name: "string", type: "string" },
    { name: "position", type: "f32", width: 2 },
    { name: "anchor", type: "f32", width: 2 },
    { name: "size", type: "f32", initial: [16] },
    { name: "color", type: "f32", width: 4, initial: [1, 1, 1, 1] },
    { name: "font", type: "u64" },
    { name: "monospace", type: "bool" },
    { name: "align", type: { members: ALIGN } },
    { name: "vertical_align", type: { members: VERTICAL_ALIGN } },
    { name: "wrap_width", type: "f32" },
    { name: "line_spacing", type: "f32", initial: [1] },
    { name: "background", type: "f32", width: 4 },
    { name: "padding", type: "f32" },
    { name: "pinned", type: "bool" },
    { name: "pin_position", type: "f64", width: 3 },
    { name: "pin_parent", type: "u64" },
];

export interface Layer {
    canvas: bigint;
    under: boolean;
    port: [number, number, number, number];
    view: [number, number, number, number];
    clear: boolean;
    clear_color: [number, number, number, number];
    columns: ColumnTable;
    sprite_count: number;
    sprites: Sprite[];
    packed: SpriteArrays;
    grid: CellGrid;
    text_count: number;
    texts: Text[];
    overlay: bigint;
    premultiplied: boolean;
    tint: [number, number, number, number];
}
export const LAYER: Layout<Layer> = [
    { name: "canvas", type: "u64" },
    { name: "under", type: "bool" },
    { name: "port", type: "i32", width: 4 },
    { name: "view", type: "f32", width: 4 },
    { name: "clear", type: "bool" },
    { name: "clear_color", type: "f32", width: 4 },
    { name: "columns", type: { fields: COLUMN_TABLE } },
    { name: "sprite_count", type: "u32" },
    { name: "sprites", type: { fields: SPRITE }, count: "sprite_count" },
    { name: "packed", type: { fields: SPRITE_ARRAYS } },
    { name: "grid", type: { fields: CELL_GRID } },
    { name: "text_count", type: "u32" },
    { name: "texts", type: { fields: TEXT }, count: "text_count" },
    { name: "overlay", type: "u64" },
    { name: "premultiplied", type: "bool" },
    { name: "tint", type: "f32", width: 4 },
];

export interface LayerList {
    count: number;
    layers: Layer[];
    order: number;
}
export const LAYER_LIST: Layout<LayerList> = [
    { name: "count", type: "u32" },
    { name: "layers", type: { fields: LAYER }, count: "count" },
    { name: "order", type: "i32" },
];

export interface SplatData {
    count: number;
    positions: Float32Array<ArrayBuffer> | null;
    scales: Float32Array<ArrayBuffer> | null;
    rotations: Float32Array<ArrayBuffer> | null;
    colors: Float32Array<ArrayBuffer> | null;
    harmonic_count: number;
    harmonics: Float32Array<ArrayBuffer> | null;
    linear: boolean;
}
export const SPLAT_DATA: Layout<SplatData> = [
    { name: "count", type: "u32" },
    { name: "positions", type: "f32", width: 3, count: "count" },
    { name: "scales", type: "f32", width: 3, count: "count" },
    { name: "rotations", type: "f32", width: 4, count: "count" },
    { name: "colors", type: "f32", width: 4, count: "count" },
    { name: "harmonic_count", type: "u32" },
    { name: "harmonics", type: "f32", count: "harmonic_count" },
    { name: "linear", type: "bool" },
];

export const VARIATION_KIND = ["linear", "sinusoidal", "spherical", "swirl", "horseshoe", "polar", "handkerchief", "heart", "disc", "spiral", "hyperbolic", "diamond", "ex", "julia", "bent", "waves", "fisheye", "popcorn", "exponential", "power", "cosine", "rings", "fan", "blob", "pdj", "fan2", "rings2", "eyefish", "bubble", "cylinder", "perspective", "noise", "julian", "juliascope", "blur", "gaussian_blur", "radial_blur", "pie", "ngon", "curl", "rectangles", "arch", "tangent", "square", "rays", "blade", "secant2", "twintrian", "cross", "disc2", "super_shape", "flower", "conic", "parabola", "bent2", "bipolar", "boarders", "butterfly", "cell", "cpow", "curve", "edisc", "elliptic", "escher", "foci", "lazysusan", "loonie", "pre_blur", "modulus", "oscilloscope", "polar2", "popcorn2", "scry", "separation", "split", "splits", "stripes", "wedge", "wedge_julia", "wedge_sph", "whorl", "waves2", "exp", "log", "sin", "cos", "tan", "sec", "csc", "cot", "sinh", "cosh", "tanh", "sech", "csch", "coth", "auger", "flux", "mobius"] as const;
export type VariationKind = (typeof VARIATION_KIND)[number];

export interface Variation {
    kind: VariationKind;
    weight: number;
    parameters: number[];
}
export const VARIATION: Layout<Variation> = [
    { name: "kind", type: { members: VARIATION_KIND } },
    { name: "weight", type: "f32", initial: [1] },
    { name: "parameters", type: "f32", width: 8 },
];

export interface FlameFunction {
    weight: number;
    affine: number[];
    variation_count: number;
    variations: Variation[];
    post: number[];
    color: number;
    color_speed: number;
    visibility: number;
    next_count: number;
    next_weights: Float32Array<ArrayBuffer> | null;
}
export const FLAME_FUNCTION: Layout<FlameFunction> = [
    { name: "weight", type: "f32", initial: [1] },
    { name: "affine", type: "f32", width: 6, initial: [1, 0, 0, 1, 0, 0] },
    { name: "variation_count", type: "u32" },
    { name: "variations", type: { fields: VARIATION }, count: "variation_count" },
    { name: "post", type: "f32", width: 6, initial: [1, 0, 0, 1, 0, 0] },
    { name: "color", type: "f32" },
    { name: "color_speed", type: "f32", initial: [0.5] },
    { name: "visibility", type: "f32", initial: [1] },
    { name: "next_count", type: "u32" },
    { name: "next_weights", type: "f32", count: "next_count" },
];

export interface FlameData {
    function_count: number;
    functions: FlameFunction[];
    has_final: boolean;
    final_function: FlameFunction;
    color_count: number;
    palette: Uint8Array<ArrayBuffer> | null;
    smooth_palette: boolean;
    center: [number, number];
    rotation: number;
    size: [number, number];
    unbounded: boolean;
    quality: number;
    supersample: number;
    filter: number;
    blur_radius: number;
    blur_minimum: number;
    blur_curve: number;
    brightness: number;
    gamma: number;
    gamma_threshold: number;
    vibrancy: number;
    highlight_power: number;
}
export const FLAME_DATA: Layout<FlameData> = [
    { name: "function_count", type: "u32" },
    { name: "functions", type: { fields: FLAME_FUNCTION }, count: "function_count" },
    { name: "has_final", type: "bool" },
    { name: "final_function", type: { fields: FLAME_FUNCTION } },
    { name: "color_count", type: "u32" },
    { name: "palette", type: "u8", width: 3, count: "color_count" },
    { name: "smooth_palette", type: "bool" },
    { name: "center", type: "f32", width: 2 },
    { name: "rotation", type: "f32" },
    { name: "size", type: "f32", width: 2, initial: [2, 2] },
    { name: "unbounded", type: "bool" },
    { name: "quality", type: "f32", initial: [100] },
    { name: "supersample", type: "u32", initial: [1] },
    { name: "filter", type: "f32", initial: [0.5] },
    { name: "blur_radius", type: "f32" },
    { name: "blur_minimum", type: "f32" },
    { name: "blur_curve", type: "f32", initial: [0.4] },
    { name: "brightness", type: "f32", initial: [4] },
    { name: "gamma", type: "f32", initial: [4] },
    { name: "gamma_threshold", type: "f32", initial: [0.01] },
    { name: "vibrancy", type: "f32", initial: [1] },
    { name: "highlight_power", type: "f32", initial: [-1] },
];

export const SHADER_KIND = ["image", "compute", "proxy", "sdf"] as const;
export type ShaderKind = (typeof SHADER_KIND)[number];

export const SHADER_LANGUAGE = ["glsl", "hlsl_names", "hlsl"] as const;
export type ShaderLanguage = (typeof SHADER_LANGUAGE)[number];

export interface ShaderData {
    kind: ShaderKind;
    source: string;
    name: string;
    language: ShaderLanguage;
}
export const SHADER_DATA: Layout<ShaderData> = [
    { name: "kind", type: { members: SHADER_KIND } },
    { name: "source", type: "string" },
    { name: "name", type: "string" },
    { name: "language", type: { members: SHADER_LANGUAGE } },
];

export const DATA_FORMAT = ["automatic", "rgba16f", "rgba8", "rgba32f", "r32f", "r32u"] as const;
export type DataFormat = (typeof DATA_FORMAT)[number];

export interface BufferData {
    format: DataFormat;
    size: [number, number, number];
    byte_count: number;
    bytes: Uint8Array<ArrayBuffer> | null;
}
export const BUFFER_DATA: Layout<BufferData> = [
    { name: "format", type: { members: DATA_FORMAT } },
    { name: "size", type: "u32", width: 3 },
    { name: "byte_count", type: "u32" },
    { name: "bytes", type: "u8", count: "byte_count" },
];

export interface BufferUpdate {
    offset: number;
    byte_count: number;
    bytes: Uint8Array<ArrayBuffer> | null;
}
export const BUFFER_UPDATE: Layout<BufferUpdate> = [
    { name: "offset", type: "u32" },
    { name: "byte_count", type: "u32" },
    { name: "bytes", type: "u8", count: "byte_count" },
];

export interface PlanTarget {
    name: string;
    format: DataFormat;
    size: [number, number, number];
    scale: number;
    texture: bigint;
}
export const PLAN_TARGET: Layout<PlanTarget> = [
    { name: "name", type: "string" },
    { name: "format", type: { members: DATA_FORMAT } },
    { name: "size", type: "u32", width: 3 },
    { name: "scale", type: "f32", initial: [1] },
    { name: "texture", type: "u64" },
];

export const PLAN_WRAP = ["clamp", "repeat", "mirror"] as const;
export type PlanWrap = (typeof PLAN_WRAP)[number];

export interface PlanChannel {
    name: string;
    texture: bigint;
    buffer: bigint;
    previous: boolean;
    writes: boolean;
    nearest: boolean;
    wrap: PlanWrap;
    mipmap: boolean;
    cube: boolean;
}
export const PLAN_CHANNEL: Layout<PlanChannel> = [
    { name: "name", type: "string" },
    { name: "texture", type: "u64" },
    { name: "buffer", type: "u64" },
    { name: "previous", type: "bool" },
    { name: "writes", type: "bool" },
    { name: "nearest", type: "bool" },
    { name: "wrap", type: { members: PLAN_WRAP } },
    { name: "mipmap", type: "bool" },
    { name: "cube", type: "bool" },
];

export const PASS_POINT = ["after_tone_map", "after_lighting", "before_scene"] as const;
export type PassPoint = (typeof PASS_POINT)[number];

export const PASS_BLEND = ["replace", "opaque", "over", "add"] as const;
export type PassBlend = (typeof PASS_BLEND)[number];

export interface PlanPass {
    name: string;
    shader: bigint;
    point: PassPoint;
    output: string;
    blend: PassBlend;
    channel_count: number;
    channels: PlanChannel[];
    parameter_count: number;
    parameters: Float32Array<ArrayBuffer> | null;
    threads: [number, number, number];
    mesh: bigint;
    low: [number, number, number];
    high: [number, number, number];
    camera: Camera;
}
export const PLAN_PASS: Layout<PlanPass> = [
    { name: "name", type: "string" },
    { name: "shader", type: "u64" },
    { name: "point", type: { members: PASS_POINT } },
    { name: "output", type: "string" },
    { name: "blend", type: { members: PASS_BLEND } },
    { name: "channel_count", type: "u32" },
    { name: "channels", type: { fields: PLAN_CHANNEL }, count: "channel_count" },
    { name: "parameter_count", type: "u32" },
    { name: "parameters", type: "f32", count: "parameter_count" },
    { name: "threads", type: "u32", width: 3 },
    { name: "mesh", type: "u64" },
    { name: "low", type: "f32", width: 3 },
    { name: "high", type: "f32", width: 3 },
    { name: "camera", type: { fields: CAMERA } },
];

export interface RenderPlan {
    target_count: number;
    targets: PlanTarget[];
    pass_count: number;
    passes: PlanPass[];
    show: string;
    parent: bigint;
}
export const RENDER_PLAN: Layout<RenderPlan> = [
    { name: "target_count", type: "u32" },
    { name: "targets", type: { fields: PLAN_TARGET }, count: "target_count" },
    { name: "pass_count", type: "u32" },
    { name: "passes", type: { fields: PLAN_PASS }, count: "pass_count" },
    { name: "show", type: "string" },
    { name: "parent", type: "u64" },
];

export interface Cursor {
    position: [number, number];
    pressed_at: [number, number];
    down: boolean;
}
export const CURSOR: Layout<Cursor> = [
    { name: "position", type: "f32", width: 2 },
    { name: "pressed_at", type: "f32", width: 2 },
    { name: "down", type: "bool" },
];

export interface Ramp {
    count: number;
    colors: Float32Array<ArrayBuffer> | null;
}
export const RAMP: Layout<Ramp> = [
    { name: "count", type: "u32" },
    { name: "colors", type: "f32", width: 3, count: "count" },
];

export interface VolumeData {
    resolution: [number, number, number];
    count: number;
    densities: Float32Array<ArrayBuffer> | null;
    size: [number, number, number];
    extinction: number;
    albedo: [number, number, number];
    emission: number;
    ramp: Ramp;
}
export const VOLUME_DATA: Layout<VolumeData> = [
    { name: "resolution", type: "u32", width: 3 },
    { name: "count", type: "u32" },
    { name: "densities", type: "f32", count: "count" },
    { name: "size", type: "f32", width: 3, initial: [2, 2, 2] },
    { name: "extinction", type: "f32", initial: [1] },
    { name: "albedo", type: "f32", width: 3, initial: [1, 1, 1] },
    { name: "emission", type: "f32" },
    { name: "ramp", type: { fields: RAMP } },
];

export interface Brush {
    position: [number, number];
    radius: number;
    cross_radius: number;
    rotation: number;
    amplitude: number;
    falloff: number;
    waves: number;
    frequency: number;
}
export const BRUSH: Layout<Brush> = [
    { name: "position", type: "f32", width: 2 },
    { name: "radius", type: "f32", initial: [1] },
    { name: "cross_radius", type: "f32" },
    { name: "rotation", type: "f32" },
    { name: "amplitude", type: "f32", initial: [1] },
    { name: "falloff", type: "f32", initial: [2] },
    { name: "waves", type: "f32" },
    { name: "frequency", type: "f32" },
];

export interface HeightData {
    size: [number, number];
    radius: number;
    brush_count: number;
    brushes: Brush[];
    image: bigint;
    image_height: number;
    ramp: Ramp;
    ramp_range: [number, number];
}
export const HEIGHT_DATA: Layout<HeightData> = [
    { name: "size", type: "f32", width: 2, initial: [2, 2] },
    { name: "radius", type: "f32" },
    { name: "brush_count", type: "u32" },
    { name: "brushes", type: { fields: BRUSH }, count: "brush_count" },
    { name: "image", type: "u64" },
    { name: "image_height", type: "f32", initial: [1] },
    { name: "ramp", type: { fields: RAMP } },
    { name: "ramp_range", type: "f32", width: 2, initial: [0, 1] },
];

export interface TubeField {
    column_count: number;
    row_count: number;
    size: [number, number, number];
    range: [number, number];
    normalize: boolean;
    power: number;
    radius: number;
    ramp: Ramp;
    budget: number;
}
export const TUBE_FIELD: Layout<TubeField> = [
    { name: "column_count", type: "u32", initial: [64] },
    { name: "row_count", type: "u32", initial: [64] },
    { name: "size", type: "f32", width: 3, initial: [2, 1, 2] },
    { name: "range", type: "f32", width: 2, initial: [0, 1] },
    { name: "normalize", type: "bool" },
    { name: "power", type: "f32", initial: [1] },
    { name: "radius", type: "f32", initial: [0.01] },
    { name: "ramp", type: { fields: RAMP } },
    { name: "budget", type: "u32", initial: [65536] },
];

export interface TubeColumn {
    number: bigint;
    count: number;
    values: Float32Array<ArrayBuffer> | null;
}
export const TUBE_COLUMN: Layout<TubeColumn> = [
    { name: "number", type: "u64" },
    { name: "count", type: "u32" },
    { name: "values", type: "f32", count: "count" },
];

export interface TickData {
    time: number;
}
export const TICK_DATA: Layout<TickData> = [
    { name: "time", type: "f64" },
];

export type Operation =
    | { op: "set_texture"; id: bigint; data: TextureData }
    | { op: "set_material"; id: bigint; data: MaterialData }
    | { op: "set_mesh"; id: bigint; data: MeshData }
    | { op: "set_skin"; id: bigint; data: SkinData }
    | { op: "set_clip"; id: bigint; data: ClipData }
    | { op: "release"; id: bigint; data: object }
    | { op: "set_instance"; id: bigint; data: Instance }
    | { op: "set_light"; id: bigint; data: Light }
    | { op: "play"; id: bigint; data: Playback }
    | { op: "remove"; id: bigint; data: object }
    | { op: "move"; id: bigint; data: Transform }
    | { op: "move_many"; id: bigint; data: Moves }
    | { op: "set_camera"; id: bigint; data: Camera }
    | { op: "set_environment"; id: bigint; data: Environment }
    | { op: "set_effects"; id: bigint; data: Effects }
    | { op: "tick"; id: bigint; data: TickData }
    | { op: "clear"; id: bigint; data: object }
    | { op: "update_texture"; id: bigint; data: TextureUpdate }
    | { op: "set_font"; id: bigint; data: FontData }
    | { op: "set_layers"; id: bigint; data: LayerList }
    | { op: "snap"; id: bigint; data: object }
    | { op: "snap_camera"; id: bigint; data: object }
    | { op: "set_styles"; id: bigint; data: StylesData }
    | { op: "set_shader"; id: bigint; data: ShaderData }
    | { op: "set_buffer"; id: bigint; data: BufferData }
    | { op: "update_buffer"; id: bigint; data: BufferUpdate }
    | { op: "set_plan"; id: bigint; data: RenderPlan }
    | { op: "set_cursor"; id: bigint; data: Cursor }
    | { op: "set_splats"; id: bigint; data: SplatData }
    | { op: "set_flame"; id: bigint; data: FlameData }
    | { op: "set_height_field"; id: bigint; data: HeightData }
    | { op: "set_tubes"; id: bigint; data: TubeField }
    | { op: "update_tubes"; id: bigint; data: TubeColumn }
    | { op: "set_volume"; id: bigint; data: VolumeData };

export const OPERATIONS: Record<number, OperationLayout> = {
    1: { op: "set_texture", hasId: true, fields: TEXTURE_DATA },
    2: { op: "set_material", hasId: true, fields: MATERIAL_DATA },
    3: { op: "set_mesh", hasId: true, fields: MESH_DATA },
    4: { op: "set_skin", hasId: true, fields: SKIN_DATA },
    5: { op: "set_clip", hasId: true, fields: CLIP_DATA },
    6: { op: "release", hasId: true, fields: [] },
    7: { op: "set_instance", hasId: true, fields: INSTANCE },
    8: { op: "set_light", hasId: true, fields: LIGHT },
    9: { op: "play", hasId: true, fields: PLAYBACK },
    10: { op: "remove", hasId: true, fields: [] },
    11: { op: "move", hasId: true, fields: TRANSFORM },
    12: { op: "move_many", hasId: false, fields: MOVES },
    13: { op: "set_camera", hasId: false, fields: CAMERA },
    14: { op: "set_environment", hasId: false, fields: ENVIRONMENT },
    15: { op: "set_effects", hasId: false, fields: EFFECTS },
    16: { op: "tick", hasId: false, fields: TICK_DATA },
    17: { op: "clear", hasId: false, fields: [] },
    20: { op: "update_texture", hasId: true, fields: TEXTURE_UPDATE },
    21: { op: "set_font", hasId: true, fields: FONT_DATA },
    22: { op: "set_layers", hasId: true, fields: LAYER_LIST },
    30: { op: "snap", hasId: true, fields: [] },
    31: { op: "snap_camera", hasId: false, fields: [] },
    40: { op: "set_styles", hasId: true, fields: STYLES_DATA },
    50: { op: "set_shader", hasId: true, fields: SHADER_DATA },
    51: { op: "set_buffer", hasId: true, fields: BUFFER_DATA },
    52: { op: "update_buffer", hasId: true, fields: BUFFER_UPDATE },
    53: { op: "set_plan", hasId: true, fields: RENDER_PLAN },
    54: { op: "set_cursor", hasId: false, fields: CURSOR },
    60: { op: "set_splats", hasId: true, fields: SPLAT_DATA },
    61: { op: "set_flame", hasId: true, fields: FLAME_DATA },
    65: { op: "set_height_field", hasId: true, fields: HEIGHT_DATA },
    66: { op: "set_tubes", hasId: true, fields: TUBE_FIELD },
    67: { op: "update_tubes", hasId: true, fields: TUBE_COLUMN },
    68: { op: "set_volume", hasId: true, fields: VOLUME_DATA },
};

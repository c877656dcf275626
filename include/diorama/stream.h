// Generated from src/stream/stream.schema by `./dev generate`. Do not edit.
//
// The changes that a batch can hold. Every call copies what it is given. A field that is all zeros
// takes its default, so a descriptor names only what it cares about, and NULL is all defaults;
// write DIO_ZERO for a true zero. An array may be NULL unless it is needed, and a NULL string is an
// empty one. docs/stream.md has the ranges.
#pragma once

#include "diorama/batch.h"

// Handles name resources. Zero names none.
typedef struct dio_mesh {
    uint64_t id;
} dio_mesh;

typedef struct dio_texture {
    uint64_t id;
} dio_texture;

typedef struct dio_material {
    uint64_t id;
} dio_material;

typedef struct dio_skin {
    uint64_t id;
} dio_skin;

typedef struct dio_clip {
    uint64_t id;
} dio_clip;

typedef struct dio_styles {
    uint64_t id;
} dio_styles;

typedef struct dio_font {
    uint64_t id;
} dio_font;

typedef struct dio_height_field {
    uint64_t id;
} dio_height_field;

typedef struct dio_tubes {
    uint64_t id;
} dio_tubes;

typedef struct dio_splats {
    uint64_t id;
} dio_splats;

typedef struct dio_flame {
    uint64_t id;
} dio_flame;

typedef struct dio_volume {
    uint64_t id;
} dio_volume;

typedef struct dio_shader {
    uint64_t id;
} dio_shader;

typedef struct dio_buffer {
    uint64_t id;
} dio_buffer;

// How a texture's bytes are laid out. Rows run from the top, with no padding.
typedef enum dio_texture_format {
    // Four bytes a texel, with straight alpha. Colour maps read them as sRGB.
    DIO_TEXTURE_FORMAT_RGBA8,
    // A whole PNG, JPEG, WebP, TGA, BMP, Radiance HDR or OpenEXR file, which gives the size.
    DIO_TEXTURE_FORMAT_FILE,
    DIO_TEXTURE_FORMAT_RGBA32F, // Four floats a texel, in linear light.
    // No bytes: it is transparent until layers draw into it, or it is updated as rgba8.
    DIO_TEXTURE_FORMAT_CANVAS,
} dio_texture_format;

// An image.
typedef struct dio_texture_data {
    dio_texture_format format; // The layout of `bytes`.
    uint32_t width;            // In texels. Not used for a file.
    uint32_t height;           // In texels. Not used for a file.
    uint32_t byte_count;       // The length of `bytes`.
    const uint8_t *bytes;      // The texels or the file. Needed.
    const char *name;          // What warnings call it.
} dio_texture_data;

// What lies outside texture coordinates 0 to 1.
typedef enum dio_wrap {
    DIO_WRAP_REPEAT, // The texture again.
    DIO_WRAP_CLAMP,  // Its edge.
    DIO_WRAP_MIRROR, // Its mirror image.
} dio_wrap;

// How texels become pixels.
typedef enum dio_filter {
    DIO_FILTER_SMOOTH,           // Bilinear, with mipmaps.
    DIO_FILTER_NEAREST,          // Square texels when magnified, with mipmaps.
    DIO_FILTER_SMOOTH_UNMIPPED,  // Bilinear, without mipmaps.
    DIO_FILTER_NEAREST_UNMIPPED, // Always the nearest texel.
} dio_filter;

// A texture as one input of a material. Coordinates are scaled, rotated, then offset.
typedef struct dio_map {
    dio_texture texture; // Zero for none.
    uint32_t uv_set;     // Which of the mesh's coordinates it uses.
    dio_wrap wrap_u;     // Along the rows.
    dio_wrap wrap_v;     // Down the columns.
    dio_filter filter;   // How it is sampled.
    float offset[2];     // Added to the coordinates.
    float rotation;      // In radians, counter-clockwise.
    float scale[2];      // Multiplies the coordinates. Default 1, 1.
} dio_map;

// How a surface meets what is behind it.
typedef enum dio_blend {
    DIO_BLEND_OPAQUE,   // It hides it; alpha is ignored.
    DIO_BLEND_MASK,     // It is opaque where alpha reaches the cutoff, and absent elsewhere.
    DIO_BLEND_OVER,     // It covers it in proportion to alpha.
    DIO_BLEND_ADD,      // Its light, times alpha, is added.
    DIO_BLEND_MULTIPLY, // Its base colour filters it, in proportion to alpha.
    DIO_BLEND_SHADOW,   // It shows only the shadows that fall on it.
    // It darkens what is behind it and shifts it by rows, wherever alpha reaches the cutoff.
    DIO_BLEND_SMEAR,
} dio_blend;

// A light that can change without its surfaces being touched.
typedef struct dio_light_style {
    float color[3]; // Multiplies baked light, in display space. Default 1, 1, 1.
    // Letters that multiply it in turn: `a` is 0, `m` is 1 and `z` is 25/12. Empty: steady.
    const char *pattern;
    float rate; // Letters for each second of scene time. Default 10.
} dio_light_style;

// A table of light styles. One past its end is white and steady.
typedef struct dio_styles_data {
    uint32_t count;                // The length of `styles`.
    const dio_light_style *styles; // Numbered from 0. Needed.
} dio_styles_data;

// One picture of an animated material.
typedef struct dio_texture_frame {
    dio_texture base_color; // Takes the place of the base colour map's texture.
    dio_texture emissive;   // The same for the emissive map; zero for none.
    float duration;         // In seconds of scene time. Default 0.2.
} dio_texture_frame;

// What a sky surface shows along the view. Its base colour map is read at coordinates that come
// from the direction alone, and then go through the map's transform.
typedef enum dio_sky {
    DIO_SKY_NONE,     // It is an ordinary surface.
    DIO_SKY_BACKDROP, // The scene's backdrop.
    // Clouds on a dome three times as wide as it is high, with x and z from -1 to 1. The emissive
    // map lies over them by its alpha, and scrolls twice as fast.
    DIO_SKY_LAYERS,
    // Six square pictures in a column: +X, -X, +Y, -Y, +Z and -Z, each as a camera at the centre
    // sees it. The sides have +Y up, the top +Z, and the bottom -Z.
    DIO_SKY_BOX,
    // A cylinder. u is the turn to the left from +X, from 0 to 1; v is the slope of the view, 0 at
    // the horizon and -1 at 45 degrees above it.
    DIO_SKY_PANORAMA,
} dio_sky;

// A surface in glTF's metallic-roughness model with its extensions. Colours are linear. Each map
// multiplies its factor, and uses the channels that glTF gives it.
typedef struct dio_material_data {
    float base_color[4];            // Red, green, blue and alpha. Default 1, 1, 1, 1.
    float metallic;                 // 0 for a dielectric, 1 for a metal.
    float roughness;                // 0 for a mirror, 1 for matte. Default 0.5.
    float emissive[3];              // The light that it gives off.
    float emissive_strength;        // Multiplies `emissive`. Default 1.
    dio_blend blend;                // How it meets what is behind it.
    float alpha_cutoff;             // For `mask`. Default 0.5.
    bool two_sided;                 // Whether back faces are drawn.
    bool unlit;                     // Shows exactly its base colour.
    float pixel_width;              // Of its points and lines, in pixels. Default 1.
    dio_map base_color_map;         // sRGB colour and alpha.
    dio_map metallic_roughness_map; // Roughness in green, metallic in blue.
    dio_map normal_map;             // In tangent space, with +Y up.
    float normal_scale;             // Scales the normal map's X and Y. Default 1.
    dio_map occlusion_map;          // In red. It dims the environment's light.
    float occlusion_strength;       // 0 turns the occlusion map off. Default 1.
    dio_map emissive_map;           // sRGB.
    float ior;                      // The index of refraction. Default 1.5.
    float specular;                 // The strength of a dielectric's reflection. Default 1.
    dio_map specular_map;           // In alpha.
    float specular_color[3];        // Its tint when seen head-on. Default 1, 1, 1.
    dio_map specular_color_map;     // sRGB.
    // Reads `base_color` as diffuse, `specular_color` as reflectance, and 1 - `roughness` times the
    // alpha of `specular_color_map` as glossiness.
    bool specular_glossiness;
    float clearcoat;                   // The strength of a varnish on top.
    dio_map clearcoat_map;             // In red.
    float clearcoat_roughness;         // The varnish's roughness.
    dio_map clearcoat_roughness_map;   // In green.
    dio_map clearcoat_normal_map;      // The varnish's own normals.
    float clearcoat_normal_scale;      // Scales their X and Y. Default 1.
    float sheen_color[3];              // The colour of cloth's soft rim.
    dio_map sheen_color_map;           // sRGB.
    float sheen_roughness;             // How far the sheen spreads.
    dio_map sheen_roughness_map;       // In alpha.
    float transmission;                // How much light passes through, as in glass.
    dio_map transmission_map;          // In red.
    float thickness;                   // Of the volume, in the mesh's units; 0 for a thin wall.
    dio_map thickness_map;             // In green.
    float attenuation_color[3];        // What white becomes inside the volume. Default 1, 1, 1.
    float attenuation_distance;        // After this many metres; 0 for never.
    float dispersion;                  // 20 over the Abbe number.
    float iridescence;                 // The strength of a thin film's colours.
    dio_map iridescence_map;           // In red.
    float iridescence_ior;             // The film's index of refraction. Default 1.3.
    float iridescence_thinnest;        // In nanometres, where its map is 0. Default 100.
    float iridescence_thickest;        // In nanometres, where its map is 1 or absent. Default 400.
    dio_map iridescence_thickness_map; // In green.
    float anisotropy;                  // How far highlights stretch, as on brushed metal.
    float anisotropy_rotation;         // In radians, from the tangent.
    dio_map anisotropy_map;            // Direction in red and green, strength in blue.
    // Its display colour is multiplied by baked light, which is the lightmap times the instance's
    // fixed light, and its emissive colour is added as it is. Lights add their colour and intensity
    // times max(n.l, 0) * max(1 - d²/range², 0).
    bool baked;
    // For `baked`: light in display space, read at the second coordinates. An alpha below 255 is
    // the number of the style that multiplies it.
    dio_texture lightmap;
    // The lightmap is this many pictures in a column, which are added. Default 1.
    uint32_t lightmap_layers;
    float lightmap_scale; // The light that 255 stands for. Default 2.
    dio_styles styles;  // The table that the lightmap's and the instance's style numbers refer to.
    float light_offset; // Added to baked light.
    // Replaces baked light with its nearest texel. Columns are baked light from 0 to 1, and rows
    // are depth along the view.
    dio_texture light_table;
    float light_table_depth; // The metres that its rows cover. Default 64.
    // For `baked`: the base colour map's red is a column of this, and the light table's red, 0 to
    // 255, is the row. Without a table, rows run from full light down to none.
    dio_texture palette;
    dio_sky sky;     // A sky surface is unlit, casts no shadow, and counts as nothing hit.
    float scroll[2]; // Added to each map's coordinates for each second of scene time.
    // Liquid: u moves by this times sin(v * `warp_waves` + seconds), and v likewise by u.
    float warp[2];
    float warp_waves[2]; // Radians for each unit of u, and of v. Default 8, 8.
    // Chrome: the coordinates come from the normal as the camera sees it, with 0.5, 0.5 facing the
    // camera.
    bool reflected_uvs;
    uint32_t frame_count;            // The length of `frames`.
    const dio_texture_frame *frames; // Shown in turn, for ever, from scene time 0.
} dio_material_data;

// What a part's indices describe.
typedef enum dio_topology {
    DIO_TOPOLOGY_TRIANGLES,      // Three for each triangle, counter-clockwise from the front.
    DIO_TOPOLOGY_TRIANGLE_STRIP, // Each one makes a triangle with the two before it.
    DIO_TOPOLOGY_TRIANGLE_FAN,   // Each one makes a triangle with the one before it and the first.
    DIO_TOPOLOGY_LINES,          // Two for each line.
    DIO_TOPOLOGY_LINE_STRIP,     // Each one makes a line with the one before it.
    DIO_TOPOLOGY_LINE_LOOP,      // A strip that closes.
    DIO_TOPOLOGY_POINTS,         // One for each point.
} dio_topology;

// A run of a mesh's indices, or of its vertices if it has none, with one material.
typedef struct dio_part {
    uint32_t first;        // Where the run starts.
    uint32_t count;        // Its length.
    dio_topology topology; // What it describes.
    dio_material material; // Zero for the default material.
} dio_part;

// Offsets that are added, times a weight, to every vertex of a mesh.
typedef struct dio_morph_target {
    uint32_t vertex_count;  // The mesh's own.
    const float *positions; // 3 x `vertex_count`. Added to the positions.
    const float *normals;   // 3 x `vertex_count`. Added to the normals.
    const float *tangents;  // 3 x `vertex_count`. Added to the tangents.
} dio_morph_target;

// Vertices, and the parts that are drawn from them. Only the positions are needed.
typedef struct dio_mesh_data {
    uint32_t vertex_count;  // The length of each vertex array.
    const float *positions; // 3 x `vertex_count`. In metres. Needed.
    // 3 x `vertex_count`. Where absent or zero, faces are flat, and points and lines are unlit.
    const float *normals;
    // 4 x `vertex_count`. With the bitangent's sign. Where absent or zero, they are derived.
    const float *tangents;
    const float *uvs;        // 2 x `vertex_count`. Texture coordinates, with 0, 0 at the top left.
    const float *second_uvs; // 2 x `vertex_count`. Another set.
    const float *colors;     // 4 x `vertex_count`. Linear; they multiply the base colour.
    const uint16_t *joints;  // 4 x `vertex_count`. Indices into the instance's skin.
    // 4 x `vertex_count`. One for each joint. A vertex with none is not skinned.
    const float *weights;
    const uint16_t *more_joints;    // 4 x `vertex_count`. For up to eight joints a vertex.
    const float *more_weights;      // 4 x `vertex_count`. One for each of those.
    uint32_t index_count;           // The length of `indices`.
    const uint32_t *indices;        // Absent: the vertices in order.
    uint32_t part_count;            // The length of `parts`.
    const dio_part *parts;          // Absent: one part of triangles.
    uint32_t morph_count;           // The length of `morphs`.
    const dio_morph_target *morphs; // Weighted by each instance.
} dio_mesh_data;

// A skeleton. A skinned vertex follows its joints through the world, whatever the transform of the
// instance that shows it.
typedef struct dio_skin_data {
    uint32_t joint_count;  // The length of both arrays.
    const dio_key *joints; // The instances that are its bones. Needed.
    // 16 x `joint_count`. Column-major, from the mesh's space to each bone's. Absent: none.
    const float *inverse_binds;
} dio_skin_data;

// How an instance turns to the camera. A billboard's mesh has +X to the right and +Y up. It keeps
// its place and its scale.
typedef enum dio_facing {
    DIO_FACING_FIXED,   // It does not.
    DIO_FACING_UPRIGHT, // About the world's +Y, to lie as nearly parallel to the picture as it can.
    DIO_FACING_CAMERA,  // To lie parallel to the picture.
} dio_facing;

// What hides an instance.
typedef enum dio_depth_rule {
    DIO_DEPTH_RULE_NEAREST, // Whatever is nearer.
    // Only nearer instances that are in front too, as for a held weapon. It casts no shadow.
    DIO_DEPTH_RULE_IN_FRONT,
    DIO_DEPTH_RULE_UNTESTED, // Nothing. It casts no shadow.
    // Whatever is nearer, except level surfaces at or beyond its `floor` and `ceiling`.
    DIO_DEPTH_RULE_STANDING,
} dio_depth_rule;

// A place in the scene, which may show a mesh and may carry other instances, lights and the camera.
typedef struct dio_instance {
    dio_mesh mesh;              // Zero for a group or a bone.
    dio_material material;      // If not zero, used for all parts.
    double position[3];         // In the parent's space.
    float rotation[4];          // A quaternion, of any length. Default 0, 0, 0, 1.
    float scale[3];             // Applied first. Default 1, 1, 1.
    dio_key parent;             // An instance, or zero for the world.
    uint32_t label;             // What the ids picture shows for it.
    bool hidden;                // Hides it and all that it carries.
    bool no_shadow;             // It casts no shadow.
    dio_skin skin;              // The skeleton that its mesh follows.
    uint32_t morph_count;       // The length of `morph_weights`.
    const float *morph_weights; // One for each of the mesh's morph targets; missing ones are 0.
    dio_mesh blend_mesh;        // A second pose of the same vertices.
    float blend;                // How far the mesh has moved towards it.
    dio_facing facing;          // Makes it a billboard.
    // Only one part of its mesh is drawn: the first when it is seen from its +X, and the rest at
    // even steps counter-clockwise about +Y.
    bool part_per_view;
    dio_depth_rule depth_rule; // What hides it.
    float floor;               // For `standing`: the floor's height above its origin, in metres.
    float ceiling;             // The same for the ceiling. Default 1000.
    float swell;               // Moves each vertex this far along its normal, in the mesh's units.
    float tint[4]; // Linear; multiplies the base colour of its materials. Default 1, 1, 1, 1.
    // For `baked` materials: the light from all around, in display space. Default 1, 1, 1.
    float fixed_light[3];
    float fixed_sun[3];    // Added to that, times max(n.l, 0).
    float fixed_toward[3]; // The direction to that sun, in the world. Default 0, 1, 0.
    uint32_t style; // If not zero, the number of the light style that multiplies its fixed light.
    dio_splats splats; // Gaussian splats that it shows.
    // If not zero, each splat is an opaque surface wherever its alpha reaches this.
    float splat_cutoff;
    dio_flame flame; // A fractal flame that it shows, in its XY plane.
    dio_shader sdf;  // A distance function that it shows, in its material.
    // Half the size of the box around its origin within which that is marched. Default 1, 1, 1.
    float sdf_bounds[3];
    uint32_t sdf_steps;            // The most steps that a ray takes through the box. Default 96.
    float sdf_parameters[4];       // What the shader reads as `iParameter(0)` to `iParameter(3)`.
    dio_volume volume;             // A volume that it shows.
    dio_height_field height_field; // A height field that it shows in place of a mesh.
    dio_tubes tubes;               // A tube field that it shows in place of a mesh.
    float glow; // It emits this many times its base colour, vertex colours included.
} dio_instance;

// Where an instance is in its parent's space.
typedef struct dio_transform {
    double position[3]; // In metres.
    float rotation[4];  // A quaternion, of any length. Default 0, 0, 0, 1.
    float scale[3];     // Applied first. Default 1, 1, 1.
} dio_transform;

// New transforms for many instances. What is absent stays as it is.
typedef struct dio_moves {
    uint32_t count;          // The length of each array.
    const dio_key *keys;     // The instances. Needed.
    const double *positions; // 3 x `count`. In metres.
    const float *rotations;  // 4 x `count`. Quaternions.
    const float *scales;     // 3 x `count`. Along each axis.
} dio_moves;

// The shape of a light.
typedef enum dio_light_kind {
    DIO_LIGHT_KIND_SUN,   // From far away, in lux.
    DIO_LIGHT_KIND_POINT, // From one place, in candela.
    DIO_LIGHT_KIND_SPOT,  // From one place into a cone, in candela.
} dio_light_kind;

// A punctual light.
typedef struct dio_light {
    dio_light_kind kind; // Its shape.
    float color[3];      // Linear. Default 1, 1, 1.
    float intensity;     // In lux or candela. Default 1.
    double position[3];  // In the parent's space.
    float direction[3];  // Where a sun or a spot shines, in the parent's space. Default 0, 0, -1.
    float range;         // Where it has faded out, in metres; 0 for nowhere.
    float inner_angle;   // Where a spot starts to fade, in radians from its axis.
    float outer_angle;   // Where it is dark. Default 0.785398163.
    dio_key parent;      // An instance, or zero for the world.
    bool no_shadow;      // It casts no shadows.
    float radius; // Softens traced shadows: in metres, or for a sun in radians. Default 0.02.
} dio_light;

// How the scene falls on the picture.
typedef enum dio_projection {
    DIO_PROJECTION_PERSPECTIVE,  // By `fov`.
    DIO_PROJECTION_ORTHOGRAPHIC, // By `height`.
    DIO_PROJECTION_PINHOLE,      // By `intrinsics`.
} dio_projection;

// The point of view. It looks down its -Z, with its +Y up.
typedef struct dio_camera {
    double position[3];        // In the parent's space.
    float rotation[4];         // A quaternion, of any length. Default 0, 0, 0, 1.
    dio_projection projection; // Which of the next three is used.
    float fov;                 // The vertical field of view, in radians. Default 0.785398163.
    float height;              // The height of the view, in metres. Default 2.
    float intrinsics[4];       // fx, fy, cx and cy in pixels. The top-left pixel's centre is 0, 0.
    float near;     // Nothing nearer is drawn. 0: close enough to cut nothing that matters.
    dio_key parent; // An instance, or zero for the world. Its scale is ignored.
    // The left, top, width and height of the view, as shares of the picture. The rest is black.
    // Default 0, 0, 1, 1.
    float viewport[4];
    // The view looks this much taller than it is, as with tall pixels. Its vertical extent stays.
    // Default 1.
    float pixel_aspect;
    // If not zero, the view is a grid of this many blocks across and down, each of one colour.
    uint32_t blocks[2];
} dio_camera;

// Where the light around the scene comes from.
typedef enum dio_surroundings {
    DIO_SURROUNDINGS_NONE,     // Nowhere.
    DIO_SURROUNDINGS_STUDIO,   // A built-in room with soft boxes.
    DIO_SURROUNDINGS_SKY,      // A built-in clear day.
    DIO_SURROUNDINGS_TEXTURE,  // The environment's texture.
    DIO_SURROUNDINGS_GRADIENT, // The environment's three sky colours.
} dio_surroundings;

// What shows where nothing is drawn.
typedef enum dio_backdrop {
    DIO_BACKDROP_COLOR,        // Exactly the background colour.
    DIO_BACKDROP_TRANSPARENT,  // Nothing: alpha is 0.
    DIO_BACKDROP_SURROUNDINGS, // The surroundings.
    // What the first material with a sky picture shows; without one, the background colour.
    DIO_BACKDROP_SKY,
} dio_backdrop;

// What is around the scene.
typedef struct dio_environment {
    dio_surroundings surroundings; // The light from all around.
    dio_texture texture;           // A latitude-longitude panorama whose middle is +X.
    float intensity;               // Multiplies the surroundings. Default 1.
    float rotation;                // Turns them about +Y, in radians.
    float zenith_color[3];         // Linear, for a gradient. Default 0.2, 0.4, 0.9.
    float horizon_color[3];        // Linear, for a gradient. Default 0.8, 0.85, 0.9.
    float ground_color[3];         // Linear, for a gradient. Default 0.2, 0.18, 0.16.
    float ambient[3];              // Every lit surface also shows this times its diffuse colour.
    dio_backdrop backdrop;         // What is behind everything.
    float background_color[3];     // In sRGB, as the picture shows it. Default 0.13, 0.13, 0.14.
    float fog_density;             // The extinction of the air, for each metre.
    float fog_color[3];            // Linear: what a far surface fades to. Default 0.8, 0.85, 0.9.
} dio_environment;

// How light becomes display values.
typedef enum dio_tone_map {
    DIO_TONE_MAP_NEUTRAL, // Khronos PBR Neutral, which keeps base colours true.
    DIO_TONE_MAP_ACES,    // A filmic fit of ACES.
    DIO_TONE_MAP_AGX,     // AgX, which fades bright colours to white.
    DIO_TONE_MAP_CLAMP,   // Light above 1 is cut off.
} dio_tone_map;

// A picture of what the renderer knows, shown in place of the lit one.
typedef enum dio_debug_view {
    DIO_DEBUG_VIEW_NONE,        // The lit picture.
    DIO_DEBUG_VIEW_ALBEDO,      // The base colour, with its maps and no light.
    DIO_DEBUG_VIEW_NORMALS,     // The shading normal in world space, from -1 as 0 to 1 as 255.
    DIO_DEBUG_VIEW_DEPTH,       // From white at the nearest of the scene to dark at the farthest.
    DIO_DEBUG_VIEW_IDS,         // A colour for each label.
    DIO_DEBUG_VIEW_CLUSTERS,    // A colour for each cluster of primitives that is drawn.
    DIO_DEBUG_VIEW_OVERDRAW,    // How many surfaces lie behind the pixel.
    DIO_DEBUG_VIEW_CASCADES,    // Which of the sun's shadow maps is read.
    DIO_DEBUG_VIEW_LIGHT_COUNT, // How many lights are evaluated.
    DIO_DEBUG_VIEW_SDF_OBJECTS, // A colour for each SDF object, and grey for meshes.
    DIO_DEBUG_VIEW_SDF_STEPS,   // How many steps each SDF object took to hit.
    DIO_DEBUG_VIEW_RAW_SIGNAL,  // What this frame's rays found, before the denoiser.
    DIO_DEBUG_VIEW_HISTORY_AGE, // How many frames the denoiser has averaged, up to white at 24.
    DIO_DEBUG_VIEW_HISTORY_WEIGHT, // The share of the denoiser's mean that is from earlier frames.
    // Why history was dropped: grey for none, red for the id, green for depth, blue for the normal,
    // yellow for the support.
    DIO_DEBUG_VIEW_REJECTION,
    DIO_DEBUG_VIEW_RESERVOIR_WEIGHT, // The weight of the light that the shadow ray goes to.
    DIO_DEBUG_VIEW_RESERVOIR_COUNT,  // How many candidates it was chosen from, up to white at 64.
} dio_debug_view;

// What is asked of the frame. A new scene has shadows, anti-aliasing and ambient occlusion on.
typedef struct dio_effects {
    bool shadows;             // From the sun, and from the point and spot lights that matter most.
    bool aa;                  // Smooth edges.
    bool ao;                  // Ambient occlusion.
    bool bloom;               // A glow around bright light.
    dio_tone_map tone_map;    // How light is shown.
    float exposure;           // In stops.
    float bloom_strength;     // The share of light that is spread. Default 0.04.
    uint32_t shadow_size;     // Texels along the side of each of the sun's maps. Default 2048.
    uint32_t shadow_cascades; // How many maps the sun has; 0 for as many as the view needs.
    // The most samples that a graphics card takes of a slanted texture. Default 8.
    uint32_t anisotropy;
    float gamma;      // Display values are raised to 1 over this, so more is brighter. Default 1.
    float contrast;   // They are then multiplied by this. Default 1.
    float brightness; // This is then added.
    dio_debug_view debug; // What to show in place of the lit picture.
    // Follows light through every bounce, in place of the effects that stand in for that.
    bool path_trace;
    // Soft shadows from every light, by rays. Where nothing traces rays, `shadows` stands in.
    bool rt_shadows;
    bool rt_ao;          // Ambient occlusion by rays. Where nothing traces rays, `ao` stands in.
    bool rt_reflections; // Mirror and glossy reflections by rays.
    bool gi;             // Light that bounces between surfaces, by rays. It brings `rt_ao` with it.
    // Real-time frames are drawn at `render_scale` and built up over time. For stills it means
    // `aa`.
    bool upscale;
    // Of each side, for `upscale`. At 1 that is temporal anti-aliasing. Default 0.5.
    float render_scale;
    // A live target shows a frame between each two that it draws, while that shows more of them.
    bool frame_generation;
} dio_effects;

// How a channel passes from one keyframe to the next.
typedef enum dio_curve {
    DIO_CURVE_LINEAR, // In a straight line; rotations along the shorter arc.
    DIO_CURVE_STEP,   // At once.
    // On a Hermite spline. Each keyframe has an in-tangent, a value and an out-tangent.
    DIO_CURVE_CUBIC,
} dio_curve;

// Keyframes for one field of an instance, a light, a material or the camera.
typedef struct dio_channel {
    uint64_t target; // A key or a material's id; zero for the camera.
    // A float or boolean field, such as `rotation`, `morph_weights` or `normal_map.offset`. Needed.
    const char *field;
    dio_curve curve;       // Between keyframes.
    uint32_t time_count;   // The length of `times`.
    const float *times;    // In seconds, never decreasing. Needed.
    uint32_t value_count;  // The length of `values`.
    const float *values;   // The field's numbers for each keyframe in turn. Needed.
    dio_key camera_parent; // If not zero, it moves the camera only while that has this parent.
} dio_channel;

// An animation.
typedef struct dio_clip_data {
    const char *name;       // What it is played by.
    dio_key root;           // The instance that it belongs to, which tells clips of one name apart.
    uint32_t channel_count; // The length of `channels`.
    const dio_channel *channels; // A channel whose target is gone does nothing.
} dio_clip_data;

// A clip being played. Its time is `time` + `speed` * (scene time - `start`). Playbacks that drive
// one field are mixed by weight, with the field's own value making up any weight short of 1.
typedef struct dio_playback {
    dio_clip clip;    // The clip, or zero to find it by name.
    const char *name; // The clip's name.
    dio_key root;     // The clip's root, where several have that name.
    double time;      // The clip's time at `start`.
    double speed;     // Clip seconds for each scene second. Default 1.
    double start;     // A scene time.
    bool loop;        // Whether it starts again after its last keyframe.
    float weight;     // Its share. Default 1.
    float fade_from;  // The weight at `start`.
    float fade_time;  // The seconds after `start` in which the weight reaches `weight`.
} dio_playback;

// New texels for a rectangle of a texture.
typedef struct dio_texture_update {
    uint32_t x;           // Its first column.
    uint32_t y;           // Its first row.
    uint32_t width;       // In texels; 0 for the rest of each row.
    uint32_t height;      // In texels.
    uint32_t byte_count;  // The length of `bytes`.
    const uint8_t *bytes; // As rgba8, or as rgba32f if the texture holds floats. Needed.
} dio_texture_update;

// A typeface with outlines.
typedef struct dio_font_data {
    uint32_t byte_count;  // The length of `bytes`.
    const uint8_t *bytes; // A whole TrueType or OpenType file. Needed.
    const char *name;     // What errors call it.
} dio_font_data;

// How a sprite's texels become pixels.
typedef enum dio_sampling {
    // A mix of the four around the pixel's centre, from inside the source rectangle.
    DIO_SAMPLING_BILINEAR,
    DIO_SAMPLING_NEAREST, // The one under the pixel's centre.
} dio_sampling;

// How a sprite meets what is behind it.
typedef enum dio_sprite_blend {
    DIO_SPRITE_BLEND_OVER,     // It covers it in proportion to alpha.
    DIO_SPRITE_BLEND_ADD,      // Its colour, times alpha, is added.
    DIO_SPRITE_BLEND_SUBTRACT, // Its colour, times alpha, is the share that is taken away.
} dio_sprite_blend;

// A rectangle of a texture. It is scaled and turned about its origin, which lands on its position.
typedef struct dio_sprite {
    dio_texture texture;    // Zero for plain white, 1 by 1 unless `source` has a size.
    uint16_t source[4];     // x, y, width and height in texels. A size of 0 reaches the edge.
    float position[2];      // In the layer's units, with y down.
    float origin[2];        // In texels from the rectangle's top left corner.
    float rotation;         // In radians, clockwise.
    float scale[2];         // Units for each texel. Default 1, 1.
    bool mirror_x;          // Swaps left and right inside the rectangle.
    bool mirror_y;          // Swaps top and bottom.
    float tint[4];          // sRGB and alpha; it multiplies the texels. Default 1, 1, 1, 1.
    dio_sampling sampling;  // How it is sampled.
    dio_sprite_blend blend; // How it is blended.
} dio_sprite;

// Many sprites, packed. Each is `shared`, but for what the arrays that are present say.
typedef struct dio_sprite_arrays {
    dio_sprite shared;       // What they have in common.
    uint32_t count;          // The length of each array.
    const float *positions;  // 2 x `count`. In the layer's units. Needed.
    const uint16_t *sources; // 4 x `count`. In texels.
    const float *origins;    // 2 x `count`. In texels.
    const float *rotations;  // In radians.
    const float *scales;     // 2 x `count`. Units for each texel.
    const uint8_t *tints;    // 4 x `count`. sRGB and alpha, from 0 to 255.
    const uint8_t *mirrors;  // 1 for `mirror_x`, plus 2 for `mirror_y`.
} dio_sprite_arrays;

// A texture redrawn column by column across the port. What falls outside it is black.
typedef struct dio_column_table {
    dio_texture source; // It is sampled bilinearly.
    uint32_t count;     // How many columns share the port's width.
    // 3 x `count`. For each: u from 0 to 1, its height as a share of the port's, and a shade from 0
    // to 1. Needed.
    const float *columns;
} dio_column_table;

// Characters in equal cells, row by row from the port's top left corner, as in a terminal.
typedef struct dio_cell_grid {
    uint32_t columns;           // Cells in a row.
    uint32_t cell_size[2];      // Width and height, in pixels. Default 8, 16.
    dio_font font;              // Zero for the default monospaced one.
    uint32_t count;             // The length of each array.
    const uint32_t *characters; // Unicode code points; 0 for none. Needed.
    const uint8_t *foregrounds; // 4 x `count`. sRGB and alpha. Absent: white.
    const uint8_t *backgrounds; // 4 x `count`. sRGB and alpha. Absent: transparent.
} dio_cell_grid;

// Where the lines of a text lie against its position.
typedef enum dio_align {
    DIO_ALIGN_LEFT,   // They start there.
    DIO_ALIGN_CENTER, // Their middles are there.
    DIO_ALIGN_RIGHT,  // They end there.
} dio_align;

// Which part of a text lies at its position.
typedef enum dio_vertical_align {
    DIO_VERTICAL_ALIGN_TOP,      // The top of the first line.
    DIO_VERTICAL_ALIGN_MIDDLE,   // Half way down.
    DIO_VERTICAL_ALIGN_BOTTOM,   // The bottom of the last line.
    DIO_VERTICAL_ALIGN_BASELINE, // The first line's baseline.
} dio_vertical_align;

// Lines of UTF-8, in any mix of scripts and directions.
typedef struct dio_text {
    const char *string; // A line feed starts a new line.
    float position[2];  // In the layer's units, from the anchor or the pin.
    float anchor[2];    // A share of the port's size: 1, 1 measures from its bottom right corner.
    float size;         // The font's em, in the layer's units. Default 16.
    float color[4];     // sRGB and alpha. Default 1, 1, 1, 1.
    dio_font font;      // Zero for the default. What it lacks is taken from the default.
    bool monospace;     // Makes the default font a monospaced one.
    dio_align align;    // Across.
    dio_vertical_align vertical_align; // Down.
    float wrap_width;                  // Longer lines are broken between words; 0 for never.
    float line_spacing;                // Multiplies the font's own. Default 1.
    float background[4];               // sRGB and alpha of a box behind it.
    float padding;                     // How far that box reaches past the lines.
    bool pinned;                       // It is a label that follows `pin_position` in the 3D view.
    double pin_position[3];            // In the space of `pin_parent`.
    // An instance, which also pins it. While that is hidden or gone, so is the label.
    dio_key pin_parent;
} dio_text;

// 2D content, all of it optional, drawn in the order of these fields. Colours are display values.
typedef struct dio_layer {
    dio_texture canvas; // The texture that it draws into. Zero for the picture.
    bool under;         // It lies under the 3D view, not over it.
    // x, y, width and height in pixels, outside which nothing is drawn. A size of 0 reaches the
    // edge.
    int32_t port[4];
    // x, y, width and height of what the port shows, in units. With a size of 0 a unit is a pixel.
    float view[4];
    bool clear;                // Replaces all that is in the port with `clear_color`.
    float clear_color[4];      // sRGB and alpha.
    dio_column_table columns;  // A texture redrawn by columns.
    uint32_t sprite_count;     // The length of `sprites`.
    const dio_sprite *sprites; // Later ones lie on top. Needed.
    dio_sprite_arrays packed;  // More sprites, in the form that is quickest.
    dio_cell_grid grid;        // Characters in cells.
    uint32_t text_count;       // The length of `texts`.
    const dio_text *texts;     // Text and labels. Needed.
    dio_texture overlay;       // Stretched over the whole port.
    bool premultiplied;        // The overlay's colours are already multiplied by its alpha.
    float tint[4];             // An sRGB colour that the port fades to, and how far.
} dio_layer;

// Layers that are drawn every frame, until the list is replaced or removed.
typedef struct dio_layer_list {
    uint32_t count;          // The length of `layers`.
    const dio_layer *layers; // Later ones lie on top. Needed.
    int32_t order;           // A list lies on top of those with a lower order, then of older ones.
} dio_layer_list;

// Gaussian splats. They carry their own light, and cast no shadow.
typedef struct dio_splat_data {
    uint32_t count;         // The length of the next four arrays.
    const float *positions; // 3 x `count`. In metres. Needed.
    const float *scales; // 3 x `count`. Standard deviations along its own axes, in metres. Needed.
    const float *rotations; // 4 x `count`. Quaternions, of any length. Absent or zero: no rotation.
    // 4 x `count`. sRGB, averaged over all directions, and the opacity at its centre. Needed.
    const float *colors;
    uint32_t harmonic_count; // The length of `harmonics`: 0, 9, 24 or 45 times `count`.
    // For each splat, the red, green and blue of each spherical harmonic of degrees 1 to 3.
    const float *harmonics;
    bool linear; // The colours and harmonics are linear, and not sRGB.
} dio_splat_data;

// A function of the plane, with its number in flam3 and its parameters.
typedef enum dio_variation_kind {
    DIO_VARIATION_KIND_LINEAR,        // 0.
    DIO_VARIATION_KIND_SINUSOIDAL,    // 1.
    DIO_VARIATION_KIND_SPHERICAL,     // 2.
    DIO_VARIATION_KIND_SWIRL,         // 3.
    DIO_VARIATION_KIND_HORSESHOE,     // 4.
    DIO_VARIATION_KIND_POLAR,         // 5.
    DIO_VARIATION_KIND_HANDKERCHIEF,  // 6.
    DIO_VARIATION_KIND_HEART,         // 7.
    DIO_VARIATION_KIND_DISC,          // 8.
    DIO_VARIATION_KIND_SPIRAL,        // 9.
    DIO_VARIATION_KIND_HYPERBOLIC,    // 10.
    DIO_VARIATION_KIND_DIAMOND,       // 11.
    DIO_VARIATION_KIND_EX,            // 12.
    DIO_VARIATION_KIND_JULIA,         // 13.
    DIO_VARIATION_KIND_BENT,          // 14.
    DIO_VARIATION_KIND_WAVES,         // 15.
    DIO_VARIATION_KIND_FISHEYE,       // 16.
    DIO_VARIATION_KIND_POPCORN,       // 17.
    DIO_VARIATION_KIND_EXPONENTIAL,   // 18.
    DIO_VARIATION_KIND_POWER,         // 19.
    DIO_VARIATION_KIND_COSINE,        // 20.
    DIO_VARIATION_KIND_RINGS,         // 21.
    DIO_VARIATION_KIND_FAN,           // 22.
    DIO_VARIATION_KIND_BLOB,          // 23: low, high, waves.
    DIO_VARIATION_KIND_PDJ,           // 24: a, b, c, d.
    DIO_VARIATION_KIND_FAN2,          // 25: x, y.
    DIO_VARIATION_KIND_RINGS2,        // 26: val.
    DIO_VARIATION_KIND_EYEFISH,       // 27.
    DIO_VARIATION_KIND_BUBBLE,        // 28.
    DIO_VARIATION_KIND_CYLINDER,      // 29.
    DIO_VARIATION_KIND_PERSPECTIVE,   // 30: angle, dist.
    DIO_VARIATION_KIND_NOISE,         // 31.
    DIO_VARIATION_KIND_JULIAN,        // 32: power, dist.
    DIO_VARIATION_KIND_JULIASCOPE,    // 33: power, dist.
    DIO_VARIATION_KIND_BLUR,          // 34.
    DIO_VARIATION_KIND_GAUSSIAN_BLUR, // 35.
    DIO_VARIATION_KIND_RADIAL_BLUR,   // 36: angle.
    DIO_VARIATION_KIND_PIE,           // 37: slices, rotation, thickness.
    DIO_VARIATION_KIND_NGON,          // 38: sides, power, circle, corners.
    DIO_VARIATION_KIND_CURL,          // 39: c1, c2.
    DIO_VARIATION_KIND_RECTANGLES,    // 40: x, y.
    DIO_VARIATION_KIND_ARCH,          // 41.
    DIO_VARIATION_KIND_TANGENT,       // 42.
    DIO_VARIATION_KIND_SQUARE,        // 43.
    DIO_VARIATION_KIND_RAYS,          // 44.
    DIO_VARIATION_KIND_BLADE,         // 45.
    DIO_VARIATION_KIND_SECANT2,       // 46.
    DIO_VARIATION_KIND_TWINTRIAN,     // 47.
    DIO_VARIATION_KIND_CROSS,         // 48.
    DIO_VARIATION_KIND_DISC2,         // 49: rot, twist.
    DIO_VARIATION_KIND_SUPER_SHAPE,   // 50: rnd, m, n1, n2, n3, holes.
    DIO_VARIATION_KIND_FLOWER,        // 51: petals, holes.
    DIO_VARIATION_KIND_CONIC,         // 52: eccentricity, holes.
    DIO_VARIATION_KIND_PARABOLA,      // 53: height, width.
    DIO_VARIATION_KIND_BENT2,         // 54: x, y.
    DIO_VARIATION_KIND_BIPOLAR,       // 55: shift.
    DIO_VARIATION_KIND_BOARDERS,      // 56.
    DIO_VARIATION_KIND_BUTTERFLY,     // 57.
    DIO_VARIATION_KIND_CELL,          // 58: size.
    DIO_VARIATION_KIND_CPOW,          // 59: r, i, power.
    DIO_VARIATION_KIND_CURVE,         // 60: xamp, yamp, xlength, ylength.
    DIO_VARIATION_KIND_EDISC,         // 61.
    DIO_VARIATION_KIND_ELLIPTIC,      // 62.
    DIO_VARIATION_KIND_ESCHER,        // 63: beta.
    DIO_VARIATION_KIND_FOCI,          // 64.
    DIO_VARIATION_KIND_LAZYSUSAN,     // 65: spin, space, twist, x, y.
    DIO_VARIATION_KIND_LOONIE,        // 66.
    DIO_VARIATION_KIND_PRE_BLUR,      // 67.
    DIO_VARIATION_KIND_MODULUS,       // 68: x, y.
    DIO_VARIATION_KIND_OSCILLOSCOPE,  // 69: separation, frequency, amplitude, damping.
    DIO_VARIATION_KIND_POLAR2,        // 70.
    DIO_VARIATION_KIND_POPCORN2,      // 71: x, y, c.
    DIO_VARIATION_KIND_SCRY,          // 72.
    DIO_VARIATION_KIND_SEPARATION,    // 73: x, xinside, y, yinside.
    DIO_VARIATION_KIND_SPLIT,         // 74: xsize, ysize.
    DIO_VARIATION_KIND_SPLITS,        // 75: x, y.
    DIO_VARIATION_KIND_STRIPES,       // 76: space, warp.
    DIO_VARIATION_KIND_WEDGE,         // 77: angle, hole, count, swirl.
    DIO_VARIATION_KIND_WEDGE_JULIA,   // 78: angle, count, power, dist.
    DIO_VARIATION_KIND_WEDGE_SPH,     // 79: angle, hole, count, swirl.
    DIO_VARIATION_KIND_WHORL,         // 80: inside, outside.
    DIO_VARIATION_KIND_WAVES2,        // 81: freqx, scalex, freqy, scaley.
    DIO_VARIATION_KIND_EXP,           // 82.
    DIO_VARIATION_KIND_LOG,           // 83.
    DIO_VARIATION_KIND_SIN,           // 84.
    DIO_VARIATION_KIND_COS,           // 85.
    DIO_VARIATION_KIND_TAN,           // 86.
    DIO_VARIATION_KIND_SEC,           // 87.
    DIO_VARIATION_KIND_CSC,           // 88.
    DIO_VARIATION_KIND_COT,           // 89.
    DIO_VARIATION_KIND_SINH,          // 90.
    DIO_VARIATION_KIND_COSH,          // 91.
    DIO_VARIATION_KIND_TANH,          // 92.
    DIO_VARIATION_KIND_SECH,          // 93.
    DIO_VARIATION_KIND_CSCH,          // 94.
    DIO_VARIATION_KIND_COTH,          // 95.
    DIO_VARIATION_KIND_AUGER,         // 96: sym, weight, freq, scale.
    DIO_VARIATION_KIND_FLUX,          // 97: spread.
    DIO_VARIATION_KIND_MOBIUS,        // 98: re_a, im_a, re_b, im_b, re_c, im_c, re_d, im_d.
} dio_variation_kind;

// One term of a flame's function.
typedef struct dio_variation {
    dio_variation_kind kind; // Which.
    float weight;            // Its share, which may be negative. Default 1.
    float parameters[8];     // In the order that its kind lists them.
} dio_variation;

// An affine map, then a sum of variations, then another affine map. A map's numbers are the images
// of the x axis, the y axis and the origin.
typedef struct dio_flame_function {
    float weight;             // How often it is chosen. Default 1.
    float affine[6];          // The first map. Default 1, 0, 0, 1, 0, 0.
    uint32_t variation_count; // The length of `variations`. With none, the function is affine.
    const dio_variation *variations; // Of two of one kind, the later counts. Needed.
    float post[6];                   // The last map. Default 1, 0, 0, 1, 0, 0.
    float color;                     // A place in the palette.
    float color_speed;               // How far a point's colour moves towards that. Default 0.5.
    float visibility;                // The share of its points that are drawn. Default 1.
    uint32_t next_count;             // The length of `next_weights`.
    // They multiply the functions' weights after this one; missing ones are 1. Needed.
    const float *next_weights;
} dio_flame_function;

// A fractal flame (Draves and Reckase), or an affine iterated function system. Its own y runs down.
typedef struct dio_flame_data {
    uint32_t function_count;             // The length of `functions`.
    const dio_flame_function *functions; // One is chosen at each step. Needed.
    bool has_final;                      // Whether `final_function` is used.
    dio_flame_function final_function;   // Applied to each point as it is drawn.
    uint32_t color_count;                // The length of `palette`. With none, it is white.
    const uint8_t *palette;              // 3 x `color_count`. sRGB. Needed.
    bool smooth_palette;                 // Mixes neighbouring colours.
    float center[2];                     // The point that lies at its instance's origin.
    float rotation;                      // About that, in radians, counter-clockwise.
    float size[2]; // The width and height of its frame. A unit is a metre. Default 2, 2.
    // An orthographic camera that faces it squarely also sees what is outside the frame.
    bool unbounded;
    float quality;        // Points for each pixel of a finished picture. Default 100.
    uint32_t supersample; // Cells along a pixel's side, in stills. Default 1.
    float filter;       // Twice the standard deviation of the pixel filter, in pixels. Default 0.5.
    float blur_radius;  // Density estimation: a lone point is spread this many pixels.
    float blur_minimum; // The densest cell is spread this many.
    float blur_curve;   // The radius falls with this power of a cell's points. Default 0.4.
    float brightness;   // Multiplies the logarithm of density. Default 4.
    float gamma;        // That is raised to 1 over this. Default 4.
    float gamma_threshold; // Below this it passes into a straight line. Default 0.01.
    float vibrancy;        // 1 applies gamma to density, and 0 to each channel. Default 1.
    // From 0 up, how fast overexposed colours whiten. At -1 their channels are cut off. Default -1.
    float highlight_power;
} dio_flame_data;

// Which function a shader defines.
typedef enum dio_shader_kind {
    DIO_SHADER_KIND_IMAGE,   // `mainImage`, for each pixel of a picture, as on Shadertoy.
    DIO_SHADER_KIND_COMPUTE, // `mainCompute`, for each thread.
    DIO_SHADER_KIND_PROXY,   // `mainProxy`, for each pixel that sees a box.
    DIO_SHADER_KIND_SDF,     // `sdfDistance`, and `sdfSurface` if it likes, for an instance.
} dio_shader_kind;

// What a shader is written in.
typedef enum dio_shader_language {
    DIO_SHADER_LANGUAGE_GLSL, // GLSL 4.6.
    // GLSL after `#include <hlsl_names>`, which gives it HLSL's names for types and intrinsics.
    DIO_SHADER_LANGUAGE_HLSL_NAMES,
    DIO_SHADER_LANGUAGE_HLSL, // HLSL, with the same entry points and names.
} dio_shader_language;

// A client's shader. It is compiled when its batch is submitted, and a mistake refuses the batch.
typedef struct dio_shader_data {
    dio_shader_kind kind;         // A replacement must be of the same kind.
    const char *source;           // Its text. Needed.
    const char *name;             // The file that messages name.
    dio_shader_language language; // What it is written in.
} dio_shader_data;

// What a texel of a buffer or of a plan's target holds.
typedef enum dio_data_format {
    DIO_DATA_FORMAT_AUTOMATIC, // r32u in a buffer, and rgba16f in a target.
    DIO_DATA_FORMAT_RGBA16F,   // Four half floats.
    DIO_DATA_FORMAT_RGBA8,     // Four bytes, read as 0 to 1.
    DIO_DATA_FORMAT_RGBA32F,   // Four floats.
    DIO_DATA_FORMAT_R32F,      // One float.
    DIO_DATA_FORMAT_R32U,      // One 32-bit word, of any meaning.
} dio_data_format;

// Data that passes read: an array of structures, or a texture in two or three dimensions.
typedef struct dio_buffer_data {
    dio_data_format format; // Of its texels.
    // Texels along x, y and z; 0 counts as 1. With all 0, it is one row as long as `bytes`.
    uint32_t size[3];
    uint32_t byte_count;  // The length of `bytes`.
    const uint8_t *bytes; // With x changing fastest. Absent: zeros. Needed.
} dio_buffer_data;

// New bytes for a part of a buffer.
typedef struct dio_buffer_update {
    uint32_t offset;      // Where they go, in bytes.
    uint32_t byte_count;  // The length of `bytes`.
    const uint8_t *bytes; // They must end inside the buffer. Needed.
} dio_buffer_update;

// A picture that passes draw and read. It starts each frame as zeros.
typedef struct dio_plan_target {
    const char *name;       // What passes call it. Needed.
    dio_data_format format; // Of its texels.
    // Texels along x, y and z; 0 counts as 1. With all 0, it follows the picture's size.
    uint32_t size[3];
    float scale; // Multiplies the picture's size. Default 1.
    // Takes its texels before the scene is drawn, and gives it its size and format.
    dio_texture texture;
} dio_plan_target;

// What a channel shows outside 0 to 1.
typedef enum dio_plan_wrap {
    DIO_PLAN_WRAP_CLAMP,  // Its edge.
    DIO_PLAN_WRAP_REPEAT, // Itself again.
    DIO_PLAN_WRAP_MIRROR, // Its mirror image.
} dio_plan_wrap;

// One of a pass's `iChannel0` to `iChannel7`. It has a name, a texture or a buffer, or is unused.
typedef struct dio_plan_channel {
    const char *name;    // A target, or the scene's `color`, `depth`, `normals`, `ids` or `motion`.
    dio_texture texture; // Read as it is stored, without turning sRGB into light.
    dio_buffer buffer;   // Read as texels or as words.
    bool previous;       // The target as the frame before left it.
    bool writes;         // The shader may write to the target.
    bool nearest;        // `texture()` does not filter.
    dio_plan_wrap wrap;  // For `texture()`.
    bool mipmap;         // It has mip levels, which `texture()` filters between.
    // `texture()` takes a direction. It is six slices, a column of six squares, or else a panorama.
    bool cube;
} dio_plan_channel;

// When in the frame a pass runs.
typedef enum dio_pass_point {
    DIO_PASS_POINT_AFTER_TONE_MAP, // Last but for 2D layers. `color` holds display values.
    DIO_PASS_POINT_AFTER_LIGHTING, // Before bloom and the tone map. `color` holds linear light.
    DIO_PASS_POINT_BEFORE_SCENE,   // First. There is no `color` yet.
} dio_pass_point;

// How what a pass draws meets what is there.
typedef enum dio_pass_blend {
    DIO_PASS_BLEND_REPLACE, // All four channels are stored.
    DIO_PASS_BLEND_OPAQUE,  // The same, with an alpha of 1.
    DIO_PASS_BLEND_OVER,    // It covers it in proportion to alpha.
    DIO_PASS_BLEND_ADD,     // Its colour, times alpha, is added.
} dio_pass_blend;

// A run of a shader, or without one a view of the scene.
typedef struct dio_plan_pass {
    const char *name;  // What messages call it. Needed.
    dio_shader shader; // Zero to draw the scene from `camera`, as display values.
    // When it runs. One with a `mesh` or no shader always runs before the scene.
    dio_pass_point point;
    // The target that it draws. Empty: `color`, or nothing for a compute shader.
    const char *output;
    dio_pass_blend blend;             // How it is drawn.
    uint32_t channel_count;           // The length of `channels`.
    const dio_plan_channel *channels; // What the shader reads, from `iChannel0`. Needed.
    uint32_t parameter_count;         // The length of `parameters`.
    const float *parameters;          // What it reads as `iParameter(i)`. Needed.
    // For a compute shader; 0 counts as 1. With all 0, one for each texel of the first target that
    // it writes, or each vertex of `mesh`.
    uint32_t threads[3];
    dio_mesh mesh; // A compute shader writes its vertices, within the box around its own positions.
    float low[3];  // For a proxy shader: one corner of its box, in the world.
    float high[3]; // The opposite corner.
    dio_camera camera; // For a pass with no shader.
} dio_plan_pass;

// Passes of the client's own, which run every frame until the plan is replaced or removed. Each
// runs after those that write the targets that it reads, and otherwise in the order given.
typedef struct dio_render_plan {
    uint32_t target_count; // The length of `targets`.
    // One keeps its texels when the plan is replaced, if it keeps its name and shape. Needed.
    const dio_plan_target *targets;
    uint32_t pass_count;         // The length of `passes`.
    const dio_plan_pass *passes; // In any order. Needed.
    const char *show; // A target, or one of the scene's pictures, to show in place of the frame.
    dio_key parent;   // An instance, with which it is removed.
} dio_render_plan;

// The pointer as shaders see it, in shares of the picture from its top left corner.
typedef struct dio_cursor {
    float position[2];   // Where it last was with its button down.
    float pressed_at[2]; // Where the button went down.
    bool down;           // Whether it still is.
} dio_cursor;

// Colours at even steps from 0 to 1.
typedef struct dio_ramp {
    uint32_t count;      // The length of `colors`.
    const float *colors; // 3 x `count`. Linear. Needed.
} dio_ramp;

// A box of smoke, cloud or fire, centred on its instance.
typedef struct dio_volume_data {
    uint32_t resolution[3]; // Its cells along x, y and z.
    uint32_t count;         // The length of `densities`: the product of those.
    // At the cells' centres, from the lowest corner. x runs fastest, then y. Needed.
    const float *densities;
    float size[3];    // Of the box, in metres. Default 2, 2, 2.
    float extinction; // A metre of density 1 lets exp(-this) of the light through. Default 1.
    float albedo[3];  // The share of the stopped light that is scattered. Linear. Default 1, 1, 1.
    float emission;   // A metre gives off this times the density times the ramp's colour.
    dio_ramp ramp;    // By density. With no colours, a black body's.
} dio_volume_data;

// Adds amplitude * (1 - q²)^falloff to the height, where q runs from 0 at its centre to 1 at its
// rim.
typedef struct dio_brush {
    float position[2];  // x and z; on a sphere, longitude and latitude in radians.
    float radius;       // In metres. Default 1.
    float cross_radius; // If not zero, it is an ellipse with this radius across.
    float rotation;     // In radians, counter-clockwise from above.
    float amplitude;    // In metres. A negative one digs. Default 1.
    float falloff;      // More makes it narrower. Default 2.
    float waves;        // If not zero, it is multiplied by cos(2π(waves * q - frequency * time)).
    float frequency;    // In hertz.
} dio_brush;

// Heights over a plane or a sphere: an image plus brushes.
typedef struct dio_height_data {
    float size[2];            // Of the plane, along x and z. Default 2, 2.
    float radius;             // If not zero, it lies on a sphere.
    uint32_t brush_count;     // The length of `brushes`.
    const dio_brush *brushes; // They add up. Needed.
    dio_texture image;        // Heights in red.
    float image_height;       // The metres that full red stands for. Default 1.
    dio_ramp ramp;            // If it has colours, they multiply the base colour.
    float ramp_range[2];      // The heights at the ramp's ends. Default 0, 1.
} dio_height_data;

// A rolling buffer whose columns are drawn as tubes along x, the newest towards +Z.
typedef struct dio_tube_field {
    // How many are kept. If this and the next stay, so do the columns. Default 64.
    uint32_t column_count;
    uint32_t row_count; // Values in a column. Default 64.
    float size[3];      // Its width, the height of amplitude 1, and its depth. Default 2, 1, 2.
    float range[2];     // The values whose amplitudes are 0 and 1. Default 0, 1.
    bool normalize;     // Each column's largest value has amplitude 1.
    float power;        // Amplitudes are raised to this. Default 1.
    float radius;       // Of a tube. Default 0.01.
    dio_ramp ramp;      // By amplitude. With no colours, a black body's.
    uint32_t budget; // The most segments that are drawn. The oldest columns are cut. Default 65536.
} dio_tube_field;

// One column of a tube field.
typedef struct dio_tube_column {
    uint64_t number;     // Larger for a later one.
    uint32_t count;      // The field's `row_count`.
    const float *values; // From -X to +X. Needed.
} dio_tube_column;

// A moment.
typedef struct dio_tick_data {
    double time; // Scene time, in seconds.
} dio_tick_data;

// Adds or replaces a texture.
DIO_API void dio_set_texture(dio_batch *batch, dio_texture texture, const dio_texture_data *data);

// As dio_set_texture, under a new handle.
DIO_API dio_texture dio_add_texture(dio_batch *batch, const dio_texture_data *data);

// Adds or replaces a material.
DIO_API void dio_set_material(dio_batch *batch, dio_material material,
                              const dio_material_data *data);

// As dio_set_material, under a new handle.
DIO_API dio_material dio_add_material(dio_batch *batch, const dio_material_data *data);

// Adds or replaces a mesh.
DIO_API void dio_set_mesh(dio_batch *batch, dio_mesh mesh, const dio_mesh_data *data);

// As dio_set_mesh, under a new handle.
DIO_API dio_mesh dio_add_mesh(dio_batch *batch, const dio_mesh_data *data);

// Adds or replaces a skin.
DIO_API void dio_set_skin(dio_batch *batch, dio_skin skin, const dio_skin_data *data);

// As dio_set_skin, under a new handle.
DIO_API dio_skin dio_add_skin(dio_batch *batch, const dio_skin_data *data);

// Adds or replaces a clip.
DIO_API void dio_set_clip(dio_batch *batch, dio_clip clip, const dio_clip_data *data);

// As dio_set_clip, under a new handle.
DIO_API dio_clip dio_add_clip(dio_batch *batch, const dio_clip_data *data);

// Gives up a handle. The resource lives on for as long as something in the scene names it.
DIO_API void dio_release(dio_batch *batch, uint64_t id);
DIO_API void dio_release_mesh(dio_batch *batch, dio_mesh mesh);
DIO_API void dio_release_texture(dio_batch *batch, dio_texture texture);
DIO_API void dio_release_material(dio_batch *batch, dio_material material);
DIO_API void dio_release_skin(dio_batch *batch, dio_skin skin);
DIO_API void dio_release_clip(dio_batch *batch, dio_clip clip);
DIO_API void dio_release_styles(dio_batch *batch, dio_styles styles);
DIO_API void dio_release_font(dio_batch *batch, dio_font font);
DIO_API void dio_release_height_field(dio_batch *batch, dio_height_field height_field);
DIO_API void dio_release_tubes(dio_batch *batch, dio_tubes tubes);
DIO_API void dio_release_splats(dio_batch *batch, dio_splats splats);
DIO_API void dio_release_flame(dio_batch *batch, dio_flame flame);
DIO_API void dio_release_volume(dio_batch *batch, dio_volume volume);
DIO_API void dio_release_shader(dio_batch *batch, dio_shader shader);
DIO_API void dio_release_buffer(dio_batch *batch, dio_buffer buffer);

// Adds or replaces an instance. What it carries stays with it.
DIO_API void dio_set_instance(dio_batch *batch, dio_key key, const dio_instance *instance);

// Adds or replaces a light.
DIO_API void dio_set_light(dio_batch *batch, dio_key key, const dio_light *light);

// Starts or replaces a playback.
DIO_API void dio_play(dio_batch *batch, dio_key key, const dio_playback *playback);

// Removes an instance with all that it carries, a light or a playback.
DIO_API void dio_remove(dio_batch *batch, dio_key key);

// Moves an instance.
DIO_API void dio_move(dio_batch *batch, dio_key key, const dio_transform *transform);

// Moves many instances.
DIO_API void dio_move_many(dio_batch *batch, const dio_moves *moves);

// Sets the camera. Without one, the 3D scene is not drawn.
DIO_API void dio_set_camera(dio_batch *batch, const dio_camera *camera);

// Sets the environment. A new scene has no surroundings and a dark grey background.
DIO_API void dio_set_environment(dio_batch *batch, const dio_environment *environment);

// Sets the effects.
DIO_API void dio_set_effects(dio_batch *batch, const dio_effects *effects);

// Sets the scene's time, and ends one step of the program.
DIO_API void dio_tick(dio_batch *batch, double time);

// Removes and releases everything, as in a new scene.
DIO_API void dio_clear(dio_batch *batch);

// Replaces a rectangle of a texture's texels.
DIO_API void dio_update_texture(dio_batch *batch, dio_texture texture,
                                const dio_texture_update *texture_update);

// Adds or replaces a font.
DIO_API void dio_set_font(dio_batch *batch, dio_font font, const dio_font_data *data);

// As dio_set_font, under a new handle.
DIO_API dio_font dio_add_font(dio_batch *batch, const dio_font_data *data);

// Adds or replaces a list of 2D layers, which `remove` takes away.
DIO_API void dio_set_layers(dio_batch *batch, dio_key key, const dio_layer_list *layer_list);

// A live target shows this instance, light or playback as it now is, with no passage from before.
DIO_API void dio_snap(dio_batch *batch, dio_key key);

// The same for the camera: a cut, which also ends the history of upscaling and frame generation.
DIO_API void dio_snap_camera(dio_batch *batch);

// Adds or replaces a table of light styles.
DIO_API void dio_set_styles(dio_batch *batch, dio_styles styles, const dio_styles_data *data);

// As dio_set_styles, under a new handle.
DIO_API dio_styles dio_add_styles(dio_batch *batch, const dio_styles_data *data);

// Adds or replaces a shader.
DIO_API void dio_set_shader(dio_batch *batch, dio_shader shader, const dio_shader_data *data);

// As dio_set_shader, under a new handle.
DIO_API dio_shader dio_add_shader(dio_batch *batch, const dio_shader_data *data);

// Adds or replaces a buffer.
DIO_API void dio_set_buffer(dio_batch *batch, dio_buffer buffer, const dio_buffer_data *data);

// As dio_set_buffer, under a new handle.
DIO_API dio_buffer dio_add_buffer(dio_batch *batch, const dio_buffer_data *data);

// Replaces a part of a buffer.
DIO_API void dio_update_buffer(dio_batch *batch, dio_buffer buffer,
                               const dio_buffer_update *buffer_update);

// Adds or replaces a render plan, which `remove` takes away. Older plans run first.
DIO_API void dio_set_plan(dio_batch *batch, dio_key key, const dio_render_plan *render_plan);

// Sets what shaders read as `iMouse`.
DIO_API void dio_set_cursor(dio_batch *batch, const dio_cursor *cursor);

// Adds or replaces a cloud of splats.
DIO_API void dio_set_splats(dio_batch *batch, dio_splats splats, const dio_splat_data *data);

// As dio_set_splats, under a new handle.
DIO_API dio_splats dio_add_splats(dio_batch *batch, const dio_splat_data *data);

// Adds or replaces a flame.
DIO_API void dio_set_flame(dio_batch *batch, dio_flame flame, const dio_flame_data *data);

// As dio_set_flame, under a new handle.
DIO_API dio_flame dio_add_flame(dio_batch *batch, const dio_flame_data *data);

// Adds or replaces a height field.
DIO_API void dio_set_height_field(dio_batch *batch, dio_height_field height_field,
                                  const dio_height_data *data);

// As dio_set_height_field, under a new handle.
DIO_API dio_height_field dio_add_height_field(dio_batch *batch, const dio_height_data *data);

// Adds or replaces a tube field.
DIO_API void dio_set_tubes(dio_batch *batch, dio_tubes tubes, const dio_tube_field *tube_field);

// As dio_set_tubes, under a new handle.
DIO_API dio_tubes dio_add_tubes(dio_batch *batch, const dio_tube_field *data);

// Writes one column of a tube field.
DIO_API void dio_update_tubes(dio_batch *batch, dio_tubes tubes,
                              const dio_tube_column *tube_column);

// Adds or replaces a volume.
DIO_API void dio_set_volume(dio_batch *batch, dio_volume volume, const dio_volume_data *data);

// As dio_set_volume, under a new handle.
DIO_API dio_volume dio_add_volume(dio_batch *batch, const dio_volume_data *data);

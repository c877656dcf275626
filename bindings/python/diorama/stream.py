"""The records of the change stream. Each is a dict whose fields are all optional."""
# Generated from src/stream/stream.schema by `./dev generate`. Do not edit.

from collections.abc import Sequence
from typing import Any, Literal, NewType, TypedDict

from numpy.typing import ArrayLike, NDArray

Vector = Sequence[float] | NDArray[Any]

Mesh = NewType("Mesh", int)
Texture = NewType("Texture", int)
Material = NewType("Material", int)
Skin = NewType("Skin", int)
Clip = NewType("Clip", int)
Styles = NewType("Styles", int)
Font = NewType("Font", int)
HeightField = NewType("HeightField", int)
Tubes = NewType("Tubes", int)
Splats = NewType("Splats", int)
Flame = NewType("Flame", int)
Volume = NewType("Volume", int)
Shader = NewType("Shader", int)
Buffer = NewType("Buffer", int)

TextureFormat = Literal["rgba8", "file", "rgba32f", "canvas"]
"""
How a texture's bytes are laid out. Rows run from the top, with no padding.

rgba8: Four bytes a texel, with straight alpha. Colour maps read them as sRGB.
file: A whole PNG, JPEG, WebP, TGA, BMP, Radiance HDR or OpenEXR file, which gives the size.
rgba32f: Four floats a texel, in linear light.
canvas: No bytes: it is transparent until layers draw into it, or it is updated as rgba8.
"""


class TextureData(TypedDict, total=False):
    """An image."""

    format: TextureFormat
    """The layout of `bytes`."""
    width: int
    """In texels. Not used for a file."""
    height: int
    """In texels. Not used for a file."""
    bytes: ArrayLike
    """The texels or the file."""
    name: str
    """What warnings call it."""


Wrap = Literal["repeat", "clamp", "mirror"]
"""
What lies outside texture coordinates 0 to 1.

repeat: The texture again.
clamp: Its edge.
mirror: Its mirror image.
"""

Filter = Literal["smooth", "nearest", "smooth_unmipped", "nearest_unmipped"]
"""
How texels become pixels.

smooth: Bilinear, with mipmaps.
nearest: Square texels when magnified, with mipmaps.
smooth_unmipped: Bilinear, without mipmaps.
nearest_unmipped: Always the nearest texel.
"""


class Map(TypedDict, total=False):
    """A texture as one input of a material. Coordinates are scaled, rotated, then offset."""

    texture: Texture
    """Zero for none."""
    uv_set: int
    """Which of the mesh's coordinates it uses."""
    wrap_u: Wrap
    """Along the rows."""
    wrap_v: Wrap
    """Down the columns."""
    filter: Filter
    """How it is sampled."""
    offset: Vector
    """Added to the coordinates."""
    rotation: float
    """In radians, counter-clockwise."""
    scale: Vector
    """Multiplies the coordinates. Default: 1, 1."""


Blend = Literal["opaque", "mask", "over", "add", "multiply", "shadow", "smear"]
"""
How a surface meets what is behind it.

opaque: It hides it; alpha is ignored.
mask: It is opaque where alpha reaches the cutoff, and absent elsewhere.
over: It covers it in proportion to alpha.
add: Its light, times alpha, is added.
multiply: Its base colour filters it, in proportion to alpha.
shadow: It shows only the shadows that fall on it.
smear: It darkens what is behind it and shifts it by rows, wherever alpha reaches the cutoff.
"""


class LightStyle(TypedDict, total=False):
    """A light that can change without its surfaces being touched."""

    color: Vector
    """Multiplies baked light, in display space. Default: 1, 1, 1."""
    pattern: str
    """Letters that multiply it in turn: `a` is 0, `m` is 1 and `z` is 25/12. Empty: steady."""
    rate: float
    """Letters for each second of scene time. Default: 10."""


class StylesData(TypedDict, total=False):
    """A table of light styles. One past its end is white and steady."""

    styles: Sequence[LightStyle]
    """Numbered from 0."""


class TextureFrame(TypedDict, total=False):
    """One picture of an animated material."""

    base_color: Texture
    """Takes the place of the base colour map's texture."""
    emissive: Texture
    """The same for the emissive map; zero for none."""
    duration: float
    """In seconds of scene time. Default: 0.2."""


Sky = Literal["none", "backdrop", "layers", "box", "panorama"]
"""
What a sky surface shows along the view. Its base colour map is read at coordinates that come
from the direction alone, and then go through the map's transform.

none: It is an ordinary surface.
backdrop: The scene's backdrop.
layers: Clouds on a dome three times as wide as it is high, with x and z from -1 to 1. The
    emissive map lies over them by its alpha, and scrolls twice as fast.
box: Six square pictures in a column: +X, -X, +Y, -Y, +Z and -Z, each as a camera at the
    centre sees it. The sides have +Y up, the top +Z, and the bottom -Z.
panorama: A cylinder. u is the turn to the left from +X, from 0 to 1; v is the slope of the
    view, 0 at the horizon and -1 at 45 degrees above it.
"""


class MaterialData(TypedDict, total=False):
    """A surface in glTF's metallic-roughness model with its extensions. Colours are linear. Each
    map multiplies its factor, and uses the channels that glTF gives it."""

    base_color: Vector
    """Red, green, blue and alpha. Default: 1, 1, 1, 1."""
    metallic: float
    """0 for a dielectric, 1 for a metal."""
    roughness: float
    """0 for a mirror, 1 for matte. Default: 0.5."""
    emissive: Vector
    """The light that it gives off."""
    emissive_strength: float
    """Multiplies `emissive`. Default: 1."""
    blend: Blend
    """How it meets what is behind it."""
    alpha_cutoff: float
    """For `mask`. Default: 0.5."""
    two_sided: bool
    """Whether back faces are drawn."""
    unlit: bool
    """Shows exactly its base colour."""
    pixel_width: float
    """Of its points and lines, in pixels. Default: 1."""
    base_color_map: Map
    """sRGB colour and alpha."""
    metallic_roughness_map: Map
    """Roughness in green, metallic in blue."""
    normal_map: Map
    """In tangent space, with +Y up."""
    normal_scale: float
    """Scales the normal map's X and Y. Default: 1."""
    occlusion_map: Map
    """In red. It dims the environment's light."""
    occlusion_strength: float
    """0 turns the occlusion map off. Default: 1."""
    emissive_map: Map
    """sRGB."""
    ior: float
    """The index of refraction. Default: 1.5."""
    specular: float
    """The strength of a dielectric's reflection. Default: 1."""
    specular_map: Map
    """In alpha."""
    specular_color: Vector
    """Its tint when seen head-on. Default: 1, 1, 1."""
    specular_color_map: Map
    """sRGB."""
    specular_glossiness: bool
    """Reads `base_color` as diffuse, `specular_color` as reflectance, and 1 - `roughness` times
    the alpha of `specular_color_map` as glossiness."""
    clearcoat: float
    """The strength of a varnish on top."""
    clearcoat_map: Map
    """In red."""
    clearcoat_roughness: float
    """The varnish's roughness."""
    clearcoat_roughness_map: Map
    """In green."""
    clearcoat_normal_map: Map
    """The varnish's own normals."""
    clearcoat_normal_scale: float
    """Scales their X and Y. Default: 1."""
    sheen_color: Vector
    """The colour of cloth's soft rim."""
    sheen_color_map: Map
    """sRGB."""
    sheen_roughness: float
    """How far the sheen spreads."""
    sheen_roughness_map: Map
    """In alpha."""
    transmission: float
    """How much light passes through, as in glass."""
    transmission_map: Map
    """In red."""
    thickness: float
    """Of the volume, in the mesh's units; 0 for a thin wall."""
    thickness_map: Map
    """In green."""
    attenuation_color: Vector
    """What white becomes inside the volume. Default: 1, 1, 1."""
    attenuation_distance: float
    """After this many metres; 0 for never."""
    dispersion: float
    """20 over the Abbe number."""
    iridescence: float
    """The strength of a thin film's colours."""
    iridescence_map: Map
    """In red."""
    iridescence_ior: float
    """The film's index of refraction. Default: 1.3."""
    iridescence_thinnest: float
    """In nanometres, where its map is 0. Default: 100."""
    iridescence_thickest: float
    """In nanometres, where its map is 1 or absent. Default: 400."""
    iridescence_thickness_map: Map
    """In green."""
    anisotropy: float
    """How far highlights stretch, as on brushed metal."""
    anisotropy_rotation: float
    """In radians, from the tangent."""
    anisotropy_map: Map
    """Direction in red and green, strength in blue."""
    baked: bool
    """Its display colour is multiplied by baked light, which is the lightmap times the
    instance's fixed light, and its emissive colour is added as it is. Lights add their colour
    and intensity times max(n.l, 0) * max(1 - d²/range², 0)."""
    lightmap: Texture
    """For `baked`: light in display space, read at the second coordinates. An alpha below 255 is
    the number of the style that multiplies it."""
    lightmap_layers: int
    """The lightmap is this many pictures in a column, which are added. Default: 1."""
    lightmap_scale: float
    """The light that 255 stands for. Default: 2."""
    styles: Styles
    """The table that the lightmap's and the instance's style numbers refer to."""
    light_offset: float
    """Added to baked light."""
    light_table: Texture
    """Replaces baked light with its nearest texel. Columns are baked light from 0 to 1, and rows
    are depth along the view."""
    light_table_depth: float
    """The metres that its rows cover. Default: 64."""
    palette: Texture
    """For `baked`: the base colour map's red is a column of this, and the light table's red, 0
    to 255, is the row. Without a table, rows run from full light down to none."""
    sky: Sky
    """A sky surface is unlit, casts no shadow, and counts as nothing hit."""
    scroll: Vector
    """Added to each map's coordinates for each second of scene time."""
    warp: Vector
    """Liquid: u moves by this times sin(v * `warp_waves` + seconds), and v likewise by u."""
    warp_waves: Vector
    """Radians for each unit of u, and of v. Default: 8, 8."""
    reflected_uvs: bool
    """Chrome: the coordinates come from the normal as the camera sees it, with 0.5, 0.5 facing
    the camera."""
    frames: Sequence[TextureFrame]
    """Shown in turn, for ever, from scene time 0."""


Topology = Literal[
    "triangles", "triangle_strip", "triangle_fan", "lines", "line_strip", "line_loop", "points"
]
"""
What a part's indices describe.

triangles: Three for each triangle, counter-clockwise from the front.
triangle_strip: Each one makes a triangle with the two before it.
triangle_fan: Each one makes a triangle with the one before it and the first.
lines: Two for each line.
line_strip: Each one makes a line with the one before it.
line_loop: A strip that closes.
points: One for each point.
"""


class Part(TypedDict, total=False):
    """A run of a mesh's indices, or of its vertices if it has none, with one material."""

    first: int
    """Where the run starts."""
    count: int
    """Its length."""
    topology: Topology
    """What it describes."""
    material: Material
    """Zero for the default material."""


class MorphTarget(TypedDict, total=False):
    """Offsets that are added, times a weight, to every vertex of a mesh."""

    positions: ArrayLike
    """Added to the positions. 3 numbers for each element."""
    normals: ArrayLike
    """Added to the normals. 3 numbers for each element."""
    tangents: ArrayLike
    """Added to the tangents. 3 numbers for each element."""


class MeshData(TypedDict, total=False):
    """Vertices, and the parts that are drawn from them. Only the positions are needed."""

    positions: ArrayLike
    """In metres. 3 numbers for each element."""
    normals: ArrayLike
    """Where absent or zero, faces are flat, and points and lines are unlit. 3 numbers for each
    element."""
    tangents: ArrayLike
    """With the bitangent's sign. Where absent or zero, they are derived. 4 numbers for each
    element."""
    uvs: ArrayLike
    """Texture coordinates, with 0, 0 at the top left. 2 numbers for each element."""
    second_uvs: ArrayLike
    """Another set. 2 numbers for each element."""
    colors: ArrayLike
    """Linear; they multiply the base colour. 4 numbers for each element."""
    joints: ArrayLike
    """Indices into the instance's skin. 4 numbers for each element."""
    weights: ArrayLike
    """One for each joint. A vertex with none is not skinned. 4 numbers for each element."""
    more_joints: ArrayLike
    """For up to eight joints a vertex. 4 numbers for each element."""
    more_weights: ArrayLike
    """One for each of those. 4 numbers for each element."""
    indices: ArrayLike
    """Absent: the vertices in order."""
    parts: Sequence[Part]
    """Absent: one part of triangles."""
    morphs: Sequence[MorphTarget]
    """Weighted by each instance."""


class SkinData(TypedDict, total=False):
    """A skeleton. A skinned vertex follows its joints through the world, whatever the transform
    of the instance that shows it."""

    joints: ArrayLike
    """The instances that are its bones."""
    inverse_binds: ArrayLike
    """Column-major, from the mesh's space to each bone's. Absent: none. 16 numbers for each
    element."""


Facing = Literal["fixed", "upright", "camera"]
"""
How an instance turns to the camera. A billboard's mesh has +X to the right and +Y up. It
keeps its place and its scale.

fixed: It does not.
upright: About the world's +Y, to lie as nearly parallel to the picture as it can.
camera: To lie parallel to the picture.
"""

DepthRule = Literal["nearest", "in_front", "untested", "standing"]
"""
What hides an instance.

nearest: Whatever is nearer.
in_front: Only nearer instances that are in front too, as for a held weapon. It casts no
    shadow.
untested: Nothing. It casts no shadow.
standing: Whatever is nearer, except level surfaces at or beyond its `floor` and `ceiling`.
"""


class Instance(TypedDict, total=False):
    """A place in the scene, which may show a mesh and may carry other instances, lights and the
    camera."""

    mesh: Mesh
    """Zero for a group or a bone."""
    material: Material
    """If not zero, used for all parts."""
    position: Vector
    """In the parent's space."""
    rotation: Vector
    """A quaternion, of any length. Default: 0, 0, 0, 1."""
    scale: Vector
    """Applied first. Default: 1, 1, 1."""
    parent: int
    """An instance, or zero for the world."""
    label: int
    """What the ids picture shows for it."""
    hidden: bool
    """Hides it and all that it carries."""
    no_shadow: bool
    """It casts no shadow."""
    skin: Skin
    """The skeleton that its mesh follows."""
    morph_weights: ArrayLike
    """One for each of the mesh's morph targets; missing ones are 0."""
    blend_mesh: Mesh
    """A second pose of the same vertices."""
    blend: float
    """How far the mesh has moved towards it."""
    facing: Facing
    """Makes it a billboard."""
    part_per_view: bool
    """Only one part of its mesh is drawn: the first when it is seen from its +X, and the rest at
    even steps counter-clockwise about +Y."""
    depth_rule: DepthRule
    """What hides it."""
    floor: float
    """For `standing`: the floor's height above its origin, in metres."""
    ceiling: float
    """The same for the ceiling. Default: 1000."""
    swell: float
    """Moves each vertex this far along its normal, in the mesh's units."""
    tint: Vector
    """Linear; multiplies the base colour of its materials. Default: 1, 1, 1, 1."""
    fixed_light: Vector
    """For `baked` materials: the light from all around, in display space. Default: 1, 1, 1."""
    fixed_sun: Vector
    """Added to that, times max(n.l, 0)."""
    fixed_toward: Vector
    """The direction to that sun, in the world. Default: 0, 1, 0."""
    style: int
    """If not zero, the number of the light style that multiplies its fixed light."""
    splats: Splats
    """Gaussian splats that it shows."""
    splat_cutoff: float
    """If not zero, each splat is an opaque surface wherever its alpha reaches this."""
    flame: Flame
    """A fractal flame that it shows, in its XY plane."""
    sdf: Shader
    """A distance function that it shows, in its material."""
    sdf_bounds: Vector
    """Half the size of the box around its origin within which that is marched. Default: 1, 1, 1."""
    sdf_steps: int
    """The most steps that a ray takes through the box. Default: 96."""
    sdf_parameters: Vector
    """What the shader reads as `iParameter(0)` to `iParameter(3)`."""
    volume: Volume
    """A volume that it shows."""
    height_field: HeightField
    """A height field that it shows in place of a mesh."""
    tubes: Tubes
    """A tube field that it shows in place of a mesh."""
    glow: float
    """It emits this many times its base colour, vertex colours included."""


class Transform(TypedDict, total=False):
    """Where an instance is in its parent's space."""

    position: Vector
    """In metres."""
    rotation: Vector
    """A quaternion, of any length. Default: 0, 0, 0, 1."""
    scale: Vector
    """Applied first. Default: 1, 1, 1."""


class Moves(TypedDict, total=False):
    """New transforms for many instances. What is absent stays as it is."""

    keys: ArrayLike
    """The instances."""
    positions: ArrayLike
    """In metres. 3 numbers for each element."""
    rotations: ArrayLike
    """Quaternions. 4 numbers for each element."""
    scales: ArrayLike
    """Along each axis. 3 numbers for each element."""


LightKind = Literal["sun", "point", "spot"]
"""
The shape of a light.

sun: From far away, in lux.
point: From one place, in candela.
spot: From one place into a cone, in candela.
"""


class Light(TypedDict, total=False):
    """A punctual light."""

    kind: LightKind
    """Its shape."""
    color: Vector
    """Linear. Default: 1, 1, 1."""
    intensity: float
    """In lux or candela. Default: 1."""
    position: Vector
    """In the parent's space."""
    direction: Vector
    """Where a sun or a spot shines, in the parent's space. Default: 0, 0, -1."""
    range: float
    """Where it has faded out, in metres; 0 for nowhere."""
    inner_angle: float
    """Where a spot starts to fade, in radians from its axis."""
    outer_angle: float
    """Where it is dark. Default: 0.785398163."""
    parent: int
    """An instance, or zero for the world."""
    no_shadow: bool
    """It casts no shadows."""
    radius: float
    """Softens traced shadows: in metres, or for a sun in radians. Default: 0.02."""


Projection = Literal["perspective", "orthographic", "pinhole"]
"""
How the scene falls on the picture.

perspective: By `fov`.
orthographic: By `height`.
pinhole: By `intrinsics`.
"""


class Camera(TypedDict, total=False):
    """The point of view. It looks down its -Z, with its +Y up."""

    position: Vector
    """In the parent's space."""
    rotation: Vector
    """A quaternion, of any length. Default: 0, 0, 0, 1."""
    projection: Projection
    """Which of the next three is used."""
    fov: float
    """The vertical field of view, in radians. Default: 0.785398163."""
    height: float
    """The height of the view, in metres. Default: 2."""
    intrinsics: Vector
    """fx, fy, cx and cy in pixels. The top-left pixel's centre is 0, 0."""
    near: float
    """Nothing nearer is drawn. 0: close enough to cut nothing that matters."""
    parent: int
    """An instance, or zero for the world. Its scale is ignored."""
    viewport: Vector
    """The left, top, width and height of the view, as shares of the picture. The rest is black.
    Default: 0, 0, 1, 1."""
    pixel_aspect: float
    """The view looks this much taller than it is, as with tall pixels. Its vertical extent
    stays. Default: 1."""
    blocks: Vector
    """If not zero, the view is a grid of this many blocks across and down, each of one colour."""


Surroundings = Literal["none", "studio", "sky", "texture", "gradient"]
"""
Where the light around the scene comes from.

none: Nowhere.
studio: A built-in room with soft boxes.
sky: A built-in clear day.
texture: The environment's texture.
gradient: The environment's three sky colours.
"""

Backdrop = Literal["color", "transparent", "surroundings", "sky"]
"""
What shows where nothing is drawn.

color: Exactly the background colour.
transparent: Nothing: alpha is 0.
surroundings: The surroundings.
sky: What the first material with a sky picture shows; without one, the background colour.
"""


class Environment(TypedDict, total=False):
    """What is around the scene."""

    surroundings: Surroundings
    """The light from all around."""
    texture: Texture
    """A latitude-longitude panorama whose middle is +X."""
    intensity: float
    """Multiplies the surroundings. Default: 1."""
    rotation: float
    """Turns them about +Y, in radians."""
    zenith_color: Vector
    """Linear, for a gradient. Default: 0.2, 0.4, 0.9."""
    horizon_color: Vector
    """Linear, for a gradient. Default: 0.8, 0.85, 0.9."""
    ground_color: Vector
    """Linear, for a gradient. Default: 0.2, 0.18, 0.16."""
    ambient: Vector
    """Every lit surface also shows this times its diffuse colour."""
    backdrop: Backdrop
    """What is behind everything."""
    background_color: Vector
    """In sRGB, as the picture shows it. Default: 0.13, 0.13, 0.14."""
    fog_density: float
    """The extinction of the air, for each metre."""
    fog_color: Vector
    """Linear: what a far surface fades to. Default: 0.8, 0.85, 0.9."""


ToneMap = Literal["neutral", "aces", "agx", "clamp"]
"""
How light becomes display values.

neutral: Khronos PBR Neutral, which keeps base colours true.
aces: A filmic fit of ACES.
agx: AgX, which fades bright colours to white.
clamp: Light above 1 is cut off.
"""

DebugView = Literal[
    "none",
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
    "reservoir_count",
]
"""
A picture of what the renderer knows, shown in place of the lit one.

none: The lit picture.
albedo: The base colour, with its maps and no light.
normals: The shading normal in world space, from -1 as 0 to 1 as 255.
depth: From white at the nearest of the scene to dark at the farthest.
ids: A colour for each label.
clusters: A colour for each cluster of primitives that is drawn.
overdraw: How many surfaces lie behind the pixel.
cascades: Which of the sun's shadow maps is read.
light_count: How many lights are evaluated.
sdf_objects: A colour for each SDF object, and grey for meshes.
sdf_steps: How many steps each SDF object took to hit.
raw_signal: What this frame's rays found, before the denoiser.
history_age: How many frames the denoiser has averaged, up to white at 24.
history_weight: The share of the denoiser's mean that is from earlier frames.
rejection: Why history was dropped: grey for none, red for the id, green for depth, blue for
    the normal, yellow for the support.
reservoir_weight: The weight of the light that the shadow ray goes to.
reservoir_count: How many candidates it was chosen from, up to white at 64.
"""


class Effects(TypedDict, total=False):
    """What is asked of the frame. A new scene has shadows, anti-aliasing and ambient occlusion
    on."""

    shadows: bool
    """From the sun, and from the point and spot lights that matter most."""
    aa: bool
    """Smooth edges."""
    ao: bool
    """Ambient occlusion."""
    bloom: bool
    """A glow around bright light."""
    tone_map: ToneMap
    """How light is shown."""
    exposure: float
    """In stops."""
    bloom_strength: float
    """The share of light that is spread. Default: 0.04."""
    shadow_size: int
    """Texels along the side of each of the sun's maps. Default: 2048."""
    shadow_cascades: int
    """How many maps the sun has; 0 for as many as the view needs."""
    anisotropy: int
    """The most samples that a graphics card takes of a slanted texture. Default: 8."""
    gamma: float
    """Display values are raised to 1 over this, so more is brighter. Default: 1."""
    contrast: float
    """They are then multiplied by this. Default: 1."""
    brightness: float
    """This is then added."""
    debug: DebugView
    """What to show in place of the lit picture."""
    path_trace: bool
    """Follows light through every bounce, in place of the effects that stand in for that."""
    rt_shadows: bool
    """Soft shadows from every light, by rays. Where nothing traces rays, `shadows` stands in."""
    rt_ao: bool
    """Ambient occlusion by rays. Where nothing traces rays, `ao` stands in."""
    rt_reflections: bool
    """Mirror and glossy reflections by rays."""
    gi: bool
    """Light that bounces between surfaces, by rays. It brings `rt_ao` with it."""
    upscale: bool
    """Real-time frames are drawn at `render_scale` and built up over time. For stills it means
    `aa`."""
    render_scale: float
    """Of each side, for `upscale`. At 1 that is temporal anti-aliasing. Default: 0.5."""
    frame_generation: bool
    """A live target shows a frame between each two that it draws, while that shows more of them."""


Curve = Literal["linear", "step", "cubic"]
"""
How a channel passes from one keyframe to the next.

linear: In a straight line; rotations along the shorter arc.
step: At once.
cubic: On a Hermite spline. Each keyframe has an in-tangent, a value and an out-tangent.
"""


class Channel(TypedDict, total=False):
    """Keyframes for one field of an instance, a light, a material or the camera."""

    target: int
    """A key or a material's id; zero for the camera."""
    field: str
    """A float or boolean field, such as `rotation`, `morph_weights` or `normal_map.offset`."""
    curve: Curve
    """Between keyframes."""
    times: ArrayLike
    """In seconds, never decreasing."""
    values: ArrayLike
    """The field's numbers for each keyframe in turn."""
    camera_parent: int
    """If not zero, it moves the camera only while that has this parent."""


class ClipData(TypedDict, total=False):
    """An animation."""

    name: str
    """What it is played by."""
    root: int
    """The instance that it belongs to, which tells clips of one name apart."""
    channels: Sequence[Channel]
    """A channel whose target is gone does nothing."""


class Playback(TypedDict, total=False):
    """A clip being played. Its time is `time` + `speed` * (scene time - `start`). Playbacks that
    drive one field are mixed by weight, with the field's own value making up any weight short
    of 1."""

    clip: Clip
    """The clip, or zero to find it by name."""
    name: str
    """The clip's name."""
    root: int
    """The clip's root, where several have that name."""
    time: float
    """The clip's time at `start`."""
    speed: float
    """Clip seconds for each scene second. Default: 1."""
    start: float
    """A scene time."""
    loop: bool
    """Whether it starts again after its last keyframe."""
    weight: float
    """Its share. Default: 1."""
    fade_from: float
    """The weight at `start`."""
    fade_time: float
    """The seconds after `start` in which the weight reaches `weight`."""


class TextureUpdate(TypedDict, total=False):
    """New texels for a rectangle of a texture."""

    x: int
    """Its first column."""
    y: int
    """Its first row."""
    width: int
    """In texels; 0 for the rest of each row."""
    height: int
    """In texels."""
    bytes: ArrayLike
    """As rgba8, or as rgba32f if the texture holds floats."""


class FontData(TypedDict, total=False):
    """A typeface with outlines."""

    bytes: ArrayLike
    """A whole TrueType or OpenType file."""
    name: str
    """What errors call it."""


Sampling = Literal["bilinear", "nearest"]
"""
How a sprite's texels become pixels.

bilinear: A mix of the four around the pixel's centre, from inside the source rectangle.
nearest: The one under the pixel's centre.
"""

SpriteBlend = Literal["over", "add", "subtract"]
"""
How a sprite meets what is behind it.

over: It covers it in proportion to alpha.
add: Its colour, times alpha, is added.
subtract: Its colour, times alpha, is the share that is taken away.
"""


class Sprite(TypedDict, total=False):
    """A rectangle of a texture. It is scaled and turned about its origin, which lands on its
    position."""

    texture: Texture
    """Zero for plain white, 1 by 1 unless `source` has a size."""
    source: Vector
    """x, y, width and height in texels. A size of 0 reaches the edge."""
    position: Vector
    """In the layer's units, with y down."""
    origin: Vector
    """In texels from the rectangle's top left corner."""
    rotation: float
    """In radians, clockwise."""
    scale: Vector
    """Units for each texel. Default: 1, 1."""
    mirror_x: bool
    """Swaps left and right inside the rectangle."""
    mirror_y: bool
    """Swaps top and bottom."""
    tint: Vector
    """sRGB and alpha; it multiplies the texels. Default: 1, 1, 1, 1."""
    sampling: Sampling
    """How it is sampled."""
    blend: SpriteBlend
    """How it is blended."""


class SpriteArrays(TypedDict, total=False):
    """Many sprites, packed. Each is `shared`, but for what the arrays that are present say."""

    shared: Sprite
    """What they have in common."""
    positions: ArrayLike
    """In the layer's units. 2 numbers for each element."""
    sources: ArrayLike
    """In texels. 4 numbers for each element."""
    origins: ArrayLike
    """In texels. 2 numbers for each element."""
    rotations: ArrayLike
    """In radians."""
    scales: ArrayLike
    """Units for each texel. 2 numbers for each element."""
    tints: ArrayLike
    """sRGB and alpha, from 0 to 255. 4 numbers for each element."""
    mirrors: ArrayLike
    """1 for `mirror_x`, plus 2 for `mirror_y`."""


class ColumnTable(TypedDict, total=False):
    """A texture redrawn column by column across the port. What falls outside it is black."""

    source: Texture
    """It is sampled bilinearly."""
    columns: ArrayLike
    """For each: u from 0 to 1, its height as a share of the port's, and a shade from 0 to 1. 3
    numbers for each element."""


class CellGrid(TypedDict, total=False):
    """Characters in equal cells, row by row from the port's top left corner, as in a terminal."""

    columns: int
    """Cells in a row."""
    cell_size: Vector
    """Width and height, in pixels. Default: 8, 16."""
    font: Font
    """Zero for the default monospaced one."""
    characters: ArrayLike
    """Unicode code points; 0 for none."""
    foregrounds: ArrayLike
    """sRGB and alpha. Absent: white. 4 numbers for each element."""
    backgrounds: ArrayLike
    """sRGB and alpha. Absent: transparent. 4 numbers for each element."""


Align = Literal["left", "center", "right"]
"""
Where the lines of a text lie against its position.

left: They start there.
center: Their middles are there.
right: They end there.
"""

VerticalAlign = Literal["top", "middle", "bottom", "baseline"]
"""
Which part of a text lies at its position.

top: The top of the first line.
middle: Half way down.
bottom: The bottom of the last line.
baseline: The first line's baseline.
"""


class Text(TypedDict, total=False):
    """Lines of UTF-8, in any mix of scripts and directions."""

    string: str
    """A line feed starts a new line."""
    position: Vector
    """In the layer's units, from the anchor or the pin."""
    anchor: Vector
    """A share of the port's size: 1, 1 measures from its bottom right corner."""
    size: float
    """The font's em, in the layer's units. Default: 16."""
    color: Vector
    """sRGB and alpha. Default: 1, 1, 1, 1."""
    font: Font
    """Zero for the default. What it lacks is taken from the default."""
    monospace: bool
    """Makes the default font a monospaced one."""
    align: Align
    """Across."""
    vertical_align: VerticalAlign
    """Down."""
    wrap_width: float
    """Longer lines are broken between words; 0 for never."""
    line_spacing: float
    """Multiplies the font's own. Default: 1."""
    background: Vector
    """sRGB and alpha of a box behind it."""
    padding: float
    """How far that box reaches past the lines."""
    pinned: bool
    """It is a label that follows `pin_position` in the 3D view."""
    pin_position: Vector
    """In the space of `pin_parent`."""
    pin_parent: int
    """An instance, which also pins it. While that is hidden or gone, so is the label."""


class Layer(TypedDict, total=False):
    """2D content, all of it optional, drawn in the order of these fields. Colours are display
    values."""

    canvas: Texture
    """The texture that it draws into. Zero for the picture."""
    under: bool
    """It lies under the 3D view, not over it."""
    port: Vector
    """x, y, width and height in pixels, outside which nothing is drawn. A size of 0 reaches the
    edge."""
    view: Vector
    """x, y, width and height of what the port shows, in units. With a size of 0 a unit is a
    pixel."""
    clear: bool
    """Replaces all that is in the port with `clear_color`."""
    clear_color: Vector
    """sRGB and alpha."""
    columns: ColumnTable
    """A texture redrawn by columns."""
    sprites: Sequence[Sprite]
    """Later ones lie on top."""
    packed: SpriteArrays
    """More sprites, in the form that is quickest."""
    grid: CellGrid
    """Characters in cells."""
    texts: Sequence[Text]
    """Text and labels."""
    overlay: Texture
    """Stretched over the whole port."""
    premultiplied: bool
    """The overlay's colours are already multiplied by its alpha."""
    tint: Vector
    """An sRGB colour that the port fades to, and how far."""


class LayerList(TypedDict, total=False):
    """Layers that are drawn every frame, until the list is replaced or removed."""

    layers: Sequence[Layer]
    """Later ones lie on top."""
    order: int
    """A list lies on top of those with a lower order, then of older ones."""


class SplatData(TypedDict, total=False):
    """Gaussian splats. They carry their own light, and cast no shadow."""

    positions: ArrayLike
    """In metres. 3 numbers for each element."""
    scales: ArrayLike
    """Standard deviations along its own axes, in metres. 3 numbers for each element."""
    rotations: ArrayLike
    """Quaternions, of any length. Absent or zero: no rotation. 4 numbers for each element."""
    colors: ArrayLike
    """sRGB, averaged over all directions, and the opacity at its centre. 4 numbers for each
    element."""
    harmonics: ArrayLike
    """For each splat, the red, green and blue of each spherical harmonic of degrees 1 to 3."""
    linear: bool
    """The colours and harmonics are linear, and not sRGB."""


VariationKind = Literal[
    "linear",
    "sinusoidal",
    "spherical",
    "swirl",
    "horseshoe",
    "polar",
    "handkerchief",
    "heart",
    "disc",
    "spiral",
    "hyperbolic",
    "diamond",
    "ex",
    "julia",
    "bent",
    "waves",
    "fisheye",
    "popcorn",
    "exponential",
    "power",
    "cosine",
    "rings",
    "fan",
    "blob",
    "pdj",
    "fan2",
    "rings2",
    "eyefish",
    "bubble",
    "cylinder",
    "perspective",
    "noise",
    "julian",
    "juliascope",
    "blur",
    "gaussian_blur",
    "radial_blur",
    "pie",
    "ngon",
    "curl",
    "rectangles",
    "arch",
    "tangent",
    "square",
    "rays",
    "blade",
    "secant2",
    "twintrian",
    "cross",
    "disc2",
    "super_shape",
    "flower",
    "conic",
    "parabola",
    "bent2",
    "bipolar",
    "boarders",
    "butterfly",
    "cell",
    "cpow",
    "curve",
    "edisc",
    "elliptic",
    "escher",
    "foci",
    "lazysusan",
    "loonie",
    "pre_blur",
    "modulus",
    "oscilloscope",
    "polar2",
    "popcorn2",
    "scry",
    "separation",
    "split",
    "splits",
    "stripes",
    "wedge",
    "wedge_julia",
    "wedge_sph",
    "whorl",
    "waves2",
    "exp",
    "log",
    "sin",
    "cos",
    "tan",
    "sec",
    "csc",
    "cot",
    "sinh",
    "cosh",
    "tanh",
    "sech",
    "csch",
    "coth",
    "auger",
    "flux",
    "mobius",
]
"""
A function of the plane, with its number in flam3 and its parameters.

linear: 0.
sinusoidal: 1.
spherical: 2.
swirl: 3.
horseshoe: 4.
polar: 5.
handkerchief: 6.
heart: 7.
disc: 8.
spiral: 9.
hyperbolic: 10.
diamond: 11.
ex: 12.
julia: 13.
bent: 14.
waves: 15.
fisheye: 16.
popcorn: 17.
exponential: 18.
power: 19.
cosine: 20.
rings: 21.
fan: 22.
blob: 23: low, high, waves.
pdj: 24: a, b, c, d.
fan2: 25: x, y.
rings2: 26: val.
eyefish: 27.
bubble: 28.
cylinder: 29.
perspective: 30: angle, dist.
noise: 31.
julian: 32: power, dist.
juliascope: 33: power, dist.
blur: 34.
gaussian_blur: 35.
radial_blur: 36: angle.
pie: 37: slices, rotation, thickness.
ngon: 38: sides, power, circle, corners.
curl: 39: c1, c2.
rectangles: 40: x, y.
arch: 41.
tangent: 42.
square: 43.
rays: 44.
blade: 45.
secant2: 46.
twintrian: 47.
cross: 48.
disc2: 49: rot, twist.
super_shape: 50: rnd, m, n1, n2, n3, holes.
flower: 51: petals, holes.
conic: 52: eccentricity, holes.
parabola: 53: height, width.
bent2: 54: x, y.
bipolar: 55: shift.
boarders: 56.
butterfly: 57.
cell: 58: size.
cpow: 59: r, i, power.
curve: 60: xamp, yamp, xlength, ylength.
edisc: 61.
elliptic: 62.
escher: 63: beta.
foci: 64.
lazysusan: 65: spin, space, twist, x, y.
loonie: 66.
pre_blur: 67.
modulus: 68: x, y.
oscilloscope: 69: separation, frequency, amplitude, damping.
polar2: 70.
popcorn2: 71: x, y, c.
scry: 72.
separation: 73: x, xinside, y, yinside.
split: 74: xsize, ysize.
splits: 75: x, y.
stripes: 76: space, warp.
wedge: 77: angle, hole, count, swirl.
wedge_julia: 78: angle, count, power, dist.
wedge_sph: 79: angle, hole, count, swirl.
whorl: 80: inside, outside.
waves2: 81: freqx, scalex, freqy, scaley.
exp: 82.
log: 83.
sin: 84.
cos: 85.
tan: 86.
sec: 87.
csc: 88.
cot: 89.
sinh: 90.
cosh: 91.
tanh: 92.
sech: 93.
csch: 94.
coth: 95.
auger: 96: sym, weight, freq, scale.
flux: 97: spread.
mobius: 98: re_a, im_a, re_b, im_b, re_c, im_c, re_d, im_d.
"""


class Variation(TypedDict, total=False):
    """One term of a flame's function."""

    kind: VariationKind
    """Which."""
    weight: float
    """Its share, which may be negative. Default: 1."""
    parameters: Vector
    """In the order that its kind lists them."""


class FlameFunction(TypedDict, total=False):
    """An affine map, then a sum of variations, then another affine map. A map's numbers are the
    images of the x axis, the y axis and the origin."""

    weight: float
    """How often it is chosen. Default: 1."""
    affine: Vector
    """The first map. Default: 1, 0, 0, 1, 0, 0."""
    variations: Sequence[Variation]
    """Of two of one kind, the later counts."""
    post: Vector
    """The last map. Default: 1, 0, 0, 1, 0, 0."""
    color: float
    """A place in the palette."""
    color_speed: float
    """How far a point's colour moves towards that. Default: 0.5."""
    visibility: float
    """The share of its points that are drawn. Default: 1."""
    next_weights: ArrayLike
    """They multiply the functions' weights after this one; missing ones are 1."""


class FlameData(TypedDict, total=False):
    """A fractal flame (Draves and Reckase), or an affine iterated function system. Its own y
    runs down."""

    functions: Sequence[FlameFunction]
    """One is chosen at each step."""
    has_final: bool
    """Whether `final_function` is used."""
    final_function: FlameFunction
    """Applied to each point as it is drawn."""
    palette: ArrayLike
    """sRGB. 3 numbers for each element."""
    smooth_palette: bool
    """Mixes neighbouring colours."""
    center: Vector
    """The point that lies at its instance's origin."""
    rotation: float
    """About that, in radians, counter-clockwise."""
    size: Vector
    """The width and height of its frame. A unit is a metre. Default: 2, 2."""
    unbounded: bool
    """An orthographic camera that faces it squarely also sees what is outside the frame."""
    quality: float
    """Points for each pixel of a finished picture. Default: 100."""
    supersample: int
    """Cells along a pixel's side, in stills. Default: 1."""
    filter: float
    """Twice the standard deviation of the pixel filter, in pixels. Default: 0.5."""
    blur_radius: float
    """Density estimation: a lone point is spread this many pixels."""
    blur_minimum: float
    """The densest cell is spread this many."""
    blur_curve: float
    """The radius falls with this power of a cell's points. Default: 0.4."""
    brightness: float
    """Multiplies the logarithm of density. Default: 4."""
    gamma: float
    """That is raised to 1 over this. Default: 4."""
    gamma_threshold: float
    """Below this it passes into a straight line. Default: 0.01."""
    vibrancy: float
    """1 applies gamma to density, and 0 to each channel. Default: 1."""
    highlight_power: float
    """From 0 up, how fast overexposed colours whiten. At -1 their channels are cut off. Default:
    -1."""


ShaderKind = Literal["image", "compute", "proxy", "sdf"]
"""
Which function a shader defines.

image: `mainImage`, for each pixel of a picture, as on Shadertoy.
compute: `mainCompute`, for each thread.
proxy: `mainProxy`, for each pixel that sees a box.
sdf: `sdfDistance`, and `sdfSurface` if it likes, for an instance.
"""

ShaderLanguage = Literal["glsl", "hlsl_names", "hlsl"]
"""
What a shader is written in.

glsl: GLSL 4.6.
hlsl_names: GLSL after `#include <hlsl_names>`, which gives it HLSL's names for types and
    intrinsics.
hlsl: HLSL, with the same entry points and names.
"""


class ShaderData(TypedDict, total=False):
    """A client's shader. It is compiled when its batch is submitted, and a mistake refuses the
    batch."""

    kind: ShaderKind
    """A replacement must be of the same kind."""
    source: str
    """Its text."""
    name: str
    """The file that messages name."""
    language: ShaderLanguage
    """What it is written in."""


DataFormat = Literal["automatic", "rgba16f", "rgba8", "rgba32f", "r32f", "r32u"]
"""
What a texel of a buffer or of a plan's target holds.

automatic: r32u in a buffer, and rgba16f in a target.
rgba16f: Four half floats.
rgba8: Four bytes, read as 0 to 1.
rgba32f: Four floats.
r32f: One float.
r32u: One 32-bit word, of any meaning.
"""


class BufferData(TypedDict, total=False):
    """Data that passes read: an array of structures, or a texture in two or three dimensions."""

    format: DataFormat
    """Of its texels."""
    size: Vector
    """Texels along x, y and z; 0 counts as 1. With all 0, it is one row as long as `bytes`."""
    bytes: ArrayLike
    """With x changing fastest. Absent: zeros."""


class BufferUpdate(TypedDict, total=False):
    """New bytes for a part of a buffer."""

    offset: int
    """Where they go, in bytes."""
    bytes: ArrayLike
    """They must end inside the buffer."""


class PlanTarget(TypedDict, total=False):
    """A picture that passes draw and read. It starts each frame as zeros."""

    name: str
    """What passes call it."""
    format: DataFormat
    """Of its texels."""
    size: Vector
    """Texels along x, y and z; 0 counts as 1. With all 0, it follows the picture's size."""
    scale: float
    """Multiplies the picture's size. Default: 1."""
    texture: Texture
    """Takes its texels before the scene is drawn, and gives it its size and format."""


PlanWrap = Literal["clamp", "repeat", "mirror"]
"""
What a channel shows outside 0 to 1.

clamp: Its edge.
repeat: Itself again.
mirror: Its mirror image.
"""


class PlanChannel(TypedDict, total=False):
    """One of a pass's `iChannel0` to `iChannel7`. It has a name, a texture or a buffer, or is
    unused."""

    name: str
    """A target, or the scene's `color`, `depth`, `normals`, `ids` or `motion`."""
    texture: Texture
    """Read as it is stored, without turning sRGB into light."""
    buffer: Buffer
    """Read as texels or as words."""
    previous: bool
    """The target as the frame before left it."""
    writes: bool
    """The shader may write to the target."""
    nearest: bool
    """`texture()` does not filter."""
    wrap: PlanWrap
    """For `texture()`."""
    mipmap: bool
    """It has mip levels, which `texture()` filters between."""
    cube: bool
    """`texture()` takes a direction. It is six slices, a column of six squares, or else a
    panorama."""


PassPoint = Literal["after_tone_map", "after_lighting", "before_scene"]
"""
When in the frame a pass runs.

after_tone_map: Last but for 2D layers. `color` holds display values.
after_lighting: Before bloom and the tone map. `color` holds linear light.
before_scene: First. There is no `color` yet.
"""

PassBlend = Literal["replace", "opaque", "over", "add"]
"""
How what a pass draws meets what is there.

replace: All four channels are stored.
opaque: The same, with an alpha of 1.
over: It covers it in proportion to alpha.
add: Its colour, times alpha, is added.
"""


class PlanPass(TypedDict, total=False):
    """A run of a shader, or without one a view of the scene."""

    name: str
    """What messages call it."""
    shader: Shader
    """Zero to draw the scene from `camera`, as display values."""
    point: PassPoint
    """When it runs. One with a `mesh` or no shader always runs before the scene."""
    output: str
    """The target that it draws. Empty: `color`, or nothing for a compute shader."""
    blend: PassBlend
    """How it is drawn."""
    channels: Sequence[PlanChannel]
    """What the shader reads, from `iChannel0`."""
    parameters: ArrayLike
    """What it reads as `iParameter(i)`."""
    threads: Vector
    """For a compute shader; 0 counts as 1. With all 0, one for each texel of the first target
    that it writes, or each vertex of `mesh`."""
    mesh: Mesh
    """A compute shader writes its vertices, within the box around its own positions."""
    low: Vector
    """For a proxy shader: one corner of its box, in the world."""
    high: Vector
    """The opposite corner."""
    camera: Camera
    """For a pass with no shader."""


class RenderPlan(TypedDict, total=False):
    """Passes of the client's own, which run every frame until the plan is replaced or removed.
    Each runs after those that write the targets that it reads, and otherwise in the order
    given."""

    targets: Sequence[PlanTarget]
    """One keeps its texels when the plan is replaced, if it keeps its name and shape."""
    passes: Sequence[PlanPass]
    """In any order."""
    show: str
    """A target, or one of the scene's pictures, to show in place of the frame."""
    parent: int
    """An instance, with which it is removed."""


class Cursor(TypedDict, total=False):
    """The pointer as shaders see it, in shares of the picture from its top left corner."""

    position: Vector
    """Where it last was with its button down."""
    pressed_at: Vector
    """Where the button went down."""
    down: bool
    """Whether it still is."""


class Ramp(TypedDict, total=False):
    """Colours at even steps from 0 to 1."""

    colors: ArrayLike
    """Linear. 3 numbers for each element."""


class VolumeData(TypedDict, total=False):
    """A box of smoke, cloud or fire, centred on its instance."""

    resolution: Vector
    """Its cells along x, y and z."""
    densities: ArrayLike
    """At the cells' centres, from the lowest corner. x runs fastest, then y."""
    size: Vector
    """Of the box, in metres. Default: 2, 2, 2."""
    extinction: float
    """A metre of density 1 lets exp(-this) of the light through. Default: 1."""
    albedo: Vector
    """The share of the stopped light that is scattered. Linear. Default: 1, 1, 1."""
    emission: float
    """A metre gives off this times the density times the ramp's colour."""
    ramp: Ramp
    """By density. With no colours, a black body's."""


class Brush(TypedDict, total=False):
    """Adds amplitude * (1 - q²)^falloff to the height, where q runs from 0 at its centre to 1 at
    its rim."""

    position: Vector
    """x and z; on a sphere, longitude and latitude in radians."""
    radius: float
    """In metres. Default: 1."""
    cross_radius: float
    """If not zero, it is an ellipse with this radius across."""
    rotation: float
    """In radians, counter-clockwise from above."""
    amplitude: float
    """In metres. A negative one digs. Default: 1."""
    falloff: float
    """More makes it narrower. Default: 2."""
    waves: float
    """If not zero, it is multiplied by cos(2π(waves * q - frequency * time))."""
    frequency: float
    """In hertz."""


class HeightData(TypedDict, total=False):
    """Heights over a plane or a sphere: an image plus brushes."""

    size: Vector
    """Of the plane, along x and z. Default: 2, 2."""
    radius: float
    """If not zero, it lies on a sphere."""
    brushes: Sequence[Brush]
    """They add up."""
    image: Texture
    """Heights in red."""
    image_height: float
    """The metres that full red stands for. Default: 1."""
    ramp: Ramp
    """If it has colours, they multiply the base colour."""
    ramp_range: Vector
    """The heights at the ramp's ends. Default: 0, 1."""


class TubeField(TypedDict, total=False):
    """A rolling buffer whose columns are drawn as tubes along x, the newest towards +Z."""

    column_count: int
    """How many are kept. If this and the next stay, so do the columns. Default: 64."""
    row_count: int
    """Values in a column. Default: 64."""
    size: Vector
    """Its width, the height of amplitude 1, and its depth. Default: 2, 1, 2."""
    range: Vector
    """The values whose amplitudes are 0 and 1. Default: 0, 1."""
    normalize: bool
    """Each column's largest value has amplitude 1."""
    power: float
    """Amplitudes are raised to this. Default: 1."""
    radius: float
    """Of a tube. Default: 0.01."""
    ramp: Ramp
    """By amplitude. With no colours, a black body's."""
    budget: int
    """The most segments that are drawn. The oldest columns are cut. Default: 65536."""


class TubeColumn(TypedDict, total=False):
    """One column of a tube field."""

    number: int
    """Larger for a later one."""
    values: ArrayLike
    """From -X to +X."""


class TickData(TypedDict, total=False):
    """A moment."""

    time: float
    """Scene time, in seconds."""

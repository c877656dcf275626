"""A method for each operation of the change stream."""
# Generated from src/stream/stream.schema by `./dev generate`. Do not edit.

from typing import Unpack

from . import _layouts, stream
from ._codec import Encoder


class Operations(Encoder):
    def set_texture(self, texture: stream.Texture, /, **fields: Unpack[stream.TextureData]) -> None:
        """Adds or replaces a texture."""
        self._add("set_texture", 1, texture, _layouts.TEXTURE_DATA, fields)

    def add_texture(self, **fields: Unpack[stream.TextureData]) -> stream.Texture:
        """As `set_texture`, under a new handle."""
        texture = stream.Texture(self.new_keys(1))
        self.set_texture(texture, **fields)
        return texture

    def set_material(
        self, material: stream.Material, /, **fields: Unpack[stream.MaterialData]
    ) -> None:
        """Adds or replaces a material."""
        self._add("set_material", 2, material, _layouts.MATERIAL_DATA, fields)

    def add_material(self, **fields: Unpack[stream.MaterialData]) -> stream.Material:
        """As `set_material`, under a new handle."""
        material = stream.Material(self.new_keys(1))
        self.set_material(material, **fields)
        return material

    def set_mesh(self, mesh: stream.Mesh, /, **fields: Unpack[stream.MeshData]) -> None:
        """Adds or replaces a mesh."""
        self._add("set_mesh", 3, mesh, _layouts.MESH_DATA, fields)

    def add_mesh(self, **fields: Unpack[stream.MeshData]) -> stream.Mesh:
        """As `set_mesh`, under a new handle."""
        mesh = stream.Mesh(self.new_keys(1))
        self.set_mesh(mesh, **fields)
        return mesh

    def set_skin(self, skin: stream.Skin, /, **fields: Unpack[stream.SkinData]) -> None:
        """Adds or replaces a skin."""
        self._add("set_skin", 4, skin, _layouts.SKIN_DATA, fields)

    def add_skin(self, **fields: Unpack[stream.SkinData]) -> stream.Skin:
        """As `set_skin`, under a new handle."""
        skin = stream.Skin(self.new_keys(1))
        self.set_skin(skin, **fields)
        return skin

    def set_clip(self, clip: stream.Clip, /, **fields: Unpack[stream.ClipData]) -> None:
        """Adds or replaces a clip."""
        self._add("set_clip", 5, clip, _layouts.CLIP_DATA, fields)

    def add_clip(self, **fields: Unpack[stream.ClipData]) -> stream.Clip:
        """As `set_clip`, under a new handle."""
        clip = stream.Clip(self.new_keys(1))
        self.set_clip(clip, **fields)
        return clip

    def release(self, handle: int, /) -> None:
        """Gives up a handle. The resource lives on for as long as something in the scene names
        it."""
        self._add("release", 6, handle, None, {})

    def set_instance(self, key: int, /, **fields: Unpack[stream.Instance]) -> None:
        """Adds or replaces an instance. What it carries stays with it."""
        self._add("set_instance", 7, key, _layouts.INSTANCE, fields)

    def set_light(self, key: int, /, **fields: Unpack[stream.Light]) -> None:
        """Adds or replaces a light."""
        self._add("set_light", 8, key, _layouts.LIGHT, fields)

    def play(self, key: int, /, **fields: Unpack[stream.Playback]) -> None:
        """Starts or replaces a playback."""
        self._add("play", 9, key, _layouts.PLAYBACK, fields)

    def remove(self, key: int, /) -> None:
        """Removes an instance with all that it carries, a light or a playback."""
        self._add("remove", 10, key, None, {})

    def move(self, key: int, /, **fields: Unpack[stream.Transform]) -> None:
        """Moves an instance."""
        self._add("move", 11, key, _layouts.TRANSFORM, fields)

    def move_many(self, **fields: Unpack[stream.Moves]) -> None:
        """Moves many instances."""
        self._add("move_many", 12, None, _layouts.MOVES, fields)

    def set_camera(self, **fields: Unpack[stream.Camera]) -> None:
        """Sets the camera. Without one, the 3D scene is not drawn."""
        self._add("set_camera", 13, None, _layouts.CAMERA, fields)

    def set_environment(self, **fields: Unpack[stream.Environment]) -> None:
        """Sets the environment. A new scene has no surroundings and a dark grey background."""
        self._add("set_environment", 14, None, _layouts.ENVIRONMENT, fields)

    def set_effects(self, **fields: Unpack[stream.Effects]) -> None:
        """Sets the effects."""
        self._add("set_effects", 15, None, _layouts.EFFECTS, fields)

    def tick(self, time: float) -> None:
        """Sets the scene's time, and ends one step of the program."""
        self._add("tick", 16, None, _layouts.TICK_DATA, {"time": time})

    def clear(self) -> None:
        """Removes and releases everything, as in a new scene."""
        self._add("clear", 17, None, None, {})

    def update_texture(
        self, texture: stream.Texture, /, **fields: Unpack[stream.TextureUpdate]
    ) -> None:
        """Replaces a rectangle of a texture's texels."""
        self._add("update_texture", 20, texture, _layouts.TEXTURE_UPDATE, fields)

    def set_font(self, font: stream.Font, /, **fields: Unpack[stream.FontData]) -> None:
        """Adds or replaces a font."""
        self._add("set_font", 21, font, _layouts.FONT_DATA, fields)

    def add_font(self, **fields: Unpack[stream.FontData]) -> stream.Font:
        """As `set_font`, under a new handle."""
        font = stream.Font(self.new_keys(1))
        self.set_font(font, **fields)
        return font

    def set_layers(self, key: int, /, **fields: Unpack[stream.LayerList]) -> None:
        """Adds or replaces a list of 2D layers, which `remove` takes away."""
        self._add("set_layers", 22, key, _layouts.LAYER_LIST, fields)

    def snap(self, key: int, /) -> None:
        """A live target shows this instance, light or playback as it now is, with no passage
        from before."""
        self._add("snap", 30, key, None, {})

    def snap_camera(self) -> None:
        """The same for the camera: a cut, which also ends the history of upscaling and frame
        generation."""
        self._add("snap_camera", 31, None, None, {})

    def set_styles(self, styles: stream.Styles, /, **fields: Unpack[stream.StylesData]) -> None:
        """Adds or replaces a table of light styles."""
        self._add("set_styles", 40, styles, _layouts.STYLES_DATA, fields)

    def add_styles(self, **fields: Unpack[stream.StylesData]) -> stream.Styles:
        """As `set_styles`, under a new handle."""
        styles = stream.Styles(self.new_keys(1))
        self.set_styles(styles, **fields)
        return styles

    def set_shader(self, shader: stream.Shader, /, **fields: Unpack[stream.ShaderData]) -> None:
        """Adds or replaces a shader."""
        self._add("set_shader", 50, shader, _layouts.SHADER_DATA, fields)

    def add_shader(self, **fields: Unpack[stream.ShaderData]) -> stream.Shader:
        """As `set_shader`, under a new handle."""
        shader = stream.Shader(self.new_keys(1))
        self.set_shader(shader, **fields)
        return shader

    def set_buffer(self, buffer: stream.Buffer, /, **fields: Unpack[stream.BufferData]) -> None:
        """Adds or replaces a buffer."""
        self._add("set_buffer", 51, buffer, _layouts.BUFFER_DATA, fields)

    def add_buffer(self, **fields: Unpack[stream.BufferData]) -> stream.Buffer:
        """As `set_buffer`, under a new handle."""
        buffer = stream.Buffer(self.new_keys(1))
        self.set_buffer(buffer, **fields)
        return buffer

    def update_buffer(
        self, buffer: stream.Buffer, /, **fields: Unpack[stream.BufferUpdate]
    ) -> None:
        """Replaces a part of a buffer."""
        self._add("update_buffer", 52, buffer, _layouts.BUFFER_UPDATE, fields)

    def set_plan(self, key: int, /, **fields: Unpack[stream.RenderPlan]) -> None:
        """Adds or replaces a render plan, which `remove` takes away. Older plans run first."""
        self._add("set_plan", 53, key, _layouts.RENDER_PLAN, fields)

    def set_cursor(self, **fields: Unpack[stream.Cursor]) -> None:
        """Sets what shaders read as `iMouse`."""
        self._add("set_cursor", 54, None, _layouts.CURSOR, fields)

    def set_splats(self, splats: stream.Splats, /, **fields: Unpack[stream.SplatData]) -> None:
        """Adds or replaces a cloud of splats."""
        self._add("set_splats", 60, splats, _layouts.SPLAT_DATA, fields)

    def add_splats(self, **fields: Unpack[stream.SplatData]) -> stream.Splats:
        """As `set_splats`, under a new handle."""
        splats = stream.Splats(self.new_keys(1))
        self.set_splats(splats, **fields)
        return splats

    def set_flame(self, flame: stream.Flame, /, **fields: Unpack[stream.FlameData]) -> None:
        """Adds or replaces a flame."""
        self._add("set_flame", 61, flame, _layouts.FLAME_DATA, fields)

    def add_flame(self, **fields: Unpack[stream.FlameData]) -> stream.Flame:
        """As `set_flame`, under a new handle."""
        flame = stream.Flame(self.new_keys(1))
        self.set_flame(flame, **fields)
        return flame

    def set_height_field(
        self, height_field: stream.HeightField, /, **fields: Unpack[stream.HeightData]
    ) -> None:
        """Adds or replaces a height field."""
        self._add("set_height_field", 65, height_field, _layouts.HEIGHT_DATA, fields)

    def add_height_field(self, **fields: Unpack[stream.HeightData]) -> stream.HeightField:
        """As `set_height_field`, under a new handle."""
        height_field = stream.HeightField(self.new_keys(1))
        self.set_height_field(height_field, **fields)
        return height_field

    def set_tubes(self, tubes: stream.Tubes, /, **fields: Unpack[stream.TubeField]) -> None:
        """Adds or replaces a tube field."""
        self._add("set_tubes", 66, tubes, _layouts.TUBE_FIELD, fields)

    def add_tubes(self, **fields: Unpack[stream.TubeField]) -> stream.Tubes:
        """As `set_tubes`, under a new handle."""
        tubes = stream.Tubes(self.new_keys(1))
        self.set_tubes(tubes, **fields)
        return tubes

    def update_tubes(self, tubes: stream.Tubes, /, **fields: Unpack[stream.TubeColumn]) -> None:
        """Writes one column of a tube field."""
        self._add("update_tubes", 67, tubes, _layouts.TUBE_COLUMN, fields)

    def set_volume(self, volume: stream.Volume, /, **fields: Unpack[stream.VolumeData]) -> None:
        """Adds or replaces a volume."""
        self._add("set_volume", 68, volume, _layouts.VOLUME_DATA, fields)

    def add_volume(self, **fields: Unpack[stream.VolumeData]) -> stream.Volume:
        """As `set_volume`, under a new handle."""
        volume = stream.Volume(self.new_keys(1))
        self.set_volume(volume, **fields)
        return volume

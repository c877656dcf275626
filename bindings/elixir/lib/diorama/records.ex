# Generated from src/stream/stream.schema by `./dev generate`. Do not edit.

defmodule Diorama.TextureData do
  @moduledoc ~S"""
  An image.

    * `:format` - The layout of `bytes`.
    * `:width` - In texels. Not used for a file.
    * `:height` - In texels. Not used for a file.
    * `:bytes` - The texels or the file.
    * `:name` - What warnings call it.
  """

  @type t :: %__MODULE__{
          format: Diorama.Schema.texture_format(),
          width: non_neg_integer(),
          height: non_neg_integer(),
          bytes: binary() | [non_neg_integer()] | nil,
          name: String.t()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct format: :rgba8,
            width: 0,
            height: 0,
            bytes: nil,
            name: ""
end

defmodule Diorama.Map do
  @moduledoc ~S"""
  A texture as one input of a material. Coordinates are scaled, rotated, then offset.

    * `:texture` - Zero for none.
    * `:uv_set` - Which of the mesh's coordinates it uses.
    * `:wrap_u` - Along the rows.
    * `:wrap_v` - Down the columns.
    * `:filter` - How it is sampled.
    * `:offset` - Added to the coordinates.
    * `:rotation` - In radians, counter-clockwise.
    * `:scale` - Multiplies the coordinates. Default: 1, 1.
  """

  @type t :: %__MODULE__{
          texture: Diorama.Handle.id(),
          uv_set: non_neg_integer(),
          wrap_u: Diorama.Schema.wrap(),
          wrap_v: Diorama.Schema.wrap(),
          filter: Diorama.Schema.filter(),
          offset: {number(), number()},
          rotation: number(),
          scale: {number(), number()}
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct texture: 0,
            uv_set: 0,
            wrap_u: :repeat,
            wrap_v: :repeat,
            filter: :smooth,
            offset: {0, 0},
            rotation: 0,
            scale: {1, 1}
end

defmodule Diorama.LightStyle do
  @moduledoc ~S"""
  A light that can change without its surfaces being touched.

    * `:color` - Multiplies baked light, in display space. Default: 1, 1, 1.
    * `:pattern` - Letters that multiply it in turn: `a` is 0, `m` is 1 and `z` is 25/12.
      Empty: steady.
    * `:rate` - Letters for each second of scene time. Default: 10.
  """

  @type t :: %__MODULE__{
          color: {number(), number(), number()},
          pattern: String.t(),
          rate: number()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct color: {1, 1, 1},
            pattern: "",
            rate: 10
end

defmodule Diorama.StylesData do
  @moduledoc ~S"""
  A table of light styles. One past its end is white and steady.

    * `:styles` - Numbered from 0.
  """

  @type t :: %__MODULE__{
          styles: [Diorama.LightStyle.fields()]
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct styles: []
end

defmodule Diorama.TextureFrame do
  @moduledoc ~S"""
  One picture of an animated material.

    * `:base_color` - Takes the place of the base colour map's texture.
    * `:emissive` - The same for the emissive map; zero for none.
    * `:duration` - In seconds of scene time. Default: 0.2.
  """

  @type t :: %__MODULE__{
          base_color: Diorama.Handle.id(),
          emissive: Diorama.Handle.id(),
          duration: number()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct base_color: 0,
            emissive: 0,
            duration: 0.2
end

defmodule Diorama.MaterialData do
  @moduledoc ~S"""
  A surface in glTF's metallic-roughness model with its extensions. Colours are linear. Each
  map multiplies its factor, and uses the channels that glTF gives it.

    * `:base_color` - Red, green, blue and alpha. Default: 1, 1, 1, 1.
    * `:metallic` - 0 for a dielectric, 1 for a metal.
    * `:roughness` - 0 for a mirror, 1 for matte. Default: 0.5.
    * `:emissive` - The light that it gives off.
    * `:emissive_strength` - Multiplies `emissive`. Default: 1.
    * `:blend` - How it meets what is behind it.
    * `:alpha_cutoff` - For `mask`. Default: 0.5.
    * `:two_sided` - Whether back faces are drawn.
    * `:unlit` - Shows exactly its base colour.
    * `:pixel_width` - Of its points and lines, in pixels. Default: 1.
    * `:base_color_map` - sRGB colour and alpha.
    * `:metallic_roughness_map` - Roughness in green, metallic in blue.
    * `:normal_map` - In tangent space, with +Y up.
    * `:normal_scale` - Scales the normal map's X and Y. Default: 1.
    * `:occlusion_map` - In red. It dims the environment's light.
    * `:occlusion_strength` - 0 turns the occlusion map off. Default: 1.
    * `:emissive_map` - sRGB.
    * `:ior` - The index of refraction. Default: 1.5.
    * `:specular` - The strength of a dielectric's reflection. Default: 1.
    * `:specular_map` - In alpha.
    * `:specular_color` - Its tint when seen head-on. Default: 1, 1, 1.
    * `:specular_color_map` - sRGB.
    * `:specular_glossiness` - Reads `base_color` as diffuse, `specular_color` as reflectance,
      and 1 - `roughness` times the alpha of `specular_color_map` as glossiness.
    * `:clearcoat` - The strength of a varnish on top.
    * `:clearcoat_map` - In red.
    * `:clearcoat_roughness` - The varnish's roughness.
    * `:clearcoat_roughness_map` - In green.
    * `:clearcoat_normal_map` - The varnish's own normals.
    * `:clearcoat_normal_scale` - Scales their X and Y. Default: 1.
    * `:sheen_color` - The colour of cloth's soft rim.
    * `:sheen_color_map` - sRGB.
    * `:sheen_roughness` - How far the sheen spreads.
    * `:sheen_roughness_map` - In alpha.
    * `:transmission` - How much light passes through, as in glass.
    * `:transmission_map` - In red.
    * `:thickness` - Of the volume, in the mesh's units; 0 for a thin wall.
    * `:thickness_map` - In green.
    * `:attenuation_color` - What white becomes inside the volume. Default: 1, 1, 1.
    * `:attenuation_distance` - After this many metres; 0 for never.
    * `:dispersion` - 20 over the Abbe number.
    * `:iridescence` - The strength of a thin film's colours.
    * `:iridescence_map` - In red.
    * `:iridescence_ior` - The film's index of refraction. Default: 1.3.
    * `:iridescence_thinnest` - In nanometres, where its map is 0. Default: 100.
    * `:iridescence_thickest` - In nanometres, where its map is 1 or absent. Default: 400.
    * `:iridescence_thickness_map` - In green.
    * `:anisotropy` - How far highlights stretch, as on brushed metal.
    * `:anisotropy_rotation` - In radians, from the tangent.
    * `:anisotropy_map` - Direction in red and green, strength in blue.
    * `:baked` - Its display colour is multiplied by baked light, which is the lightmap times
      the instance's fixed light, and its emissive colour is added as it is. Lights add their
      colour and intensity times max(n.l, 0) * max(1 - d²/range², 0).
    * `:lightmap` - For `baked`: light in display space, read at the second coordinates. An
      alpha below 255 is the number of the style that multiplies it.
    * `:lightmap_layers` - The lightmap is this many pictures in a column, which are added.
      Default: 1.
    * `:lightmap_scale` - The light that 255 stands for. Default: 2.
    * `:styles` - The table that the lightmap's and the instance's style numbers refer to.
    * `:light_offset` - Added to baked light.
    * `:light_table` - Replaces baked light with its nearest texel. Columns are baked light
      from 0 to 1, and rows are depth along the view.
    * `:light_table_depth` - The metres that its rows cover. Default: 64.
    * `:palette` - For `baked`: the base colour map's red is a column of this, and the light
      table's red, 0 to 255, is the row. Without a table, rows run from full light down to
      none.
    * `:sky` - A sky surface is unlit, casts no shadow, and counts as nothing hit.
    * `:scroll` - Added to each map's coordinates for each second of scene time.
    * `:warp` - Liquid: u moves by this times sin(v * `warp_waves` + seconds), and v likewise
      by u.
    * `:warp_waves` - Radians for each unit of u, and of v. Default: 8, 8.
    * `:reflected_uvs` - Chrome: the coordinates come from the normal as the camera sees it,
      with 0.5, 0.5 facing the camera.
    * `:frames` - Shown in turn, for ever, from scene time 0.
  """

  @type t :: %__MODULE__{
          base_color: {number(), number(), number(), number()},
          metallic: number(),
          roughness: number(),
          emissive: {number(), number(), number()},
          emissive_strength: number(),
          blend: Diorama.Schema.blend(),
          alpha_cutoff: number(),
          two_sided: boolean(),
          unlit: boolean(),
          pixel_width: number(),
          base_color_map: Diorama.Map.fields(),
          metallic_roughness_map: Diorama.Map.fields(),
          normal_map: Diorama.Map.fields(),
          normal_scale: number(),
          occlusion_map: Diorama.Map.fields(),
          occlusion_strength: number(),
          emissive_map: Diorama.Map.fields(),
          ior: number(),
          specular: number(),
          specular_map: Diorama.Map.fields(),
          specular_color: {number(), number(), number()},
          specular_color_map: Diorama.Map.fields(),
          specular_glossiness: boolean(),
          clearcoat: number(),
          clearcoat_map: Diorama.Map.fields(),
          clearcoat_roughness: number(),
          clearcoat_roughness_map: Diorama.Map.fields(),
          clearcoat_normal_map: Diorama.Map.fields(),
          clearcoat_normal_scale: number(),
          sheen_color: {number(), number(), number()},
          sheen_color_map: Diorama.Map.fields(),
          sheen_roughness: number(),
          sheen_roughness_map: Diorama.Map.fields(),
          transmission: number(),
          transmission_map: Diorama.Map.fields(),
          thickness: number(),
          thickness_map: Diorama.Map.fields(),
          attenuation_color: {number(), number(), number()},
          attenuation_distance: number(),
          dispersion: number(),
          iridescence: number(),
          iridescence_map: Diorama.Map.fields(),
          iridescence_ior: number(),
          iridescence_thinnest: number(),
          iridescence_thickest: number(),
          iridescence_thickness_map: Diorama.Map.fields(),
          anisotropy: number(),
          anisotropy_rotation: number(),
          anisotropy_map: Diorama.Map.fields(),
          baked: boolean(),
          lightmap: Diorama.Handle.id(),
          lightmap_layers: non_neg_integer(),
          lightmap_scale: number(),
          styles: Diorama.Handle.id(),
          light_offset: number(),
          light_table: Diorama.Handle.id(),
          light_table_depth: number(),
          palette: Diorama.Handle.id(),
          sky: Diorama.Schema.sky(),
          scroll: {number(), number()},
          warp: {number(), number()},
          warp_waves: {number(), number()},
          reflected_uvs: boolean(),
          frames: [Diorama.TextureFrame.fields()]
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct base_color: {1, 1, 1, 1},
            metallic: 0,
            roughness: 0.5,
            emissive: {0, 0, 0},
            emissive_strength: 1,
            blend: :opaque,
            alpha_cutoff: 0.5,
            two_sided: false,
            unlit: false,
            pixel_width: 1,
            base_color_map: [],
            metallic_roughness_map: [],
            normal_map: [],
            normal_scale: 1,
            occlusion_map: [],
            occlusion_strength: 1,
            emissive_map: [],
            ior: 1.5,
            specular: 1,
            specular_map: [],
            specular_color: {1, 1, 1},
            specular_color_map: [],
            specular_glossiness: false,
            clearcoat: 0,
            clearcoat_map: [],
            clearcoat_roughness: 0,
            clearcoat_roughness_map: [],
            clearcoat_normal_map: [],
            clearcoat_normal_scale: 1,
            sheen_color: {0, 0, 0},
            sheen_color_map: [],
            sheen_roughness: 0,
            sheen_roughness_map: [],
            transmission: 0,
            transmission_map: [],
            thickness: 0,
            thickness_map: [],
            attenuation_color: {1, 1, 1},
            attenuation_distance: 0,
            dispersion: 0,
            iridescence: 0,
            iridescence_map: [],
            iridescence_ior: 1.3,
            iridescence_thinnest: 100,
            iridescence_thickest: 400,
            iridescence_thickness_map: [],
            anisotropy: 0,
            anisotropy_rotation: 0,
            anisotropy_map: [],
            baked: false,
            lightmap: 0,
            lightmap_layers: 1,
            lightmap_scale: 2,
            styles: 0,
            light_offset: 0,
            light_table: 0,
            light_table_depth: 64,
            palette: 0,
            sky: :none,
            scroll: {0, 0},
            warp: {0, 0},
            warp_waves: {8, 8},
            reflected_uvs: false,
            frames: []
end

defmodule Diorama.Part do
  @moduledoc ~S"""
  A run of a mesh's indices, or of its vertices if it has none, with one material.

    * `:first` - Where the run starts.
    * `:count` - Its length.
    * `:topology` - What it describes.
    * `:material` - Zero for the default material.
  """

  @type t :: %__MODULE__{
          first: non_neg_integer(),
          count: non_neg_integer(),
          topology: Diorama.Schema.topology(),
          material: Diorama.Handle.id()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct first: 0,
            count: 0,
            topology: :triangles,
            material: 0
end

defmodule Diorama.MorphTarget do
  @moduledoc ~S"""
  Offsets that are added, times a weight, to every vertex of a mesh.

    * `:positions` - Added to the positions. 3 numbers for each element.
    * `:normals` - Added to the normals. 3 numbers for each element.
    * `:tangents` - Added to the tangents. 3 numbers for each element.
  """

  @type t :: %__MODULE__{
          positions: binary() | [{number(), number(), number()}] | nil,
          normals: binary() | [{number(), number(), number()}] | nil,
          tangents: binary() | [{number(), number(), number()}] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct positions: nil,
            normals: nil,
            tangents: nil
end

defmodule Diorama.MeshData do
  @moduledoc ~S"""
  Vertices, and the parts that are drawn from them. Only the positions are needed.

    * `:positions` - In metres. 3 numbers for each element.
    * `:normals` - Where absent or zero, faces are flat, and points and lines are unlit. 3
      numbers for each element.
    * `:tangents` - With the bitangent's sign. Where absent or zero, they are derived. 4
      numbers for each element.
    * `:uvs` - Texture coordinates, with 0, 0 at the top left. 2 numbers for each element.
    * `:second_uvs` - Another set. 2 numbers for each element.
    * `:colors` - Linear; they multiply the base colour. 4 numbers for each element.
    * `:joints` - Indices into the instance's skin. 4 numbers for each element.
    * `:weights` - One for each joint. A vertex with none is not skinned. 4 numbers for each
      element.
    * `:more_joints` - For up to eight joints a vertex. 4 numbers for each element.
    * `:more_weights` - One for each of those. 4 numbers for each element.
    * `:indices` - Absent: the vertices in order.
    * `:parts` - Absent: one part of triangles.
    * `:morphs` - Weighted by each instance.
  """

  @type t :: %__MODULE__{
          positions: binary() | [{number(), number(), number()}] | nil,
          normals: binary() | [{number(), number(), number()}] | nil,
          tangents: binary() | [{number(), number(), number(), number()}] | nil,
          uvs: binary() | [{number(), number()}] | nil,
          second_uvs: binary() | [{number(), number()}] | nil,
          colors: binary() | [{number(), number(), number(), number()}] | nil,
          joints:
            binary()
            | [{non_neg_integer(), non_neg_integer(), non_neg_integer(), non_neg_integer()}]
            | nil,
          weights: binary() | [{number(), number(), number(), number()}] | nil,
          more_joints:
            binary()
            | [{non_neg_integer(), non_neg_integer(), non_neg_integer(), non_neg_integer()}]
            | nil,
          more_weights: binary() | [{number(), number(), number(), number()}] | nil,
          indices: binary() | [non_neg_integer()] | nil,
          parts: [Diorama.Part.fields()],
          morphs: [Diorama.MorphTarget.fields()]
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct positions: nil,
            normals: nil,
            tangents: nil,
            uvs: nil,
            second_uvs: nil,
            colors: nil,
            joints: nil,
            weights: nil,
            more_joints: nil,
            more_weights: nil,
            indices: nil,
            parts: [],
            morphs: []
end

defmodule Diorama.SkinData do
  @moduledoc ~S"""
  A skeleton. A skinned vertex follows its joints through the world, whatever the transform of
  the instance that shows it.

    * `:joints` - The instances that are its bones.
    * `:inverse_binds` - Column-major, from the mesh's space to each bone's. Absent: none. 16
      numbers for each element.
  """

  @type t :: %__MODULE__{
          joints: binary() | [non_neg_integer()] | nil,
          inverse_binds: binary() | [tuple()] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct joints: nil,
            inverse_binds: nil
end

defmodule Diorama.Instance do
  @moduledoc ~S"""
  A place in the scene, which may show a mesh and may carry other instances, lights and the
  camera.

    * `:mesh` - Zero for a group or a bone.
    * `:material` - If not zero, used for all parts.
    * `:position` - In the parent's space.
    * `:rotation` - A quaternion, of any length. Default: 0, 0, 0, 1.
    * `:scale` - Applied first. Default: 1, 1, 1.
    * `:parent` - An instance, or zero for the world.
    * `:label` - What the ids picture shows for it.
    * `:hidden` - Hides it and all that it carries.
    * `:no_shadow` - It casts no shadow.
    * `:skin` - The skeleton that its mesh follows.
    * `:morph_weights` - One for each of the mesh's morph targets; missing ones are 0.
    * `:blend_mesh` - A second pose of the same vertices.
    * `:blend` - How far the mesh has moved towards it.
    * `:facing` - Makes it a billboard.
    * `:part_per_view` - Only one part of its mesh is drawn: the first when it is seen from
      its +X, and the rest at even steps counter-clockwise about +Y.
    * `:depth_rule` - What hides it.
    * `:floor` - For `standing`: the floor's height above its origin, in metres.
    * `:ceiling` - The same for the ceiling. Default: 1000.
    * `:swell` - Moves each vertex this far along its normal, in the mesh's units.
    * `:tint` - Linear; multiplies the base colour of its materials. Default: 1, 1, 1, 1.
    * `:fixed_light` - For `baked` materials: the light from all around, in display space.
      Default: 1, 1, 1.
    * `:fixed_sun` - Added to that, times max(n.l, 0).
    * `:fixed_toward` - The direction to that sun, in the world. Default: 0, 1, 0.
    * `:style` - If not zero, the number of the light style that multiplies its fixed light.
    * `:splats` - Gaussian splats that it shows.
    * `:splat_cutoff` - If not zero, each splat is an opaque surface wherever its alpha
      reaches this.
    * `:flame` - A fractal flame that it shows, in its XY plane.
    * `:sdf` - A distance function that it shows, in its material.
    * `:sdf_bounds` - Half the size of the box around its origin within which that is marched.
      Default: 1, 1, 1.
    * `:sdf_steps` - The most steps that a ray takes through the box. Default: 96.
    * `:sdf_parameters` - What the shader reads as `iParameter(0)` to `iParameter(3)`.
    * `:volume` - A volume that it shows.
    * `:height_field` - A height field that it shows in place of a mesh.
    * `:tubes` - A tube field that it shows in place of a mesh.
    * `:glow` - It emits this many times its base colour, vertex colours included.
  """

  @type t :: %__MODULE__{
          mesh: Diorama.Handle.id(),
          material: Diorama.Handle.id(),
          position: {number(), number(), number()},
          rotation: {number(), number(), number(), number()},
          scale: {number(), number(), number()},
          parent: non_neg_integer(),
          label: non_neg_integer(),
          hidden: boolean(),
          no_shadow: boolean(),
          skin: Diorama.Handle.id(),
          morph_weights: binary() | [number()] | nil,
          blend_mesh: Diorama.Handle.id(),
          blend: number(),
          facing: Diorama.Schema.facing(),
          part_per_view: boolean(),
          depth_rule: Diorama.Schema.depth_rule(),
          floor: number(),
          ceiling: number(),
          swell: number(),
          tint: {number(), number(), number(), number()},
          fixed_light: {number(), number(), number()},
          fixed_sun: {number(), number(), number()},
          fixed_toward: {number(), number(), number()},
          style: non_neg_integer(),
          splats: Diorama.Handle.id(),
          splat_cutoff: number(),
          flame: Diorama.Handle.id(),
          sdf: Diorama.Handle.id(),
          sdf_bounds: {number(), number(), number()},
          sdf_steps: non_neg_integer(),
          sdf_parameters: {number(), number(), number(), number()},
          volume: Diorama.Handle.id(),
          height_field: Diorama.Handle.id(),
          tubes: Diorama.Handle.id(),
          glow: number()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct mesh: 0,
            material: 0,
            position: {0, 0, 0},
            rotation: {0, 0, 0, 1},
            scale: {1, 1, 1},
            parent: 0,
            label: 0,
            hidden: false,
            no_shadow: false,
            skin: 0,
            morph_weights: nil,
            blend_mesh: 0,
            blend: 0,
            facing: :fixed,
            part_per_view: false,
            depth_rule: :nearest,
            floor: 0,
            ceiling: 1000,
            swell: 0,
            tint: {1, 1, 1, 1},
            fixed_light: {1, 1, 1},
            fixed_sun: {0, 0, 0},
            fixed_toward: {0, 1, 0},
            style: 0,
            splats: 0,
            splat_cutoff: 0,
            flame: 0,
            sdf: 0,
            sdf_bounds: {1, 1, 1},
            sdf_steps: 96,
            sdf_parameters: {0, 0, 0, 0},
            volume: 0,
            height_field: 0,
            tubes: 0,
            glow: 0
end

defmodule Diorama.Transform do
  @moduledoc ~S"""
  Where an instance is in its parent's space.

    * `:position` - In metres.
    * `:rotation` - A quaternion, of any length. Default: 0, 0, 0, 1.
    * `:scale` - Applied first. Default: 1, 1, 1.
  """

  @type t :: %__MODULE__{
          position: {number(), number(), number()},
          rotation: {number(), number(), number(), number()},
          scale: {number(), number(), number()}
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct position: {0, 0, 0},
            rotation: {0, 0, 0, 1},
            scale: {1, 1, 1}
end

defmodule Diorama.Moves do
  @moduledoc ~S"""
  New transforms for many instances. What is absent stays as it is.

    * `:keys` - The instances.
    * `:positions` - In metres. 3 numbers for each element.
    * `:rotations` - Quaternions. 4 numbers for each element.
    * `:scales` - Along each axis. 3 numbers for each element.
  """

  @type t :: %__MODULE__{
          keys: binary() | [non_neg_integer()] | nil,
          positions: binary() | [{number(), number(), number()}] | nil,
          rotations: binary() | [{number(), number(), number(), number()}] | nil,
          scales: binary() | [{number(), number(), number()}] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct keys: nil,
            positions: nil,
            rotations: nil,
            scales: nil
end

defmodule Diorama.Light do
  @moduledoc ~S"""
  A punctual light.

    * `:kind` - Its shape.
    * `:color` - Linear. Default: 1, 1, 1.
    * `:intensity` - In lux or candela. Default: 1.
    * `:position` - In the parent's space.
    * `:direction` - Where a sun or a spot shines, in the parent's space. Default: 0, 0, -1.
    * `:range` - Where it has faded out, in metres; 0 for nowhere.
    * `:inner_angle` - Where a spot starts to fade, in radians from its axis.
    * `:outer_angle` - Where it is dark. Default: 0.785398163.
    * `:parent` - An instance, or zero for the world.
    * `:no_shadow` - It casts no shadows.
    * `:radius` - Softens traced shadows: in metres, or for a sun in radians. Default: 0.02.
  """

  @type t :: %__MODULE__{
          kind: Diorama.Schema.light_kind(),
          color: {number(), number(), number()},
          intensity: number(),
          position: {number(), number(), number()},
          direction: {number(), number(), number()},
          range: number(),
          inner_angle: number(),
          outer_angle: number(),
          parent: non_neg_integer(),
          no_shadow: boolean(),
          radius: number()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct kind: :sun,
            color: {1, 1, 1},
            intensity: 1,
            position: {0, 0, 0},
            direction: {0, 0, -1},
            range: 0,
            inner_angle: 0,
            outer_angle: 0.785398163,
            parent: 0,
            no_shadow: false,
            radius: 0.02
end

defmodule Diorama.Camera do
  @moduledoc ~S"""
  The point of view. It looks down its -Z, with its +Y up.

    * `:position` - In the parent's space.
    * `:rotation` - A quaternion, of any length. Default: 0, 0, 0, 1.
    * `:projection` - Which of the next three is used.
    * `:fov` - The vertical field of view, in radians. Default: 0.785398163.
    * `:height` - The height of the view, in metres. Default: 2.
    * `:intrinsics` - fx, fy, cx and cy in pixels. The top-left pixel's centre is 0, 0.
    * `:near` - Nothing nearer is drawn. 0: close enough to cut nothing that matters.
    * `:parent` - An instance, or zero for the world. Its scale is ignored.
    * `:viewport` - The left, top, width and height of the view, as shares of the picture. The
      rest is black. Default: 0, 0, 1, 1.
    * `:pixel_aspect` - The view looks this much taller than it is, as with tall pixels. Its
      vertical extent stays. Default: 1.
    * `:blocks` - If not zero, the view is a grid of this many blocks across and down, each of
      one colour.
  """

  @type t :: %__MODULE__{
          position: {number(), number(), number()},
          rotation: {number(), number(), number(), number()},
          projection: Diorama.Schema.projection(),
          fov: number(),
          height: number(),
          intrinsics: {number(), number(), number(), number()},
          near: number(),
          parent: non_neg_integer(),
          viewport: {number(), number(), number(), number()},
          pixel_aspect: number(),
          blocks: {non_neg_integer(), non_neg_integer()}
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct position: {0, 0, 0},
            rotation: {0, 0, 0, 1},
            projection: :perspective,
            fov: 0.785398163,
            height: 2,
            intrinsics: {0, 0, 0, 0},
            near: 0,
            parent: 0,
            viewport: {0, 0, 1, 1},
            pixel_aspect: 1,
            blocks: {0, 0}
end

defmodule Diorama.Environment do
  @moduledoc ~S"""
  What is around the scene.

    * `:surroundings` - The light from all around.
    * `:texture` - A latitude-longitude panorama whose middle is +X.
    * `:intensity` - Multiplies the surroundings. Default: 1.
    * `:rotation` - Turns them about +Y, in radians.
    * `:zenith_color` - Linear, for a gradient. Default: 0.2, 0.4, 0.9.
    * `:horizon_color` - Linear, for a gradient. Default: 0.8, 0.85, 0.9.
    * `:ground_color` - Linear, for a gradient. Default: 0.2, 0.18, 0.16.
    * `:ambient` - Every lit surface also shows this times its diffuse colour.
    * `:backdrop` - What is behind everything.
    * `:background_color` - In sRGB, as the picture shows it. Default: 0.13, 0.13, 0.14.
    * `:fog_density` - The extinction of the air, for each metre.
    * `:fog_color` - Linear: what a far surface fades to. Default: 0.8, 0.85, 0.9.
  """

  @type t :: %__MODULE__{
          surroundings: Diorama.Schema.surroundings(),
          texture: Diorama.Handle.id(),
          intensity: number(),
          rotation: number(),
          zenith_color: {number(), number(), number()},
          horizon_color: {number(), number(), number()},
          ground_color: {number(), number(), number()},
          ambient: {number(), number(), number()},
          backdrop: Diorama.Schema.backdrop(),
          background_color: {number(), number(), number()},
          fog_density: number(),
          fog_color: {number(), number(), number()}
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct surroundings: :none,
            texture: 0,
            intensity: 1,
            rotation: 0,
            zenith_color: {0.2, 0.4, 0.9},
            horizon_color: {0.8, 0.85, 0.9},
            ground_color: {0.2, 0.18, 0.16},
            ambient: {0, 0, 0},
            backdrop: :color,
            background_color: {0.13, 0.13, 0.14},
            fog_density: 0,
            fog_color: {0.8, 0.85, 0.9}
end

defmodule Diorama.Effects do
  @moduledoc ~S"""
  What is asked of the frame. A new scene has shadows, anti-aliasing and ambient occlusion on.

    * `:shadows` - From the sun, and from the point and spot lights that matter most.
    * `:aa` - Smooth edges.
    * `:ao` - Ambient occlusion.
    * `:bloom` - A glow around bright light.
    * `:tone_map` - How light is shown.
    * `:exposure` - In stops.
    * `:bloom_strength` - The share of light that is spread. Default: 0.04.
    * `:shadow_size` - Texels along the side of each of the sun's maps. Default: 2048.
    * `:shadow_cascades` - How many maps the sun has; 0 for as many as the view needs.
    * `:anisotropy` - The most samples that a graphics card takes of a slanted texture.
      Default: 8.
    * `:gamma` - Display values are raised to 1 over this, so more is brighter. Default: 1.
    * `:contrast` - They are then multiplied by this. Default: 1.
    * `:brightness` - This is then added.
    * `:debug` - What to show in place of the lit picture.
    * `:path_trace` - Follows light through every bounce, in place of the effects that stand
      in for that.
    * `:rt_shadows` - Soft shadows from every light, by rays. Where nothing traces rays,
      `shadows` stands in.
    * `:rt_ao` - Ambient occlusion by rays. Where nothing traces rays, `ao` stands in.
    * `:rt_reflections` - Mirror and glossy reflections by rays.
    * `:gi` - Light that bounces between surfaces, by rays. It brings `rt_ao` with it.
    * `:upscale` - Real-time frames are drawn at `render_scale` and built up over time. For
      stills it means `aa`.
    * `:render_scale` - Of each side, for `upscale`. At 1 that is temporal anti-aliasing.
      Default: 0.5.
    * `:frame_generation` - A live target shows a frame between each two that it draws, while
      that shows more of them.
  """

  @type t :: %__MODULE__{
          shadows: boolean(),
          aa: boolean(),
          ao: boolean(),
          bloom: boolean(),
          tone_map: Diorama.Schema.tone_map(),
          exposure: number(),
          bloom_strength: number(),
          shadow_size: non_neg_integer(),
          shadow_cascades: non_neg_integer(),
          anisotropy: non_neg_integer(),
          gamma: number(),
          contrast: number(),
          brightness: number(),
          debug: Diorama.Schema.debug_view(),
          path_trace: boolean(),
          rt_shadows: boolean(),
          rt_ao: boolean(),
          rt_reflections: boolean(),
          gi: boolean(),
          upscale: boolean(),
          render_scale: number(),
          frame_generation: boolean()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct shadows: false,
            aa: false,
            ao: false,
            bloom: false,
            tone_map: :neutral,
            exposure: 0,
            bloom_strength: 0.04,
            shadow_size: 2048,
            shadow_cascades: 0,
            anisotropy: 8,
            gamma: 1,
            contrast: 1,
            brightness: 0,
            debug: :none,
            path_trace: false,
            rt_shadows: false,
            rt_ao: false,
            rt_reflections: false,
            gi: false,
            upscale: false,
            render_scale: 0.5,
            frame_generation: false
end

defmodule Diorama.Channel do
  @moduledoc ~S"""
  Keyframes for one field of an instance, a light, a material or the camera.

    * `:target` - A key or a material's id; zero for the camera.
    * `:field` - A float or boolean field, such as `rotation`, `morph_weights` or
      `normal_map.offset`.
    * `:curve` - Between keyframes.
    * `:times` - In seconds, never decreasing.
    * `:values` - The field's numbers for each keyframe in turn.
    * `:camera_parent` - If not zero, it moves the camera only while that has this parent.
  """

  @type t :: %__MODULE__{
          target: Diorama.Handle.id(),
          field: String.t(),
          curve: Diorama.Schema.curve(),
          times: binary() | [number()] | nil,
          values: binary() | [number()] | nil,
          camera_parent: non_neg_integer()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct target: 0,
            field: "",
            curve: :linear,
            times: nil,
            values: nil,
            camera_parent: 0
end

defmodule Diorama.ClipData do
  @moduledoc ~S"""
  An animation.

    * `:name` - What it is played by.
    * `:root` - The instance that it belongs to, which tells clips of one name apart.
    * `:channels` - A channel whose target is gone does nothing.
  """

  @type t :: %__MODULE__{
          name: String.t(),
          root: non_neg_integer(),
          channels: [Diorama.Channel.fields()]
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct name: "",
            root: 0,
            channels: []
end

defmodule Diorama.Playback do
  @moduledoc ~S"""
  A clip being played. Its time is `time` + `speed` * (scene time - `start`). Playbacks that
  drive one field are mixed by weight, with the field's own value making up any weight short
  of 1.

    * `:clip` - The clip, or zero to find it by name.
    * `:name` - The clip's name.
    * `:root` - The clip's root, where several have that name.
    * `:time` - The clip's time at `start`.
    * `:speed` - Clip seconds for each scene second. Default: 1.
    * `:start` - A scene time.
    * `:loop` - Whether it starts again after its last keyframe.
    * `:weight` - Its share. Default: 1.
    * `:fade_from` - The weight at `start`.
    * `:fade_time` - The seconds after `start` in which the weight reaches `weight`.
  """

  @type t :: %__MODULE__{
          clip: Diorama.Handle.id(),
          name: String.t(),
          root: non_neg_integer(),
          time: number(),
          speed: number(),
          start: number(),
          loop: boolean(),
          weight: number(),
          fade_from: number(),
          fade_time: number()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct clip: 0,
            name: "",
            root: 0,
            time: 0,
            speed: 1,
            start: 0,
            loop: false,
            weight: 1,
            fade_from: 0,
            fade_time: 0
end

defmodule Diorama.TextureUpdate do
  @moduledoc ~S"""
  New texels for a rectangle of a texture.

    * `:x` - Its first column.
    * `:y` - Its first row.
    * `:width` - In texels; 0 for the rest of each row.
    * `:height` - In texels.
    * `:bytes` - As rgba8, or as rgba32f if the texture holds floats.
  """

  @type t :: %__MODULE__{
          x: non_neg_integer(),
          y: non_neg_integer(),
          width: non_neg_integer(),
          height: non_neg_integer(),
          bytes: binary() | [non_neg_integer()] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct x: 0,
            y: 0,
            width: 0,
            height: 0,
            bytes: nil
end

defmodule Diorama.FontData do
  @moduledoc ~S"""
  A typeface with outlines.

    * `:bytes` - A whole TrueType or OpenType file.
    * `:name` - What errors call it.
  """

  @type t :: %__MODULE__{
          bytes: binary() | [non_neg_integer()] | nil,
          name: String.t()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct bytes: nil,
            name: ""
end

defmodule Diorama.Sprite do
  @moduledoc ~S"""
  A rectangle of a texture. It is scaled and turned about its origin, which lands on its
  position.

    * `:texture` - Zero for plain white, 1 by 1 unless `source` has a size.
    * `:source` - x, y, width and height in texels. A size of 0 reaches the edge.
    * `:position` - In the layer's units, with y down.
    * `:origin` - In texels from the rectangle's top left corner.
    * `:rotation` - In radians, clockwise.
    * `:scale` - Units for each texel. Default: 1, 1.
    * `:mirror_x` - Swaps left and right inside the rectangle.
    * `:mirror_y` - Swaps top and bottom.
    * `:tint` - sRGB and alpha; it multiplies the texels. Default: 1, 1, 1, 1.
    * `:sampling` - How it is sampled.
    * `:blend` - How it is blended.
  """

  @type t :: %__MODULE__{
          texture: Diorama.Handle.id(),
          source: {non_neg_integer(), non_neg_integer(), non_neg_integer(), non_neg_integer()},
          position: {number(), number()},
          origin: {number(), number()},
          rotation: number(),
          scale: {number(), number()},
          mirror_x: boolean(),
          mirror_y: boolean(),
          tint: {number(), number(), number(), number()},
          sampling: Diorama.Schema.sampling(),
          blend: Diorama.Schema.sprite_blend()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct texture: 0,
            source: {0, 0, 0, 0},
            position: {0, 0},
            origin: {0, 0},
            rotation: 0,
            scale: {1, 1},
            mirror_x: false,
            mirror_y: false,
            tint: {1, 1, 1, 1},
            sampling: :bilinear,
            blend: :over
end

defmodule Diorama.SpriteArrays do
  @moduledoc ~S"""
  Many sprites, packed. Each is `shared`, but for what the arrays that are present say.

    * `:shared` - What they have in common.
    * `:positions` - In the layer's units. 2 numbers for each element.
    * `:sources` - In texels. 4 numbers for each element.
    * `:origins` - In texels. 2 numbers for each element.
    * `:rotations` - In radians.
    * `:scales` - Units for each texel. 2 numbers for each element.
    * `:tints` - sRGB and alpha, from 0 to 255. 4 numbers for each element.
    * `:mirrors` - 1 for `mirror_x`, plus 2 for `mirror_y`.
  """

  @type t :: %__MODULE__{
          shared: Diorama.Sprite.fields(),
          positions: binary() | [{number(), number()}] | nil,
          sources:
            binary()
            | [{non_neg_integer(), non_neg_integer(), non_neg_integer(), non_neg_integer()}]
            | nil,
          origins: binary() | [{number(), number()}] | nil,
          rotations: binary() | [number()] | nil,
          scales: binary() | [{number(), number()}] | nil,
          tints:
            binary()
            | [{non_neg_integer(), non_neg_integer(), non_neg_integer(), non_neg_integer()}]
            | nil,
          mirrors: binary() | [non_neg_integer()] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct shared: [],
            positions: nil,
            sources: nil,
            origins: nil,
            rotations: nil,
            scales: nil,
            tints: nil,
            mirrors: nil
end

defmodule Diorama.ColumnTable do
  @moduledoc ~S"""
  A texture redrawn column by column across the port. What falls outside it is black.

    * `:source` - It is sampled bilinearly.
    * `:columns` - For each: u from 0 to 1, its height as a share of the port's, and a shade
      from 0 to 1. 3 numbers for each element.
  """

  @type t :: %__MODULE__{
          source: Diorama.Handle.id(),
          columns: binary() | [{number(), number(), number()}] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct source: 0,
            columns: nil
end

defmodule Diorama.CellGrid do
  @moduledoc ~S"""
  Characters in equal cells, row by row from the port's top left corner, as in a terminal.

    * `:columns` - Cells in a row.
    * `:cell_size` - Width and height, in pixels. Default: 8, 16.
    * `:font` - Zero for the default monospaced one.
    * `:characters` - Unicode code points; 0 for none.
    * `:foregrounds` - sRGB and alpha. Absent: white. 4 numbers for each element.
    * `:backgrounds` - sRGB and alpha. Absent: transparent. 4 numbers for each element.
  """

  @type t :: %__MODULE__{
          columns: non_neg_integer(),
          cell_size: {non_neg_integer(), non_neg_integer()},
          font: Diorama.Handle.id(),
          characters: binary() | [non_neg_integer()] | nil,
          foregrounds:
            binary()
            | [{non_neg_integer(), non_neg_integer(), non_neg_integer(), non_neg_integer()}]
            | nil,
          backgrounds:
            binary()
            | [{non_neg_integer(), non_neg_integer(), non_neg_integer(), non_neg_integer()}]
            | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct columns: 0,
            cell_size: {8, 16},
            font: 0,
            characters: nil,
            foregrounds: nil,
            backgrounds: nil
end

defmodule Diorama.Text do
  @moduledoc ~S"""
  Lines of UTF-8, in any mix of scripts and directions.

    * `:string` - A line feed starts a new line.
    * `:position` - In the layer's units, from the anchor or the pin.
    * `:anchor` - A share of the port's size: 1, 1 measures from its bottom right corner.
    * `:size` - The font's em, in the layer's units. Default: 16.
    * `:color` - sRGB and alpha. Default: 1, 1, 1, 1.
    * `:font` - Zero for the default. What it lacks is taken from the default.
    * `:monospace` - Makes the default font a monospaced one.
    * `:align` - Across.
    * `:vertical_align` - Down.
    * `:wrap_width` - Longer lines are broken between words; 0 for never.
    * `:line_spacing` - Multiplies the font's own. Default: 1.
    * `:background` - sRGB and alpha of a box behind it.
    * `:padding` - How far that box reaches past the lines.
    * `:pinned` - It is a label that follows `pin_position` in the 3D view.
    * `:pin_position` - In the space of `pin_parent`.
    * `:pin_parent` - An instance, which also pins it. While that is hidden or gone, so is the
      label.
  """

  @type t :: %__MODULE__{
          string: String.t(),
          position: {number(), number()},
          anchor: {number(), number()},
          size: number(),
          color: {number(), number(), number(), number()},
          font: Diorama.Handle.id(),
          monospace: boolean(),
          align: Diorama.Schema.align(),
          vertical_align: Diorama.Schema.vertical_align(),
          wrap_width: number(),
          line_spacing: number(),
          background: {number(), number(), number(), number()},
          padding: number(),
          pinned: boolean(),
          pin_position: {number(), number(), number()},
          pin_parent: non_neg_integer()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct string: "",
            position: {0, 0},
            anchor: {0, 0},
            size: 16,
            color: {1, 1, 1, 1},
            font: 0,
            monospace: false,
            align: :left,
            vertical_align: :top,
            wrap_width: 0,
            line_spacing: 1,
            background: {0, 0, 0, 0},
            padding: 0,
            pinned: false,
            pin_position: {0, 0, 0},
            pin_parent: 0
end

defmodule Diorama.Layer do
  @moduledoc ~S"""
  2D content, all of it optional, drawn in the order of these fields. Colours are display
  values.

    * `:canvas` - The texture that it draws into. Zero for the picture.
    * `:under` - It lies under the 3D view, not over it.
    * `:port` - x, y, width and height in pixels, outside which nothing is drawn. A size of 0
      reaches the edge.
    * `:view` - x, y, width and height of what the port shows, in units. With a size of 0 a
      unit is a pixel.
    * `:clear` - Replaces all that is in the port with `clear_color`.
    * `:clear_color` - sRGB and alpha.
    * `:columns` - A texture redrawn by columns.
    * `:sprites` - Later ones lie on top.
    * `:packed` - More sprites, in the form that is quickest.
    * `:grid` - Characters in cells.
    * `:texts` - Text and labels.
    * `:overlay` - Stretched over the whole port.
    * `:premultiplied` - The overlay's colours are already multiplied by its alpha.
    * `:tint` - An sRGB colour that the port fades to, and how far.
  """

  @type t :: %__MODULE__{
          canvas: Diorama.Handle.id(),
          under: boolean(),
          port: {integer(), integer(), integer(), integer()},
          view: {number(), number(), number(), number()},
          clear: boolean(),
          clear_color: {number(), number(), number(), number()},
          columns: Diorama.ColumnTable.fields(),
          sprites: [Diorama.Sprite.fields()],
          packed: Diorama.SpriteArrays.fields(),
          grid: Diorama.CellGrid.fields(),
          texts: [Diorama.Text.fields()],
          overlay: Diorama.Handle.id(),
          premultiplied: boolean(),
          tint: {number(), number(), number(), number()}
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct canvas: 0,
            under: false,
            port: {0, 0, 0, 0},
            view: {0, 0, 0, 0},
            clear: false,
            clear_color: {0, 0, 0, 0},
            columns: [],
            sprites: [],
            packed: [],
            grid: [],
            texts: [],
            overlay: 0,
            premultiplied: false,
            tint: {0, 0, 0, 0}
end

defmodule Diorama.LayerList do
  @moduledoc ~S"""
  Layers that are drawn every frame, until the list is replaced or removed.

    * `:layers` - Later ones lie on top.
    * `:order` - A list lies on top of those with a lower order, then of older ones.
  """

  @type t :: %__MODULE__{
          layers: [Diorama.Layer.fields()],
          order: integer()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct layers: [],
            order: 0
end

defmodule Diorama.SplatData do
  @moduledoc ~S"""
  Gaussian splats. They carry their own light, and cast no shadow.

    * `:positions` - In metres. 3 numbers for each element.
    * `:scales` - Standard deviations along its own axes, in metres. 3 numbers for each
      element.
    * `:rotations` - Quaternions, of any length. Absent or zero: no rotation. 4 numbers for
      each element.
    * `:colors` - sRGB, averaged over all directions, and the opacity at its centre. 4 numbers
      for each element.
    * `:harmonics` - For each splat, the red, green and blue of each spherical harmonic of
      degrees 1 to 3.
    * `:linear` - The colours and harmonics are linear, and not sRGB.
  """

  @type t :: %__MODULE__{
          positions: binary() | [{number(), number(), number()}] | nil,
          scales: binary() | [{number(), number(), number()}] | nil,
          rotations: binary() | [{number(), number(), number(), number()}] | nil,
          colors: binary() | [{number(), number(), number(), number()}] | nil,
          harmonics: binary() | [number()] | nil,
          linear: boolean()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct positions: nil,
            scales: nil,
            rotations: nil,
            colors: nil,
            harmonics: nil,
            linear: false
end

defmodule Diorama.Variation do
  @moduledoc ~S"""
  One term of a flame's function.

    * `:kind` - Which.
    * `:weight` - Its share, which may be negative. Default: 1.
    * `:parameters` - In the order that its kind lists them.
  """

  @type t :: %__MODULE__{
          kind: Diorama.Schema.variation_kind(),
          weight: number(),
          parameters: tuple()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct kind: :linear,
            weight: 1,
            parameters: {0, 0, 0, 0, 0, 0, 0, 0}
end

defmodule Diorama.FlameFunction do
  @moduledoc ~S"""
  An affine map, then a sum of variations, then another affine map. A map's numbers are the
  images of the x axis, the y axis and the origin.

    * `:weight` - How often it is chosen. Default: 1.
    * `:affine` - The first map. Default: 1, 0, 0, 1, 0, 0.
    * `:variations` - Of two of one kind, the later counts.
    * `:post` - The last map. Default: 1, 0, 0, 1, 0, 0.
    * `:color` - A place in the palette.
    * `:color_speed` - How far a point's colour moves towards that. Default: 0.5.
    * `:visibility` - The share of its points that are drawn. Default: 1.
    * `:next_weights` - They multiply the functions' weights after this one; missing ones are
      1.
  """

  @type t :: %__MODULE__{
          weight: number(),
          affine: tuple(),
          variations: [Diorama.Variation.fields()],
          post: tuple(),
          color: number(),
          color_speed: number(),
          visibility: number(),
          next_weights: binary() | [number()] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct weight: 1,
            affine: {1, 0, 0, 1, 0, 0},
            variations: [],
            post: {1, 0, 0, 1, 0, 0},
            color: 0,
            color_speed: 0.5,
            visibility: 1,
            next_weights: nil
end

defmodule Diorama.FlameData do
  @moduledoc ~S"""
  A fractal flame (Draves and Reckase), or an affine iterated function system. Its own y runs
  down.

    * `:functions` - One is chosen at each step.
    * `:has_final` - Whether `final_function` is used.
    * `:final_function` - Applied to each point as it is drawn.
    * `:palette` - sRGB. 3 numbers for each element.
    * `:smooth_palette` - Mixes neighbouring colours.
    * `:center` - The point that lies at its instance's origin.
    * `:rotation` - About that, in radians, counter-clockwise.
    * `:size` - The width and height of its frame. A unit is a metre. Default: 2, 2.
    * `:unbounded` - An orthographic camera that faces it squarely also sees what is outside
      the frame.
    * `:quality` - Points for each pixel of a finished picture. Default: 100.
    * `:supersample` - Cells along a pixel's side, in stills. Default: 1.
    * `:filter` - Twice the standard deviation of the pixel filter, in pixels. Default: 0.5.
    * `:blur_radius` - Density estimation: a lone point is spread this many pixels.
    * `:blur_minimum` - The densest cell is spread this many.
    * `:blur_curve` - The radius falls with this power of a cell's points. Default: 0.4.
    * `:brightness` - Multiplies the logarithm of density. Default: 4.
    * `:gamma` - That is raised to 1 over this. Default: 4.
    * `:gamma_threshold` - Below this it passes into a straight line. Default: 0.01.
    * `:vibrancy` - 1 applies gamma to density, and 0 to each channel. Default: 1.
    * `:highlight_power` - From 0 up, how fast overexposed colours whiten. At -1 their
      channels are cut off. Default: -1.
  """

  @type t :: %__MODULE__{
          functions: [Diorama.FlameFunction.fields()],
          has_final: boolean(),
          final_function: Diorama.FlameFunction.fields(),
          palette: binary() | [{non_neg_integer(), non_neg_integer(), non_neg_integer()}] | nil,
          smooth_palette: boolean(),
          center: {number(), number()},
          rotation: number(),
          size: {number(), number()},
          unbounded: boolean(),
          quality: number(),
          supersample: non_neg_integer(),
          filter: number(),
          blur_radius: number(),
          blur_minimum: number(),
          blur_curve: number(),
          brightness: number(),
          gamma: number(),
          gamma_threshold: number(),
          vibrancy: number(),
          highlight_power: number()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct functions: [],
            has_final: false,
            final_function: [],
            palette: nil,
            smooth_palette: false,
            center: {0, 0},
            rotation: 0,
            size: {2, 2},
            unbounded: false,
            quality: 100,
            supersample: 1,
            filter: 0.5,
            blur_radius: 0,
            blur_minimum: 0,
            blur_curve: 0.4,
            brightness: 4,
            gamma: 4,
            gamma_threshold: 0.01,
            vibrancy: 1,
            highlight_power: -1
end

defmodule Diorama.ShaderData do
  @moduledoc ~S"""
  A client's shader. It is compiled when its batch is submitted, and a mistake refuses the
  batch.

    * `:kind` - A replacement must be of the same kind.
    * `:source` - Its text.
    * `:name` - The file that messages name.
    * `:language` - What it is written in.
  """

  @type t :: %__MODULE__{
          kind: Diorama.Schema.shader_kind(),
          source: String.t(),
          name: String.t(),
          language: Diorama.Schema.shader_language()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct kind: :image,
            source: "",
            name: "",
            language: :glsl
end

defmodule Diorama.BufferData do
  @moduledoc ~S"""
  Data that passes read: an array of structures, or a texture in two or three dimensions.

    * `:format` - Of its texels.
    * `:size` - Texels along x, y and z; 0 counts as 1. With all 0, it is one row as long as
      `bytes`.
    * `:bytes` - With x changing fastest. Absent: zeros.
  """

  @type t :: %__MODULE__{
          format: Diorama.Schema.data_format(),
          size: {non_neg_integer(), non_neg_integer(), non_neg_integer()},
          bytes: binary() | [non_neg_integer()] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct format: :automatic,
            size: {0, 0, 0},
            bytes: nil
end

defmodule Diorama.BufferUpdate do
  @moduledoc ~S"""
  New bytes for a part of a buffer.

    * `:offset` - Where they go, in bytes.
    * `:bytes` - They must end inside the buffer.
  """

  @type t :: %__MODULE__{
          offset: non_neg_integer(),
          bytes: binary() | [non_neg_integer()] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct offset: 0,
            bytes: nil
end

defmodule Diorama.PlanTarget do
  @moduledoc ~S"""
  A picture that passes draw and read. It starts each frame as zeros.

    * `:name` - What passes call it.
    * `:format` - Of its texels.
    * `:size` - Texels along x, y and z; 0 counts as 1. With all 0, it follows the picture's
      size.
    * `:scale` - Multiplies the picture's size. Default: 1.
    * `:texture` - Takes its texels before the scene is drawn, and gives it its size and
      format.
  """

  @type t :: %__MODULE__{
          name: String.t(),
          format: Diorama.Schema.data_format(),
          size: {non_neg_integer(), non_neg_integer(), non_neg_integer()},
          scale: number(),
          texture: Diorama.Handle.id()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct name: "",
            format: :automatic,
            size: {0, 0, 0},
            scale: 1,
            texture: 0
end

defmodule Diorama.PlanChannel do
  @moduledoc ~S"""
  One of a pass's `iChannel0` to `iChannel7`. It has a name, a texture or a buffer, or is
  unused.

    * `:name` - A target, or the scene's `color`, `depth`, `normals`, `ids` or `motion`.
    * `:texture` - Read as it is stored, without turning sRGB into light.
    * `:buffer` - Read as texels or as words.
    * `:previous` - The target as the frame before left it.
    * `:writes` - The shader may write to the target.
    * `:nearest` - `texture()` does not filter.
    * `:wrap` - For `texture()`.
    * `:mipmap` - It has mip levels, which `texture()` filters between.
    * `:cube` - `texture()` takes a direction. It is six slices, a column of six squares, or
      else a panorama.
  """

  @type t :: %__MODULE__{
          name: String.t(),
          texture: Diorama.Handle.id(),
          buffer: Diorama.Handle.id(),
          previous: boolean(),
          writes: boolean(),
          nearest: boolean(),
          wrap: Diorama.Schema.plan_wrap(),
          mipmap: boolean(),
          cube: boolean()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct name: "",
            texture: 0,
            buffer: 0,
            previous: false,
            writes: false,
            nearest: false,
            wrap: :clamp,
            mipmap: false,
            cube: false
end

defmodule Diorama.PlanPass do
  @moduledoc ~S"""
  A run of a shader, or without one a view of the scene.

    * `:name` - What messages call it.
    * `:shader` - Zero to draw the scene from `camera`, as display values.
    * `:point` - When it runs. One with a `mesh` or no shader always runs before the scene.
    * `:output` - The target that it draws. Empty: `color`, or nothing for a compute shader.
    * `:blend` - How it is drawn.
    * `:channels` - What the shader reads, from `iChannel0`.
    * `:parameters` - What it reads as `iParameter(i)`.
    * `:threads` - For a compute shader; 0 counts as 1. With all 0, one for each texel of the
      first target that it writes, or each vertex of `mesh`.
    * `:mesh` - A compute shader writes its vertices, within the box around its own positions.
    * `:low` - For a proxy shader: one corner of its box, in the world.
    * `:high` - The opposite corner.
    * `:camera` - For a pass with no shader.
  """

  @type t :: %__MODULE__{
          name: String.t(),
          shader: Diorama.Handle.id(),
          point: Diorama.Schema.pass_point(),
          output: String.t(),
          blend: Diorama.Schema.pass_blend(),
          channels: [Diorama.PlanChannel.fields()],
          parameters: binary() | [number()] | nil,
          threads: {non_neg_integer(), non_neg_integer(), non_neg_integer()},
          mesh: Diorama.Handle.id(),
          low: {number(), number(), number()},
          high: {number(), number(), number()},
          camera: Diorama.Camera.fields()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct name: "",
            shader: 0,
            point: :after_tone_map,
            output: "",
            blend: :replace,
            channels: [],
            parameters: nil,
            threads: {0, 0, 0},
            mesh: 0,
            low: {0, 0, 0},
            high: {0, 0, 0},
            camera: []
end

defmodule Diorama.RenderPlan do
  @moduledoc ~S"""
  Passes of the client's own, which run every frame until the plan is replaced or removed.
  Each runs after those that write the targets that it reads, and otherwise in the order
  given.

    * `:targets` - One keeps its texels when the plan is replaced, if it keeps its name and
      shape.
    * `:passes` - In any order.
    * `:show` - A target, or one of the scene's pictures, to show in place of the frame.
    * `:parent` - An instance, with which it is removed.
  """

  @type t :: %__MODULE__{
          targets: [Diorama.PlanTarget.fields()],
          passes: [Diorama.PlanPass.fields()],
          show: String.t(),
          parent: non_neg_integer()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct targets: [],
            passes: [],
            show: "",
            parent: 0
end

defmodule Diorama.Cursor do
  @moduledoc ~S"""
  The pointer as shaders see it, in shares of the picture from its top left corner.

    * `:position` - Where it last was with its button down.
    * `:pressed_at` - Where the button went down.
    * `:down` - Whether it still is.
  """

  @type t :: %__MODULE__{
          position: {number(), number()},
          pressed_at: {number(), number()},
          down: boolean()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct position: {0, 0},
            pressed_at: {0, 0},
            down: false
end

defmodule Diorama.Ramp do
  @moduledoc ~S"""
  Colours at even steps from 0 to 1.

    * `:colors` - Linear. 3 numbers for each element.
  """

  @type t :: %__MODULE__{
          colors: binary() | [{number(), number(), number()}] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct colors: nil
end

defmodule Diorama.VolumeData do
  @moduledoc ~S"""
  A box of smoke, cloud or fire, centred on its instance.

    * `:resolution` - Its cells along x, y and z.
    * `:densities` - At the cells' centres, from the lowest corner. x runs fastest, then y.
    * `:size` - Of the box, in metres. Default: 2, 2, 2.
    * `:extinction` - A metre of density 1 lets exp(-this) of the light through. Default: 1.
    * `:albedo` - The share of the stopped light that is scattered. Linear. Default: 1, 1, 1.
    * `:emission` - A metre gives off this times the density times the ramp's colour.
    * `:ramp` - By density. With no colours, a black body's.
  """

  @type t :: %__MODULE__{
          resolution: {non_neg_integer(), non_neg_integer(), non_neg_integer()},
          densities: binary() | [number()] | nil,
          size: {number(), number(), number()},
          extinction: number(),
          albedo: {number(), number(), number()},
          emission: number(),
          ramp: Diorama.Ramp.fields()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct resolution: {0, 0, 0},
            densities: nil,
            size: {2, 2, 2},
            extinction: 1,
            albedo: {1, 1, 1},
            emission: 0,
            ramp: []
end

defmodule Diorama.Brush do
  @moduledoc ~S"""
  Adds amplitude * (1 - q²)^falloff to the height, where q runs from 0 at its centre to 1 at
  its rim.

    * `:position` - x and z; on a sphere, longitude and latitude in radians.
    * `:radius` - In metres. Default: 1.
    * `:cross_radius` - If not zero, it is an ellipse with this radius across.
    * `:rotation` - In radians, counter-clockwise from above.
    * `:amplitude` - In metres. A negative one digs. Default: 1.
    * `:falloff` - More makes it narrower. Default: 2.
    * `:waves` - If not zero, it is multiplied by cos(2π(waves * q - frequency * time)).
    * `:frequency` - In hertz.
  """

  @type t :: %__MODULE__{
          position: {number(), number()},
          radius: number(),
          cross_radius: number(),
          rotation: number(),
          amplitude: number(),
          falloff: number(),
          waves: number(),
          frequency: number()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct position: {0, 0},
            radius: 1,
            cross_radius: 0,
            rotation: 0,
            amplitude: 1,
            falloff: 2,
            waves: 0,
            frequency: 0
end

defmodule Diorama.HeightData do
  @moduledoc ~S"""
  Heights over a plane or a sphere: an image plus brushes.

    * `:size` - Of the plane, along x and z. Default: 2, 2.
    * `:radius` - If not zero, it lies on a sphere.
    * `:brushes` - They add up.
    * `:image` - Heights in red.
    * `:image_height` - The metres that full red stands for. Default: 1.
    * `:ramp` - If it has colours, they multiply the base colour.
    * `:ramp_range` - The heights at the ramp's ends. Default: 0, 1.
  """

  @type t :: %__MODULE__{
          size: {number(), number()},
          radius: number(),
          brushes: [Diorama.Brush.fields()],
          image: Diorama.Handle.id(),
          image_height: number(),
          ramp: Diorama.Ramp.fields(),
          ramp_range: {number(), number()}
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct size: {2, 2},
            radius: 0,
            brushes: [],
            image: 0,
            image_height: 1,
            ramp: [],
            ramp_range: {0, 1}
end

defmodule Diorama.TubeField do
  @moduledoc ~S"""
  A rolling buffer whose columns are drawn as tubes along x, the newest towards +Z.

    * `:column_count` - How many are kept. If this and the next stay, so do the columns.
      Default: 64.
    * `:row_count` - Values in a column. Default: 64.
    * `:size` - Its width, the height of amplitude 1, and its depth. Default: 2, 1, 2.
    * `:range` - The values whose amplitudes are 0 and 1. Default: 0, 1.
    * `:normalize` - Each column's largest value has amplitude 1.
    * `:power` - Amplitudes are raised to this. Default: 1.
    * `:radius` - Of a tube. Default: 0.01.
    * `:ramp` - By amplitude. With no colours, a black body's.
    * `:budget` - The most segments that are drawn. The oldest columns are cut. Default:
      65536.
  """

  @type t :: %__MODULE__{
          column_count: non_neg_integer(),
          row_count: non_neg_integer(),
          size: {number(), number(), number()},
          range: {number(), number()},
          normalize: boolean(),
          power: number(),
          radius: number(),
          ramp: Diorama.Ramp.fields(),
          budget: non_neg_integer()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct column_count: 64,
            row_count: 64,
            size: {2, 1, 2},
            range: {0, 1},
            normalize: false,
            power: 1,
            radius: 0.01,
            ramp: [],
            budget: 65536
end

defmodule Diorama.TubeColumn do
  @moduledoc ~S"""
  One column of a tube field.

    * `:number` - Larger for a later one.
    * `:values` - From -X to +X.
  """

  @type t :: %__MODULE__{
          number: non_neg_integer(),
          values: binary() | [number()] | nil
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct number: 0,
            values: nil
end

defmodule Diorama.TickData do
  @moduledoc ~S"""
  A moment.

    * `:time` - Scene time, in seconds.
  """

  @type t :: %__MODULE__{
          time: number()
        }

  @typedoc "The struct, or some of its fields."
  @type fields :: t() | keyword() | map()

  defstruct time: 0
end

# Generated from src/stream/stream.schema by `./dev generate`. Do not edit.

defmodule Diorama.Schema do
  @moduledoc "The changes that `Diorama.submit/2` takes, and their enumerations."

  @typedoc ~S"""
  One operation of the change stream.

    * `:set_texture` - Adds or replaces a texture.
    * `:set_material` - Adds or replaces a material.
    * `:set_mesh` - Adds or replaces a mesh.
    * `:set_skin` - Adds or replaces a skin.
    * `:set_clip` - Adds or replaces a clip.
    * `:release` - Gives up a handle. The resource lives on for as long as something in the
      scene names it.
    * `:set_instance` - Adds or replaces an instance. What it carries stays with it.
    * `:set_light` - Adds or replaces a light.
    * `:play` - Starts or replaces a playback.
    * `:remove` - Removes an instance with all that it carries, a light or a playback.
    * `:move` - Moves an instance.
    * `:move_many` - Moves many instances.
    * `:set_camera` - Sets the camera. Without one, the 3D scene is not drawn.
    * `:set_environment` - Sets the environment. A new scene has no surroundings and a dark
      grey background.
    * `:set_effects` - Sets the effects.
    * `:tick` - Sets the scene's time, and ends one step of the program.
    * `:clear` - Removes and releases everything, as in a new scene.
    * `:update_texture` - Replaces a rectangle of a texture's texels.
    * `:set_font` - Adds or replaces a font.
    * `:set_layers` - Adds or replaces a list of 2D layers, which `remove` takes away.
    * `:snap` - A live target shows this instance, light or playback as it now is, with no
      passage from before.
    * `:snap_camera` - The same for the camera: a cut, which also ends the history of
      upscaling and frame generation.
    * `:set_styles` - Adds or replaces a table of light styles.
    * `:set_shader` - Adds or replaces a shader.
    * `:set_buffer` - Adds or replaces a buffer.
    * `:update_buffer` - Replaces a part of a buffer.
    * `:set_plan` - Adds or replaces a render plan, which `remove` takes away. Older plans run
      first.
    * `:set_cursor` - Sets what shaders read as `iMouse`.
    * `:set_splats` - Adds or replaces a cloud of splats.
    * `:set_flame` - Adds or replaces a flame.
    * `:set_height_field` - Adds or replaces a height field.
    * `:set_tubes` - Adds or replaces a tube field.
    * `:update_tubes` - Writes one column of a tube field.
    * `:set_volume` - Adds or replaces a volume.
  """
  @type change ::
          {:set_texture, Diorama.Handle.id(), Diorama.TextureData.fields()}
          | {:set_material, Diorama.Handle.id(), Diorama.MaterialData.fields()}
          | {:set_mesh, Diorama.Handle.id(), Diorama.MeshData.fields()}
          | {:set_skin, Diorama.Handle.id(), Diorama.SkinData.fields()}
          | {:set_clip, Diorama.Handle.id(), Diorama.ClipData.fields()}
          | {:release, Diorama.Handle.id()}
          | {:set_instance, pos_integer(), Diorama.Instance.fields()}
          | {:set_light, pos_integer(), Diorama.Light.fields()}
          | {:play, pos_integer(), Diorama.Playback.fields()}
          | {:remove, pos_integer()}
          | {:move, pos_integer(), Diorama.Transform.fields()}
          | {:move_many, Diorama.Moves.fields()}
          | {:set_camera, Diorama.Camera.fields()}
          | {:set_environment, Diorama.Environment.fields()}
          | {:set_effects, Diorama.Effects.fields()}
          | {:tick, number() | Diorama.TickData.fields()}
          | :clear
          | {:update_texture, Diorama.Handle.id(), Diorama.TextureUpdate.fields()}
          | {:set_font, Diorama.Handle.id(), Diorama.FontData.fields()}
          | {:set_layers, pos_integer(), Diorama.LayerList.fields()}
          | {:snap, pos_integer()}
          | :snap_camera
          | {:set_styles, Diorama.Handle.id(), Diorama.StylesData.fields()}
          | {:set_shader, Diorama.Handle.id(), Diorama.ShaderData.fields()}
          | {:set_buffer, Diorama.Handle.id(), Diorama.BufferData.fields()}
          | {:update_buffer, Diorama.Handle.id(), Diorama.BufferUpdate.fields()}
          | {:set_plan, pos_integer(), Diorama.RenderPlan.fields()}
          | {:set_cursor, Diorama.Cursor.fields()}
          | {:set_splats, Diorama.Handle.id(), Diorama.SplatData.fields()}
          | {:set_flame, Diorama.Handle.id(), Diorama.FlameData.fields()}
          | {:set_height_field, Diorama.Handle.id(), Diorama.HeightData.fields()}
          | {:set_tubes, Diorama.Handle.id(), Diorama.TubeField.fields()}
          | {:update_tubes, Diorama.Handle.id(), Diorama.TubeColumn.fields()}
          | {:set_volume, Diorama.Handle.id(), Diorama.VolumeData.fields()}

  @typedoc "A kind of resource."
  @type kind ::
          :mesh
          | :texture
          | :material
          | :skin
          | :clip
          | :styles
          | :font
          | :height_field
          | :tubes
          | :splats
          | :flame
          | :volume
          | :shader
          | :buffer

  @typedoc ~S"""
  How a texture's bytes are laid out. Rows run from the top, with no padding.

    * `:rgba8` - Four bytes a texel, with straight alpha. Colour maps read them as sRGB.
    * `:file` - A whole PNG, JPEG, WebP, TGA, BMP, Radiance HDR or OpenEXR file, which gives
      the size.
    * `:rgba32f` - Four floats a texel, in linear light.
    * `:canvas` - No bytes: it is transparent until layers draw into it, or it is updated as
      rgba8.
  """
  @type texture_format :: :rgba8 | :file | :rgba32f | :canvas

  @typedoc ~S"""
  What lies outside texture coordinates 0 to 1.

    * `:repeat` - The texture again.
    * `:clamp` - Its edge.
    * `:mirror` - Its mirror image.
  """
  @type wrap :: :repeat | :clamp | :mirror

  @typedoc ~S"""
  How texels become pixels.

    * `:smooth` - Bilinear, with mipmaps.
    * `:nearest` - Square texels when magnified, with mipmaps.
    * `:smooth_unmipped` - Bilinear, without mipmaps.
    * `:nearest_unmipped` - Always the nearest texel.
  """
  @type filter :: :smooth | :nearest | :smooth_unmipped | :nearest_unmipped

  @typedoc ~S"""
  How a surface meets what is behind it.

    * `:opaque` - It hides it; alpha is ignored.
    * `:mask` - It is opaque where alpha reaches the cutoff, and absent elsewhere.
    * `:over` - It covers it in proportion to alpha.
    * `:add` - Its light, times alpha, is added.
    * `:multiply` - Its base colour filters it, in proportion to alpha.
    * `:shadow` - It shows only the shadows that fall on it.
    * `:smear` - It darkens what is behind it and shifts it by rows, wherever alpha reaches
      the cutoff.
  """
  @type blend :: :opaque | :mask | :over | :add | :multiply | :shadow | :smear

  @typedoc ~S"""
  What a sky surface shows along the view. Its base colour map is read at coordinates that
  come from the direction alone, and then go through the map's transform.

    * `:none` - It is an ordinary surface.
    * `:backdrop` - The scene's backdrop.
    * `:layers` - Clouds on a dome three times as wide as it is high, with x and z from -1 to
      1. The emissive map lies over them by its alpha, and scrolls twice as fast.
    * `:box` - Six square pictures in a column: +X, -X, +Y, -Y, +Z and -Z, each as a camera at
      the centre sees it. The sides have +Y up, the top +Z, and the bottom -Z.
    * `:panorama` - A cylinder. u is the turn to the left from +X, from 0 to 1; v is the slope
      of the view, 0 at the horizon and -1 at 45 degrees above it.
  """
  @type sky :: :none | :backdrop | :layers | :box | :panorama

  @typedoc ~S"""
  What a part's indices describe.

    * `:triangles` - Three for each triangle, counter-clockwise from the front.
    * `:triangle_strip` - Each one makes a triangle with the two before it.
    * `:triangle_fan` - Each one makes a triangle with the one before it and the first.
    * `:lines` - Two for each line.
    * `:line_strip` - Each one makes a line with the one before it.
    * `:line_loop` - A strip that closes.
    * `:points` - One for each point.
  """
  @type topology ::
          :triangles
          | :triangle_strip
          | :triangle_fan
          | :lines
          | :line_strip
          | :line_loop
          | :points

  @typedoc ~S"""
  How an instance turns to the camera. A billboard's mesh has +X to the right and +Y up. It
  keeps its place and its scale.

    * `:fixed` - It does not.
    * `:upright` - About the world's +Y, to lie as nearly parallel to the picture as it can.
    * `:camera` - To lie parallel to the picture.
  """
  @type facing :: :fixed | :upright | :camera

  @typedoc ~S"""
  What hides an instance.

    * `:nearest` - Whatever is nearer.
    * `:in_front` - Only nearer instances that are in front too, as for a held weapon. It
      casts no shadow.
    * `:untested` - Nothing. It casts no shadow.
    * `:standing` - Whatever is nearer, except level surfaces at or beyond its `floor` and
      `ceiling`.
  """
  @type depth_rule :: :nearest | :in_front | :untested | :standing

  @typedoc ~S"""
  The shape of a light.

    * `:sun` - From far away, in lux.
    * `:point` - From one place, in candela.
    * `:spot` - From one place into a cone, in candela.
  """
  @type light_kind :: :sun | :point | :spot

  @typedoc ~S"""
  How the scene falls on the picture.

    * `:perspective` - By `fov`.
    * `:orthographic` - By `height`.
    * `:pinhole` - By `intrinsics`.
  """
  @type projection :: :perspective | :orthographic | :pinhole

  @typedoc ~S"""
  Where the light around the scene comes from.

    * `:none` - Nowhere.
    * `:studio` - A built-in room with soft boxes.
    * `:sky` - A built-in clear day.
    * `:texture` - The environment's texture.
    * `:gradient` - The environment's three sky colours.
  """
  @type surroundings :: :none | :studio | :sky | :texture | :gradient

  @typedoc ~S"""
  What shows where nothing is drawn.

    * `:color` - Exactly the background colour.
    * `:transparent` - Nothing: alpha is 0.
    * `:surroundings` - The surroundings.
    * `:sky` - What the first material with a sky picture shows; without one, the background
      colour.
  """
  @type backdrop :: :color | :transparent | :surroundings | :sky

  @typedoc ~S"""
  How light becomes display values.

    * `:neutral` - Khronos PBR Neutral, which keeps base colours true.
    * `:aces` - A filmic fit of ACES.
    * `:agx` - AgX, which fades bright colours to white.
    * `:clamp` - Light above 1 is cut off.
  """
  @type tone_map :: :neutral | :aces | :agx | :clamp

  @typedoc ~S"""
  A picture of what the renderer knows, shown in place of the lit one.

    * `:none` - The lit picture.
    * `:albedo` - The base colour, with its maps and no light.
    * `:normals` - The shading normal in world space, from -1 as 0 to 1 as 255.
    * `:depth` - From white at the nearest of the scene to dark at the farthest.
    * `:ids` - A colour for each label.
    * `:clusters` - A colour for each cluster of primitives that is drawn.
    * `:overdraw` - How many surfaces lie behind the pixel.
    * `:cascades` - Which of the sun's shadow maps is read.
    * `:light_count` - How many lights are evaluated.
    * `:sdf_objects` - A colour for each SDF object, and grey for meshes.
    * `:sdf_steps` - How many steps each SDF object took to hit.
    * `:raw_signal` - What this frame's rays found, before the denoiser.
    * `:history_age` - How many frames the denoiser has averaged, up to white at 24.
    * `:history_weight` - The share of the denoiser's mean that is from earlier frames.
    * `:rejection` - Why history was dropped: grey for none, red for the id, green for depth,
      blue for the normal, yellow for the support.
    * `:reservoir_weight` - The weight of the light that the shadow ray goes to.
    * `:reservoir_count` - How many candidates it was chosen from, up to white at 64.
  """
  @type debug_view ::
          :none
          | :albedo
          | :normals
          | :depth
          | :ids
          | :clusters
          | :overdraw
          | :cascades
          | :light_count
          | :sdf_objects
          | :sdf_steps
          | :raw_signal
          | :history_age
          | :history_weight
          | :rejection
          | :reservoir_weight
          | :reservoir_count

  @typedoc ~S"""
  How a channel passes from one keyframe to the next.

    * `:linear` - In a straight line; rotations along the shorter arc.
    * `:step` - At once.
    * `:cubic` - On a Hermite spline. Each keyframe has an in-tangent, a value and an out-
      tangent.
  """
  @type curve :: :linear | :step | :cubic

  @typedoc ~S"""
  How a sprite's texels become pixels.

    * `:bilinear` - A mix of the four around the pixel's centre, from inside the source
      rectangle.
    * `:nearest` - The one under the pixel's centre.
  """
  @type sampling :: :bilinear | :nearest

  @typedoc ~S"""
  How a sprite meets what is behind it.

    * `:over` - It covers it in proportion to alpha.
    * `:add` - Its colour, times alpha, is added.
    * `:subtract` - Its colour, times alpha, is the share that is taken away.
  """
  @type sprite_blend :: :over | :add | :subtract

  @typedoc ~S"""
  Where the lines of a text lie against its position.

    * `:left` - They start there.
    * `:center` - Their middles are there.
    * `:right` - They end there.
  """
  @type align :: :left | :center | :right

  @typedoc ~S"""
  Which part of a text lies at its position.

    * `:top` - The top of the first line.
    * `:middle` - Half way down.
    * `:bottom` - The bottom of the last line.
    * `:baseline` - The first line's baseline.
  """
  @type vertical_align :: :top | :middle | :bottom | :baseline

  @typedoc ~S"""
  A function of the plane, with its number in flam3 and its parameters.

    * `:linear` - 0.
    * `:sinusoidal` - 1.
    * `:spherical` - 2.
    * `:swirl` - 3.
    * `:horseshoe` - 4.
    * `:polar` - 5.
    * `:handkerchief` - 6.
    * `:heart` - 7.
    * `:disc` - 8.
    * `:spiral` - 9.
    * `:hyperbolic` - 10.
    * `:diamond` - 11.
    * `:ex` - 12.
    * `:julia` - 13.
    * `:bent` - 14.
    * `:waves` - 15.
    * `:fisheye` - 16.
    * `:popcorn` - 17.
    * `:exponential` - 18.
    * `:power` - 19.
    * `:cosine` - 20.
    * `:rings` - 21.
    * `:fan` - 22.
    * `:blob` - 23: low, high, waves.
    * `:pdj` - 24: a, b, c, d.
    * `:fan2` - 25: x, y.
    * `:rings2` - 26: val.
    * `:eyefish` - 27.
    * `:bubble` - 28.
    * `:cylinder` - 29.
    * `:perspective` - 30: angle, dist.
    * `:noise` - 31.
    * `:julian` - 32: power, dist.
    * `:juliascope` - 33: power, dist.
    * `:blur` - 34.
    * `:gaussian_blur` - 35.
    * `:radial_blur` - 36: angle.
    * `:pie` - 37: slices, rotation, thickness.
    * `:ngon` - 38: sides, power, circle, corners.
    * `:curl` - 39: c1, c2.
    * `:rectangles` - 40: x, y.
    * `:arch` - 41.
    * `:tangent` - 42.
    * `:square` - 43.
    * `:rays` - 44.
    * `:blade` - 45.
    * `:secant2` - 46.
    * `:twintrian` - 47.
    * `:cross` - 48.
    * `:disc2` - 49: rot, twist.
    * `:super_shape` - 50: rnd, m, n1, n2, n3, holes.
    * `:flower` - 51: petals, holes.
    * `:conic` - 52: eccentricity, holes.
    * `:parabola` - 53: height, width.
    * `:bent2` - 54: x, y.
    * `:bipolar` - 55: shift.
    * `:boarders` - 56.
    * `:butterfly` - 57.
    * `:cell` - 58: size.
    * `:cpow` - 59: r, i, power.
    * `:curve` - 60: xamp, yamp, xlength, ylength.
    * `:edisc` - 61.
    * `:elliptic` - 62.
    * `:escher` - 63: beta.
    * `:foci` - 64.
    * `:lazysusan` - 65: spin, space, twist, x, y.
    * `:loonie` - 66.
    * `:pre_blur` - 67.
    * `:modulus` - 68: x, y.
    * `:oscilloscope` - 69: separation, frequency, amplitude, damping.
    * `:polar2` - 70.
    * `:popcorn2` - 71: x, y, c.
    * `:scry` - 72.
    * `:separation` - 73: x, xinside, y, yinside.
    * `:split` - 74: xsize, ysize.
    * `:splits` - 75: x, y.
    * `:stripes` - 76: space, warp.
    * `:wedge` - 77: angle, hole, count, swirl.
    * `:wedge_julia` - 78: angle, count, power, dist.
    * `:wedge_sph` - 79: angle, hole, count, swirl.
    * `:whorl` - 80: inside, outside.
    * `:waves2` - 81: freqx, scalex, freqy, scaley.
    * `:exp` - 82.
    * `:log` - 83.
    * `:sin` - 84.
    * `:cos` - 85.
    * `:tan` - 86.
    * `:sec` - 87.
    * `:csc` - 88.
    * `:cot` - 89.
    * `:sinh` - 90.
    * `:cosh` - 91.
    * `:tanh` - 92.
    * `:sech` - 93.
    * `:csch` - 94.
    * `:coth` - 95.
    * `:auger` - 96: sym, weight, freq, scale.
    * `:flux` - 97: spread.
    * `:mobius` - 98: re_a, im_a, re_b, im_b, re_c, im_c, re_d, im_d.
  """
  @type variation_kind ::
          :linear
          | :sinusoidal
          | :spherical
          | :swirl
          | :horseshoe
          | :polar
          | :handkerchief
          | :heart
          | :disc
          | :spiral
          | :hyperbolic
          | :diamond
          | :ex
          | :julia
          | :bent
          | :waves
          | :fisheye
          | :popcorn
          | :exponential
          | :power
          | :cosine
          | :rings
          | :fan
          | :blob
          | :pdj
          | :fan2
          | :rings2
          | :eyefish
          | :bubble
          | :cylinder
          | :perspective
          | :noise
          | :julian
          | :juliascope
          | :blur
          | :gaussian_blur
          | :radial_blur
          | :pie
          | :ngon
          | :curl
          | :rectangles
          | :arch
          | :tangent
          | :square
          | :rays
          | :blade
          | :secant2
          | :twintrian
          | :cross
          | :disc2
          | :super_shape
          | :flower
          | :conic
          | :parabola
          | :bent2
          | :bipolar
          | :boarders
          | :butterfly
          | :cell
          | :cpow
          | :curve
          | :edisc
          | :elliptic
          | :escher
          | :foci
          | :lazysusan
          | :loonie
          | :pre_blur
          | :modulus
          | :oscilloscope
          | :polar2
          | :popcorn2
          | :scry
          | :separation
          | :split
          | :splits
          | :stripes
          | :wedge
          | :wedge_julia
          | :wedge_sph
          | :whorl
          | :waves2
          | :exp
          | :log
          | :sin
          | :cos
          | :tan
          | :sec
          | :csc
          | :cot
          | :sinh
          | :cosh
          | :tanh
          | :sech
          | :csch
          | :coth
          | :auger
          | :flux
          | :mobius

  @typedoc ~S"""
  Which function a shader defines.

    * `:image` - `mainImage`, for each pixel of a picture, as on Shadertoy.
    * `:compute` - `mainCompute`, for each thread.
    * `:proxy` - `mainProxy`, for each pixel that sees a box.
    * `:sdf` - `sdfDistance`, and `sdfSurface` if it likes, for an instance.
  """
  @type shader_kind :: :image | :compute | :proxy | :sdf

  @typedoc ~S"""
  What a shader is written in.

    * `:glsl` - GLSL 4.6.
    * `:hlsl_names` - GLSL after `#include <hlsl_names>`, which gives it HLSL's names for
      types and intrinsics.
    * `:hlsl` - HLSL, with the same entry points and names.
  """
  @type shader_language :: :glsl | :hlsl_names | :hlsl

  @typedoc ~S"""
  What a texel of a buffer or of a plan's target holds.

    * `:automatic` - r32u in a buffer, and rgba16f in a target.
    * `:rgba16f` - Four half floats.
    * `:rgba8` - Four bytes, read as 0 to 1.
    * `:rgba32f` - Four floats.
    * `:r32f` - One float.
    * `:r32u` - One 32-bit word, of any meaning.
  """
  @type data_format :: :automatic | :rgba16f | :rgba8 | :rgba32f | :r32f | :r32u

  @typedoc ~S"""
  What a channel shows outside 0 to 1.

    * `:clamp` - Its edge.
    * `:repeat` - Itself again.
    * `:mirror` - Its mirror image.
  """
  @type plan_wrap :: :clamp | :repeat | :mirror

  @typedoc ~S"""
  When in the frame a pass runs.

    * `:after_tone_map` - Last but for 2D layers. `color` holds display values.
    * `:after_lighting` - Before bloom and the tone map. `color` holds linear light.
    * `:before_scene` - First. There is no `color` yet.
  """
  @type pass_point :: :after_tone_map | :after_lighting | :before_scene

  @typedoc ~S"""
  How what a pass draws meets what is there.

    * `:replace` - All four channels are stored.
    * `:opaque` - The same, with an alpha of 1.
    * `:over` - It covers it in proportion to alpha.
    * `:add` - Its colour, times alpha, is added.
  """
  @type pass_blend :: :replace | :opaque | :over | :add

  @doc false
  @spec operations() :: keyword()
  def operations do
    [
      set_texture: {1, true, :texture_data},
      set_material: {2, true, :material_data},
      set_mesh: {3, true, :mesh_data},
      set_skin: {4, true, :skin_data},
      set_clip: {5, true, :clip_data},
      release: {6, true, nil},
      set_instance: {7, true, :instance},
      set_light: {8, true, :light},
      play: {9, true, :playback},
      remove: {10, true, nil},
      move: {11, true, :transform},
      move_many: {12, false, :moves},
      set_camera: {13, false, :camera},
      set_environment: {14, false, :environment},
      set_effects: {15, false, :effects},
      tick: {16, false, :tick_data},
      clear: {17, false, nil},
      update_texture: {20, true, :texture_update},
      set_font: {21, true, :font_data},
      set_layers: {22, true, :layer_list},
      snap: {30, true, nil},
      snap_camera: {31, false, nil},
      set_styles: {40, true, :styles_data},
      set_shader: {50, true, :shader_data},
      set_buffer: {51, true, :buffer_data},
      update_buffer: {52, true, :buffer_update},
      set_plan: {53, true, :render_plan},
      set_cursor: {54, false, :cursor},
      set_splats: {60, true, :splat_data},
      set_flame: {61, true, :flame_data},
      set_height_field: {65, true, :height_data},
      set_tubes: {66, true, :tube_field},
      update_tubes: {67, true, :tube_column},
      set_volume: {68, true, :volume_data}
    ]
  end

  @doc false
  @spec makers() :: keyword()
  def makers do
    [
      texture: :set_texture,
      material: :set_material,
      mesh: :set_mesh,
      skin: :set_skin,
      clip: :set_clip,
      font: :set_font,
      styles: :set_styles,
      shader: :set_shader,
      buffer: :set_buffer,
      splats: :set_splats,
      flame: :set_flame,
      height_field: :set_height_field,
      tubes: :set_tubes,
      volume: :set_volume
    ]
  end

  @doc false
  @spec layouts() :: keyword()
  def layouts do
    [
      texture_data: [
        format: {{:enum, [:rgba8, :file, :rgba32f, :canvas]}, :rgba8},
        width: {{:u32, 1}, 0},
        height: {{:u32, 1}, 0},
        byte_count: {:count, 0},
        bytes: {{:array, :byte_count, {:u8, 1}}, nil},
        name: {:string, ""}
      ],
      map: [
        texture: {{:u64, 1}, 0},
        uv_set: {{:u32, 1}, 0},
        wrap_u: {{:enum, [:repeat, :clamp, :mirror]}, :repeat},
        wrap_v: {{:enum, [:repeat, :clamp, :mirror]}, :repeat},
        filter: {{:enum, [:smooth, :nearest, :smooth_unmipped, :nearest_unmipped]}, :smooth},
        offset: {{:f32, 2}, {0, 0}},
        rotation: {{:f32, 1}, 0},
        scale: {{:f32, 2}, {1, 1}}
      ],
      light_style: [
        color: {{:f32, 3}, {1, 1, 1}},
        pattern: {:string, ""},
        rate: {{:f32, 1}, 10}
      ],
      styles_data: [
        count: {:count, 0},
        styles: {{:array, :count, {:record, :light_style}}, nil}
      ],
      texture_frame: [
        base_color: {{:u64, 1}, 0},
        emissive: {{:u64, 1}, 0},
        duration: {{:f32, 1}, 0.2}
      ],
      material_data: [
        base_color: {{:f32, 4}, {1, 1, 1, 1}},
        metallic: {{:f32, 1}, 0},
        roughness: {{:f32, 1}, 0.5},
        emissive: {{:f32, 3}, {0, 0, 0}},
        emissive_strength: {{:f32, 1}, 1},
        blend: {{:enum, [:opaque, :mask, :over, :add, :multiply, :shadow, :smear]}, :opaque},
        alpha_cutoff: {{:f32, 1}, 0.5},
        two_sided: {{:bool, 1}, false},
        unlit: {{:bool, 1}, false},
        pixel_width: {{:f32, 1}, 1},
        base_color_map: {{:record, :map}, []},
        metallic_roughness_map: {{:record, :map}, []},
        normal_map: {{:record, :map}, []},
        normal_scale: {{:f32, 1}, 1},
        occlusion_map: {{:record, :map}, []},
        occlusion_strength: {{:f32, 1}, 1},
        emissive_map: {{:record, :map}, []},
        ior: {{:f32, 1}, 1.5},
        specular: {{:f32, 1}, 1},
        specular_map: {{:record, :map}, []},
        specular_color: {{:f32, 3}, {1, 1, 1}},
        specular_color_map: {{:record, :map}, []},
        specular_glossiness: {{:bool, 1}, false},
        clearcoat: {{:f32, 1}, 0},
        clearcoat_map: {{:record, :map}, []},
        clearcoat_roughness: {{:f32, 1}, 0},
        clearcoat_roughness_map: {{:record, :map}, []},
        clearcoat_normal_map: {{:record, :map}, []},
        clearcoat_normal_scale: {{:f32, 1}, 1},
        sheen_color: {{:f32, 3}, {0, 0, 0}},
        sheen_color_map: {{:record, :map}, []},
        sheen_roughness: {{:f32, 1}, 0},
        sheen_roughness_map: {{:record, :map}, []},
        transmission: {{:f32, 1}, 0},
        transmission_map: {{:record, :map}, []},
        thickness: {{:f32, 1}, 0},
        thickness_map: {{:record, :map}, []},
        attenuation_color: {{:f32, 3}, {1, 1, 1}},
        attenuation_distance: {{:f32, 1}, 0},
        dispersion: {{:f32, 1}, 0},
        iridescence: {{:f32, 1}, 0},
        iridescence_map: {{:record, :map}, []},
        iridescence_ior: {{:f32, 1}, 1.3},
        iridescence_thinnest: {{:f32, 1}, 100},
        iridescence_thickest: {{:f32, 1}, 400},
        iridescence_thickness_map: {{:record, :map}, []},
        anisotropy: {{:f32, 1}, 0},
        anisotropy_rotation: {{:f32, 1}, 0},
        anisotropy_map: {{:record, :map}, []},
        baked: {{:bool, 1}, false},
        lightmap: {{:u64, 1}, 0},
        lightmap_layers: {{:u32, 1}, 1},
        lightmap_scale: {{:f32, 1}, 2},
        styles: {{:u64, 1}, 0},
        light_offset: {{:f32, 1}, 0},
        light_table: {{:u64, 1}, 0},
        light_table_depth: {{:f32, 1}, 64},
        palette: {{:u64, 1}, 0},
        sky: {{:enum, [:none, :backdrop, :layers, :box, :panorama]}, :none},
        scroll: {{:f32, 2}, {0, 0}},
        warp: {{:f32, 2}, {0, 0}},
        warp_waves: {{:f32, 2}, {8, 8}},
        reflected_uvs: {{:bool, 1}, false},
        frame_count: {:count, 0},
        frames: {{:array, :frame_count, {:record, :texture_frame}}, nil}
      ],
      part: [
        first: {{:u32, 1}, 0},
        count: {{:u32, 1}, 0},
        topology:
          {{:enum,
            [:triangles, :triangle_strip, :triangle_fan, :lines, :line_strip, :line_loop, :points]},
           :triangles},
        material: {{:u64, 1}, 0}
      ],
      morph_target: [
        vertex_count: {:count, 0},
        positions: {{:array, :vertex_count, {:f32, 3}}, nil},
        normals: {{:array, :vertex_count, {:f32, 3}}, nil},
        tangents: {{:array, :vertex_count, {:f32, 3}}, nil}
      ],
      mesh_data: [
        vertex_count: {:count, 0},
        positions: {{:array, :vertex_count, {:f32, 3}}, nil},
        normals: {{:array, :vertex_count, {:f32, 3}}, nil},
        tangents: {{:array, :vertex_count, {:f32, 4}}, nil},
        uvs: {{:array, :vertex_count, {:f32, 2}}, nil},
        second_uvs: {{:array, :vertex_count, {:f32, 2}}, nil},
        colors: {{:array, :vertex_count, {:f32, 4}}, nil},
        joints: {{:array, :vertex_count, {:u16, 4}}, nil},
        weights: {{:array, :vertex_count, {:f32, 4}}, nil},
        more_joints: {{:array, :vertex_count, {:u16, 4}}, nil},
        more_weights: {{:array, :vertex_count, {:f32, 4}}, nil},
        index_count: {:count, 0},
        indices: {{:array, :index_count, {:u32, 1}}, nil},
        part_count: {:count, 0},
        parts: {{:array, :part_count, {:record, :part}}, nil},
        morph_count: {:count, 0},
        morphs: {{:array, :morph_count, {:record, :morph_target}}, nil}
      ],
      skin_data: [
        joint_count: {:count, 0},
        joints: {{:array, :joint_count, {:u64, 1}}, nil},
        inverse_binds: {{:array, :joint_count, {:f32, 16}}, nil}
      ],
      instance: [
        mesh: {{:u64, 1}, 0},
        material: {{:u64, 1}, 0},
        position: {{:f64, 3}, {0, 0, 0}},
        rotation: {{:f32, 4}, {0, 0, 0, 1}},
        scale: {{:f32, 3}, {1, 1, 1}},
        parent: {{:u64, 1}, 0},
        label: {{:u32, 1}, 0},
        hidden: {{:bool, 1}, false},
        no_shadow: {{:bool, 1}, false},
        skin: {{:u64, 1}, 0},
        morph_count: {:count, 0},
        morph_weights: {{:array, :morph_count, {:f32, 1}}, nil},
        blend_mesh: {{:u64, 1}, 0},
        blend: {{:f32, 1}, 0},
        facing: {{:enum, [:fixed, :upright, :camera]}, :fixed},
        part_per_view: {{:bool, 1}, false},
        depth_rule: {{:enum, [:nearest, :in_front, :untested, :standing]}, :nearest},
        floor: {{:f32, 1}, 0},
        ceiling: {{:f32, 1}, 1000},
        swell: {{:f32, 1}, 0},
        tint: {{:f32, 4}, {1, 1, 1, 1}},
        fixed_light: {{:f32, 3}, {1, 1, 1}},
        fixed_sun: {{:f32, 3}, {0, 0, 0}},
        fixed_toward: {{:f32, 3}, {0, 1, 0}},
        style: {{:u32, 1}, 0},
        splats: {{:u64, 1}, 0},
        splat_cutoff: {{:f32, 1}, 0},
        flame: {{:u64, 1}, 0},
        sdf: {{:u64, 1}, 0},
        sdf_bounds: {{:f32, 3}, {1, 1, 1}},
        sdf_steps: {{:u32, 1}, 96},
        sdf_parameters: {{:f32, 4}, {0, 0, 0, 0}},
        volume: {{:u64, 1}, 0},
        height_field: {{:u64, 1}, 0},
        tubes: {{:u64, 1}, 0},
        glow: {{:f32, 1}, 0}
      ],
      transform: [
        position: {{:f64, 3}, {0, 0, 0}},
        rotation: {{:f32, 4}, {0, 0, 0, 1}},
        scale: {{:f32, 3}, {1, 1, 1}}
      ],
      moves: [
        count: {:count, 0},
        keys: {{:array, :count, {:u64, 1}}, nil},
        positions: {{:array, :count, {:f64, 3}}, nil},
        rotations: {{:array, :count, {:f32, 4}}, nil},
        scales: {{:array, :count, {:f32, 3}}, nil}
      ],
      light: [
        kind: {{:enum, [:sun, :point, :spot]}, :sun},
        color: {{:f32, 3}, {1, 1, 1}},
        intensity: {{:f32, 1}, 1},
        position: {{:f64, 3}, {0, 0, 0}},
        direction: {{:f32, 3}, {0, 0, -1}},
        range: {{:f32, 1}, 0},
        inner_angle: {{:f32, 1}, 0},
        outer_angle: {{:f32, 1}, 0.785398163},
        parent: {{:u64, 1}, 0},
        no_shadow: {{:bool, 1}, false},
        radius: {{:f32, 1}, 0.02}
      ],
      camera: [
        position: {{:f64, 3}, {0, 0, 0}},
        rotation: {{:f32, 4}, {0, 0, 0, 1}},
        projection: {{:enum, [:perspective, :orthographic, :pinhole]}, :perspective},
        fov: {{:f32, 1}, 0.785398163},
        height: {{:f32, 1}, 2},
        intrinsics: {{:f32, 4}, {0, 0, 0, 0}},
        near: {{:f32, 1}, 0},
        parent: {{:u64, 1}, 0},
        viewport: {{:f32, 4}, {0, 0, 1, 1}},
        pixel_aspect: {{:f32, 1}, 1},
        blocks: {{:u32, 2}, {0, 0}}
      ],
      environment: [
        surroundings: {{:enum, [:none, :studio, :sky, :texture, :gradient]}, :none},
        texture: {{:u64, 1}, 0},
        intensity: {{:f32, 1}, 1},
        rotation: {{:f32, 1}, 0},
        zenith_color: {{:f32, 3}, {0.2, 0.4, 0.9}},
        horizon_color: {{:f32, 3}, {0.8, 0.85, 0.9}},
        ground_color: {{:f32, 3}, {0.2, 0.18, 0.16}},
        ambient: {{:f32, 3}, {0, 0, 0}},
        backdrop: {{:enum, [:color, :transparent, :surroundings, :sky]}, :color},
        background_color: {{:f32, 3}, {0.13, 0.13, 0.14}},
        fog_density: {{:f32, 1}, 0},
        fog_color: {{:f32, 3}, {0.8, 0.85, 0.9}}
      ],
      effects: [
        shadows: {{:bool, 1}, false},
        aa: {{:bool, 1}, false},
        ao: {{:bool, 1}, false},
        bloom: {{:bool, 1}, false},
        tone_map: {{:enum, [:neutral, :aces, :agx, :clamp]}, :neutral},
        exposure: {{:f32, 1}, 0},
        bloom_strength: {{:f32, 1}, 0.04},
        shadow_size: {{:u32, 1}, 2048},
        shadow_cascades: {{:u32, 1}, 0},
        anisotropy: {{:u32, 1}, 8},
        gamma: {{:f32, 1}, 1},
        contrast: {{:f32, 1}, 1},
        brightness: {{:f32, 1}, 0},
        debug:
          {{:enum,
            [
              :none,
              :albedo,
              :normals,
              :depth,
              :ids,
              :clusters,
              :overdraw,
              :cascades,
              :light_count,
              :sdf_objects,
              :sdf_steps,
              :raw_signal,
              :history_age,
              :history_weight,
              :rejection,
              :reservoir_weight,
              :reservoir_count
            ]}, :none},
        path_trace: {{:bool, 1}, false},
        rt_shadows: {{:bool, 1}, false},
        rt_ao: {{:bool, 1}, false},
        rt_reflections: {{:bool, 1}, false},
        gi: {{:bool, 1}, false},
        upscale: {{:bool, 1}, false},
        render_scale: {{:f32, 1}, 0.5},
        frame_generation: {{:bool, 1}, false}
      ],
      channel: [
        target: {{:u64, 1}, 0},
        field: {:string, ""},
        curve: {{:enum, [:linear, :step, :cubic]}, :linear},
        time_count: {:count, 0},
        times: {{:array, :time_count, {:f32, 1}}, nil},
        value_count: {:count, 0},
        values: {{:array, :value_count, {:f32, 1}}, nil},
        camera_parent: {{:u64, 1}, 0}
      ],
      clip_data: [
        name: {:string, ""},
        root: {{:u64, 1}, 0},
        channel_count: {:count, 0},
        channels: {{:array, :channel_count, {:record, :channel}}, nil}
      ],
      playback: [
        clip: {{:u64, 1}, 0},
        name: {:string, ""},
        root: {{:u64, 1}, 0},
        time: {{:f64, 1}, 0},
        speed: {{:f64, 1}, 1},
        start: {{:f64, 1}, 0},
        loop: {{:bool, 1}, false},
        weight: {{:f32, 1}, 1},
        fade_from: {{:f32, 1}, 0},
        fade_time: {{:f32, 1}, 0}
      ],
      texture_update: [
        x: {{:u32, 1}, 0},
        y: {{:u32, 1}, 0},
        width: {{:u32, 1}, 0},
        height: {{:u32, 1}, 0},
        byte_count: {:count, 0},
        bytes: {{:array, :byte_count, {:u8, 1}}, nil}
      ],
      font_data: [
        byte_count: {:count, 0},
        bytes: {{:array, :byte_count, {:u8, 1}}, nil},
        name: {:string, ""}
      ],
      sprite: [
        texture: {{:u64, 1}, 0},
        source: {{:u16, 4}, {0, 0, 0, 0}},
        position: {{:f32, 2}, {0, 0}},
        origin: {{:f32, 2}, {0, 0}},
        rotation: {{:f32, 1}, 0},
        scale: {{:f32, 2}, {1, 1}},
        mirror_x: {{:bool, 1}, false},
        mirror_y: {{:bool, 1}, false},
        tint: {{:f32, 4}, {1, 1, 1, 1}},
        sampling: {{:enum, [:bilinear, :nearest]}, :bilinear},
        blend: {{:enum, [:over, :add, :subtract]}, :over}
      ],
      sprite_arrays: [
        shared: {{:record, :sprite}, []},
        count: {:count, 0},
        positions: {{:array, :count, {:f32, 2}}, nil},
        sources: {{:array, :count, {:u16, 4}}, nil},
        origins: {{:array, :count, {:f32, 2}}, nil},
        rotations: {{:array, :count, {:f32, 1}}, nil},
        scales: {{:array, :count, {:f32, 2}}, nil},
        tints: {{:array, :count, {:u8, 4}}, nil},
        mirrors: {{:array, :count, {:u8, 1}}, nil}
      ],
      column_table: [
        source: {{:u64, 1}, 0},
        count: {:count, 0},
        columns: {{:array, :count, {:f32, 3}}, nil}
      ],
      cell_grid: [
        columns: {{:u32, 1}, 0},
        cell_size: {{:u32, 2}, {8, 16}},
        font: {{:u64, 1}, 0},
        count: {:count, 0},
        characters: {{:array, :count, {:u32, 1}}, nil},
        foregrounds: {{:array, :count, {:u8, 4}}, nil},
        backgrounds: {{:array, :count, {:u8, 4}}, nil}
      ],
      text: [
        string: {:string, ""},
        position: {{:f32, 2}, {0, 0}},
        anchor: {{:f32, 2}, {0, 0}},
        size: {{:f32, 1}, 16},
        color: {{:f32, 4}, {1, 1, 1, 1}},
        font: {{:u64, 1}, 0},
        monospace: {{:bool, 1}, false},
        align: {{:enum, [:left, :center, :right]}, :left},
        vertical_align: {{:enum, [:top, :middle, :bottom, :baseline]}, :top},
        wrap_width: {{:f32, 1}, 0},
        line_spacing: {{:f32, 1}, 1},
        background: {{:f32, 4}, {0, 0, 0, 0}},
        padding: {{:f32, 1}, 0},
        pinned: {{:bool, 1}, false},
        pin_position: {{:f64, 3}, {0, 0, 0}},
        pin_parent: {{:u64, 1}, 0}
      ],
      layer: [
        canvas: {{:u64, 1}, 0},
        under: {{:bool, 1}, false},
        port: {{:i32, 4}, {0, 0, 0, 0}},
        view: {{:f32, 4}, {0, 0, 0, 0}},
        clear: {{:bool, 1}, false},
        clear_color: {{:f32, 4}, {0, 0, 0, 0}},
        columns: {{:record, :column_table}, []},
        sprite_count: {:count, 0},
        sprites: {{:array, :sprite_count, {:record, :sprite}}, nil},
        packed: {{:record, :sprite_arrays}, []},
        grid: {{:record, :cell_grid}, []},
        text_count: {:count, 0},
        texts: {{:array, :text_count, {:record, :text}}, nil},
        overlay: {{:u64, 1}, 0},
        premultiplied: {{:bool, 1}, false},
        tint: {{:f32, 4}, {0, 0, 0, 0}}
      ],
      layer_list: [
        count: {:count, 0},
        layers: {{:array, :count, {:record, :layer}}, nil},
        order: {{:i32, 1}, 0}
      ],
      splat_data: [
        count: {:count, 0},
        positions: {{:array, :count, {:f32, 3}}, nil},
        scales: {{:array, :count, {:f32, 3}}, nil},
        rotations: {{:array, :count, {:f32, 4}}, nil},
        colors: {{:array, :count, {:f32, 4}}, nil},
        harmonic_count: {:count, 0},
        harmonics: {{:array, :harmonic_count, {:f32, 1}}, nil},
        linear: {{:bool, 1}, false}
      ],
      variation: [
        kind:
          {{:enum,
            [
              :linear,
              :sinusoidal,
              :spherical,
              :swirl,
              :horseshoe,
              :polar,
              :handkerchief,
              :heart,
              :disc,
              :spiral,
              :hyperbolic,
              :diamond,
              :ex,
              :julia,
              :bent,
              :waves,
              :fisheye,
              :popcorn,
              :exponential,
              :power,
              :cosine,
              :rings,
              :fan,
              :blob,
              :pdj,
              :fan2,
              :rings2,
              :eyefish,
              :bubble,
              :cylinder,
              :perspective,
              :noise,
              :julian,
              :juliascope,
              :blur,
              :gaussian_blur,
              :radial_blur,
              :pie,
              :ngon,
              :curl,
              :rectangles,
              :arch,
              :tangent,
              :square,
              :rays,
              :blade,
              :secant2,
              :twintrian,
              :cross,
              :disc2,
              :super_shape,
              :flower,
              :conic,
              :parabola,
              :bent2,
              :bipolar,
              :boarders,
              :butterfly,
              :cell,
              :cpow,
              :curve,
              :edisc,
              :elliptic,
              :escher,
              :foci,
              :lazysusan,
              :loonie,
              :pre_blur,
              :modulus,
              :oscilloscope,
              :polar2,
              :popcorn2,
              :scry,
              :separation,
              :split,
              :splits,
              :stripes,
              :wedge,
              :wedge_julia,
              :wedge_sph,
              :whorl,
              :waves2,
              :exp,
              :log,
              :sin,
              :cos,
              :tan,
              :sec,
              :csc,
              :cot,
              :sinh,
              :cosh,
              :tanh,
              :sech,
              :csch,
              :coth,
              :auger,
              :flux,
              :mobius
            ]}, :linear},
        weight: {{:f32, 1}, 1},
        parameters: {{:f32, 8}, {0, 0, 0, 0, 0, 0, 0, 0}}
      ],
      flame_function: [
        weight: {{:f32, 1}, 1},
        affine: {{:f32, 6}, {1, 0, 0, 1, 0, 0}},
        variation_count: {:count, 0},
        variations: {{:array, :variation_count, {:record, :variation}}, nil},
        post: {{:f32, 6}, {1, 0, 0, 1, 0, 0}},
        color: {{:f32, 1}, 0},
        color_speed: {{:f32, 1}, 0.5},
        visibility: {{:f32, 1}, 1},
        next_count: {:count, 0},
        next_weights: {{:array, :next_count, {:f32, 1}}, nil}
      ],
      flame_data: [
        function_count: {:count, 0},
        functions: {{:array, :function_count, {:record, :flame_function}}, nil},
        has_final: {{:bool, 1}, false},
        final_function: {{:record, :flame_function}, []},
        color_count: {:count, 0},
        palette: {{:array, :color_count, {:u8, 3}}, nil},
        smooth_palette: {{:bool, 1}, false},
        center: {{:f32, 2}, {0, 0}},
        rotation: {{:f32, 1}, 0},
        size: {{:f32, 2}, {2, 2}},
        unbounded: {{:bool, 1}, false},
        quality: {{:f32, 1}, 100},
        supersample: {{:u32, 1}, 1},
        filter: {{:f32, 1}, 0.5},
        blur_radius: {{:f32, 1}, 0},
        blur_minimum: {{:f32, 1}, 0},
        blur_curve: {{:f32, 1}, 0.4},
        brightness: {{:f32, 1}, 4},
        gamma: {{:f32, 1}, 4},
        gamma_threshold: {{:f32, 1}, 0.01},
        vibrancy: {{:f32, 1}, 1},
        highlight_power: {{:f32, 1}, -1}
      ],
      shader_data: [
        kind: {{:enum, [:image, :compute, :proxy, :sdf]}, :image},
        source: {:string, ""},
        name: {:string, ""},
        language: {{:enum, [:glsl, :hlsl_names, :hlsl]}, :glsl}
      ],
      buffer_data: [
        format: {{:enum, [:automatic, :rgba16f, :rgba8, :rgba32f, :r32f, :r32u]}, :automatic},
        size: {{:u32, 3}, {0, 0, 0}},
        byte_count: {:count, 0},
        bytes: {{:array, :byte_count, {:u8, 1}}, nil}
      ],
      buffer_update: [
        offset: {{:u32, 1}, 0},
        byte_count: {:count, 0},
        bytes: {{:array, :byte_count, {:u8, 1}}, nil}
      ],
      plan_target: [
        name: {:string, ""},
        format: {{:enum, [:automatic, :rgba16f, :rgba8, :rgba32f, :r32f, :r32u]}, :automatic},
        size: {{:u32, 3}, {0, 0, 0}},
        scale: {{:f32, 1}, 1},
        texture: {{:u64, 1}, 0}
      ],
      plan_channel: [
        name: {:string, ""},
        texture: {{:u64, 1}, 0},
        buffer: {{:u64, 1}, 0},
        previous: {{:bool, 1}, false},
        writes: {{:bool, 1}, false},
        nearest: {{:bool, 1}, false},
        wrap: {{:enum, [:clamp, :repeat, :mirror]}, :clamp},
        mipmap: {{:bool, 1}, false},
        cube: {{:bool, 1}, false}
      ],
      plan_pass: [
        name: {:string, ""},
        shader: {{:u64, 1}, 0},
        point: {{:enum, [:after_tone_map, :after_lighting, :before_scene]}, :after_tone_map},
        output: {:string, ""},
        blend: {{:enum, [:replace, :opaque, :over, :add]}, :replace},
        channel_count: {:count, 0},
        channels: {{:array, :channel_count, {:record, :plan_channel}}, nil},
        parameter_count: {:count, 0},
        parameters: {{:array, :parameter_count, {:f32, 1}}, nil},
        threads: {{:u32, 3}, {0, 0, 0}},
        mesh: {{:u64, 1}, 0},
        low: {{:f32, 3}, {0, 0, 0}},
        high: {{:f32, 3}, {0, 0, 0}},
        camera: {{:record, :camera}, []}
      ],
      render_plan: [
        target_count: {:count, 0},
        targets: {{:array, :target_count, {:record, :plan_target}}, nil},
        pass_count: {:count, 0},
        passes: {{:array, :pass_count, {:record, :plan_pass}}, nil},
        show: {:string, ""},
        parent: {{:u64, 1}, 0}
      ],
      cursor: [
        position: {{:f32, 2}, {0, 0}},
        pressed_at: {{:f32, 2}, {0, 0}},
        down: {{:bool, 1}, false}
      ],
      ramp: [
        count: {:count, 0},
        colors: {{:array, :count, {:f32, 3}}, nil}
      ],
      volume_data: [
        resolution: {{:u32, 3}, {0, 0, 0}},
        count: {:count, 0},
        densities: {{:array, :count, {:f32, 1}}, nil},
        size: {{:f32, 3}, {2, 2, 2}},
        extinction: {{:f32, 1}, 1},
        albedo: {{:f32, 3}, {1, 1, 1}},
        emission: {{:f32, 1}, 0},
        ramp: {{:record, :ramp}, []}
      ],
      brush: [
        position: {{:f32, 2}, {0, 0}},
        radius: {{:f32, 1}, 1},
        cross_radius: {{:f32, 1}, 0},
        rotation: {{:f32, 1}, 0},
        amplitude: {{:f32, 1}, 1},
        falloff: {{:f32, 1}, 2},
        waves: {{:f32, 1}, 0},
        frequency: {{:f32, 1}, 0}
      ],
      height_data: [
        size: {{:f32, 2}, {2, 2}},
        radius: {{:f32, 1}, 0},
        brush_count: {:count, 0},
        brushes: {{:array, :brush_count, {:record, :brush}}, nil},
        image: {{:u64, 1}, 0},
        image_height: {{:f32, 1}, 1},
        ramp: {{:record, :ramp}, []},
        ramp_range: {{:f32, 2}, {0, 1}}
      ],
      tube_field: [
        column_count: {{:u32, 1}, 64},
        row_count: {{:u32, 1}, 64},
        size: {{:f32, 3}, {2, 1, 2}},
        range: {{:f32, 2}, {0, 1}},
        normalize: {{:bool, 1}, false},
        power: {{:f32, 1}, 1},
        radius: {{:f32, 1}, 0.01},
        ramp: {{:record, :ramp}, []},
        budget: {{:u32, 1}, 65536}
      ],
      tube_column: [
        number: {{:u64, 1}, 0},
        count: {:count, 0},
        values: {{:array, :count, {:f32, 1}}, nil}
      ],
      tick_data: [
        time: {{:f64, 1}, 0}
      ]
    ]
  end
end

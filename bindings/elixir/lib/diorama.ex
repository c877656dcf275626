defmodule Diorama do
  @moduledoc """
  A real-time renderer. A program describes a scene by sending changes to a target, which keeps its
  own copy and draws it.

      {:ok, target} = Diorama.open(width: 640, height: 480)
      {:ok, model} = Diorama.load(target, "robot.glb")
      :ok = Diorama.submit(target, [{:move, model.root, position: {0, 1, 0}}])
      {:ok, image} = Diorama.capture(target)
      :ok = Diorama.Image.save(image, "robot.png")

  Axes and units are glTF's: right-handed, +Y up, metres and radians. Any process may use a target,
  and the library works only on dirty schedulers and on its own threads.
  """

  alias Diorama.{Camera, Codec, Error, Handle, Image, Keeper, Model, Native, Schema, Target}

  @type status :: :ok | {:error, Error.t()}
  @type result(value) :: {:ok, value} | {:error, Error.t()}
  @type point :: {number(), number(), number()}

  @typedoc "The pictures of `dio_frame`. One that was not asked for is `nil`."
  @type frame :: %{(:color | :light | :depth | :normals | :ids | :motion) => Image.t() | nil}

  @type hit :: %{
          instance: pos_integer(),
          label: non_neg_integer(),
          part: non_neg_integer(),
          primitive: non_neg_integer(),
          position: point(),
          normal: point(),
          distance: float()
        }

  @makers Map.new(Schema.makers())

  @doc """
  Opens a target with an empty scene.

    * `:width`, `:height` - in pixels; 1280 by 720 by default
    * `:window`, `:terminal` - shows the scene there, between the last two ticks
    * `:serve` - a port on which to show the scene in browsers, or 0 for any; see `url/1`
    * `:host` - draws in a process of its own; see `Diorama.Host`
    * `:events` - the pid or name that is sent each `Diorama.Event`; the caller by default
    * `:record` - a `.dio` file to record everything that is submitted in

  The other members of `dio_options` in `diorama/target.h` are options too, with atoms for enums.
  """
  @spec open(keyword()) :: result(Diorama.Local.t() | Diorama.Host.t())
  def open(options \\ []), do: Keeper.open(options)

  @doc "Frees the renderer. Pictures stay valid."
  @spec close(Target.t()) :: :ok
  def close(target), do: Keeper.close(Target.keeper(target))

  @doc """
  Applies the changes whole or not at all, without waiting for a frame.

  An array is a list, or a binary of packed little-endian numbers, which is much quicker.

      Diorama.submit(target, [
        {:set_instance, 1, mesh: ball, position: {0, 1, 0}},
        {:move_many, keys: packed_keys, positions: packed_doubles},
        {:tick, seconds}
      ])
  """
  @spec submit(Target.t(), [Schema.change()]) :: status()
  def submit(target, changes) do
    with {:ok, stream} <- Codec.encode(changes) do
      Native.holding(run(target, :submit, stream: {:iodata, stream}), changes)
    end
  end

  @doc """
  Adds a resource under a new `Diorama.Handle`.

      {:ok, gold} = Diorama.add(target, :material, base_color: {1, 0.8, 0.3, 1}, metallic: 1)
  """
  @spec add(Target.t(), Schema.kind(), keyword() | map()) :: result(Handle.t())
  def add(target, kind, fields) when is_map_key(@makers, kind) do
    with {:ok, id} <- new_keys(target, 1),
         :ok <- submit(target, [{Map.fetch!(@makers, kind), id, fields}]) do
      {:ok, Target.adopt(target, %Handle{kind: kind, id: id})}
    end
  end

  def add(_target, _kind, _fields) do
    {:error, %Error{message: "the kind must be one of #{inspect(Map.keys(@makers))}"}}
  end

  @doc "Gives up a handle. The resource lives on for as long as something in the scene names it."
  @spec release(Target.t(), Handle.t()) :: status()
  def release(target, %Handle{} = handle) do
    Keeper.disown(Target.keeper(target), handle.id)
    submit(target, [{:release, handle}])
  end

  @doc "The first of `count` consecutive keys that nothing else on the target has."
  @spec new_keys(Target.t(), non_neg_integer()) :: result(pos_integer())
  def new_keys(target, count), do: ask(target, :new_keys, [count: count], & &1.first)

  @doc """
  Adds a model, framed and lit unless the program has set a camera or a light.

    * `:animation` - the name or index of the clip to play, `"all"` (the default) or `"none"`
    * `:variant` - the name of a material variant
    * `:up_axis` - `:y` or `:z`, in place of what the file says
    * `:allowed_folder` - a folder beside its own in which the model may read files
    * `:map`, `:palette`, `:skill`, `:multiplayer` - for the maps of classic games
    * `:flame` - the name or index of the flame to take from a file
    * `:contents` - the file's bytes; `path` then only names it
  """
  @spec load(Target.t(), String.t(), keyword()) :: result(Model.t())
  def load(target, path, options \\ []) do
    {contents, options} = Keyword.pop(options, :contents)
    request = [path: path, contents: contents, options: options]

    with {:ok, playback} <- new_keys(target, 1) do
      ask(target, :load, request, &Model.from_reply(&1.model, playback))
    end
  end

  @doc """
  Brings the target to the last state of a `.dio` or `.jsonl` file, size included.

  ## Options

    * `:allowed_folder` - a folder beside its own from which JSON lines may load models
  """
  @spec load_recording(Target.t(), String.t(), keyword()) :: status()
  def load_recording(target, path, options \\ []),
    do: run(target, :load_recording, [path: path] ++ options)

  @doc """
  Plays a model's clip by name, in place of the clips that `load/3` started.

  It loops unless the fields, those of `Diorama.Playback`, say otherwise. To mix or fade clips,
  submit `:play` changes under keys of your own.
  """
  @spec play(Target.t(), Model.t(), String.t(), keyword()) :: status()
  def play(target, %Model{} = model, name, fields \\ []) do
    playback = fields ++ [name: name, root: model.root, loop: true]

    # Removing them would fail the second time, so they stay at no weight.
    others =
      for %{playback: key, clip: clip} <- model.clips,
          key != 0,
          do: {:play, key, clip: clip, weight: 0}

    submit(target, others ++ [{:play, model.playback, playback}])
  end

  @doc """
  Draws the scene with every change that was submitted before the call.

    * `:samples` - frames accumulated into the picture; by default, enough for smooth edges
    * `:real_time` - draws as a live view would: one sample, and distant meshes at less detail
    * `:generated` - with `:real_time` and frame generation, the frame halfway since the last one
  """
  @spec capture(Target.t(), keyword()) :: result(Image.t())
  def capture(target, options \\ []) do
    with {:ok, frame} <- capture_frame(target, options), do: {:ok, frame.color}
  end

  @doc """
  Like `capture/2`, with the pictures that `:light`, `:depth`, `:normals`, `:ids` and `:motion` ask
  for. `:no_color` skips shading.
  """
  @spec capture_frame(Target.t(), keyword()) :: result(frame())
  def capture_frame(target, options \\ []) do
    ask(target, :capture, [options: options], &frame(hd(&1.frames)))
  end

  @doc "Like `capture_frame/2`, of one state of the scene from each camera."
  @spec capture_views(Target.t(), [Camera.fields()], keyword()) :: result([frame()])
  def capture_views(target, cameras, options \\ []) do
    request = [options: options, cameras: cameras]
    ask(target, :capture, request, fn reply -> Enum.map(reply.frames, &frame/1) end)
  end

  @doc "What the pixel at x, y from the top left shows. They may be those of an event."
  @spec pick(Target.t(), number(), number()) :: result(hit() | nil)
  def pick(target, x, y),
    do: ask(target, :pick, [x: floor(x), y: floor(y)], &hit(&1.hit))

  @doc "The nearest triangle or SDF object along a ray. A distance of 0 is no limit."
  @spec cast_ray(Target.t(), point(), point(), number()) :: result(hit() | nil)
  def cast_ray(target, origin, direction, max_distance \\ 0) do
    with {:ok, [hit]} <- cast_rays(target, [{origin, direction}], max_distance), do: {:ok, hit}
  end

  @doc "Like `cast_ray/4` for each `{origin, direction}`, in one call."
  @spec cast_rays(Target.t(), [{point(), point()}], number()) :: result([hit() | nil])
  def cast_rays(target, rays, max_distance \\ 0) do
    rays =
      Enum.map(rays, fn {from, way} ->
        [origin: from, direction: way, max_distance: max_distance]
      end)

    ask(target, :cast_rays, [rays: rays], fn reply -> Enum.map(reply.hits, &hit/1) end)
  end

  defp hit(found), do: if(found.instance != 0, do: found)

  @doc "Sets the size of the picture, in pixels."
  @spec resize(Target.t(), pos_integer(), pos_integer()) :: status()
  def resize(target, width, height), do: run(target, :resize, width: width, height: height)

  @doc "The members of `dio_stats`: `:frames`, `:device_bytes`, the last frame's `:passes` and more."
  @spec stats(Target.t()) :: result(map())
  def stats(target), do: ask(target, :stats, [], & &1.stats)

  @doc "The members of `dio_capabilities`: `:device`, `:width`, `:height`, `:display` and more."
  @spec capabilities(Target.t()) :: result(map())
  def capabilities(target), do: ask(target, :capabilities, [], & &1.capabilities)

  @doc "The devices that can draw, best first. With none, the error says what to install."
  @spec devices() :: result([map()])
  def devices, do: with({:ok, reply} <- Native.call(nil, :devices, []), do: {:ok, reply.devices})

  @doc "The low and high corners of the box around everything that is shown."
  @spec bounds(Target.t()) :: result({point(), point()} | nil)
  def bounds(target), do: ask(target, :bounds, [], &if(&1.found, do: {&1.low, &1.high}))

  @doc "The scene's camera in world space, with animation applied."
  @spec camera(Target.t()) :: result(Camera.t() | nil)
  def camera(target), do: ask(target, :camera, [], &if(&1.found, do: struct(Camera, &1.camera)))

  @doc "The scene's environment, which can be changed and set again."
  @spec environment(Target.t()) :: result(Diorama.Environment.t())
  def environment(target),
    do: ask(target, :environment, [], &struct(Diorama.Environment, &1.environment))

  @doc "The scene's effects, which can be changed and set again."
  @spec effects(Target.t()) :: result(Diorama.Effects.t())
  def effects(target), do: ask(target, :effects, [], &struct(Diorama.Effects, &1.effects))

  @doc "A camera that the scene fills the picture of. `direction` points from the scene to it."
  @spec framing(Target.t(), point() | nil) :: result(Camera.t())
  def framing(target, direction \\ nil) do
    ask(target, :framing, [direction: direction], &struct(Camera, &1.camera))
  end

  @doc "A camera at `eye` that looks at `point`. It raises unless each is three numbers."
  @spec look_at(point(), point(), point()) :: Camera.t()
  def look_at(eye, point, up \\ {0, 1, 0}) do
    case Native.call(nil, :look_at, eye: eye, target: point, up: up) do
      {:ok, place} -> struct(Camera, place)
      {:error, error} -> raise error
    end
  end

  @doc "Sets the window's title, or the terminal's status line."
  @spec set_title(Target.t(), String.t()) :: status()
  def set_title(target, title), do: run(target, :set_title, title: title)

  @doc "A `:resize` event follows when the size has changed."
  @spec set_full_screen(Target.t(), boolean()) :: status()
  def set_full_screen(target, on?), do: run(target, :set_full_screen, on: on?)

  @doc "Hides the pointer and holds it in the window; it then sends `:relative_mouse` events."
  @spec set_relative_mouse(Target.t(), boolean()) :: status()
  def set_relative_mouse(target, on?), do: run(target, :set_relative_mouse, on: on?)

  @doc "The address to open in a browser, if the target was opened with `:serve`."
  @spec url(Target.t()) :: result(String.t() | nil)
  def url(target), do: ask(target, :url, [], &if(&1.url != "", do: &1.url))

  @doc "Writes one HTML file that plays the scene with no server. It takes `:title` and `:paused`."
  @spec save_page(Target.t(), Path.t(), keyword()) :: status()
  def save_page(target, path, options \\ []), do: run(target, :save_page, [path: path] ++ options)

  @doc "Starts a new host process, and gives it the scene."
  @spec restart(Target.t()) :: status()
  def restart(target), do: run(target, :restart, [])

  @doc "The operating system's id for the host process, while there is one."
  @spec host_process(Target.t()) :: result(pos_integer() | nil)
  def host_process(target),
    do: ask(target, :host_process, [], &if(&1.process != 0, do: &1.process))

  defp frame(images), do: Map.new(images, fn {name, each} -> {name, Image.from_reply(each)} end)

  defp run(target, name, request),
    do: with({:ok, _} <- Target.call(target, name, request), do: :ok)

  defp ask(target, name, request, read) do
    with {:ok, reply} <- Target.call(target, name, request), do: {:ok, read.(reply)}
  end
end

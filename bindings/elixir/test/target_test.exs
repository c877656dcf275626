defmodule Diorama.TargetTest do
  use ExUnit.Case

  alias Diorama.{Error, Event, Image}

  @square Path.expand("../../../tests/support/square.gltf", __DIR__)
  @corners [{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}]
  @red {255, 0, 0, 255}

  defp open(options) do
    {:ok, target} = Diorama.open([width: 32, height: 32] ++ options)
    on_exit(fn -> Diorama.close(target.pid) end)
    target
  end

  # It covers pixels 8 to 23. The handles are dropped, and the instance keeps their resources.
  defp add_square(target) do
    {:ok, mesh} = Diorama.add(target, :mesh, positions: @corners, indices: [0, 1, 2, 0, 2, 3])
    {:ok, red} = Diorama.add(target, :material, base_color: {1, 0, 0, 1}, unlit: true)

    :ok =
      Diorama.submit(target, [
        {:set_instance, 1, mesh: mesh, material: red, label: 7},
        {:set_camera, position: {0, 0, 5}, projection: :orthographic, height: 4},
        {:set_effects, []}
      ])

    mesh.id
  end

  defp colour(target, x) do
    {:ok, image} = Diorama.capture(target)
    Image.at(image, x, 16)
  end

  defp usable?(target, mesh) do
    Diorama.submit(target, [{:set_instance, 2, mesh: mesh}, {:remove, 2}]) == :ok
  end

  defp eventually(check), do: Enum.any?(1..3000, fn _ -> check.() or Process.sleep(10) != :ok end)

  for host <- [false, true] do
    test "it draws, measures, picks and resizes with host: #{host}" do
      target = open(host: unquote(host))
      add_square(target)
      :ok = Diorama.submit(target, [{:move, 1, position: {1, 0, 0}}])
      {:ok, frame} = Diorama.capture_frame(target, depth: true, ids: true)
      assert Image.at(frame.color, 16, 16) == @red
      assert {Image.at(frame.ids, 15, 16), Image.at(frame.ids, 16, 16)} == {{0}, {7}}
      assert_in_delta elem(Image.at(frame.depth, 20, 16), 0), 5, 0.001
      assert frame.normals == nil
      assert {:ok, %{instance: 1, label: 7}} = Diorama.pick(target, 20, 16)
      assert {:ok, nil} = Diorama.pick(target, 0, 0)
      assert {:ok, %{label: 7} = hit} = Diorama.cast_ray(target, {1.5, 0, 3}, {0, 0, -1})
      assert_in_delta hit.distance, 3, 0.001
      assert {:ok, [nil]} = Diorama.cast_rays(target, [{{1.5, 0, 3}, {0, 0, -1}}], 2)
      assert {:ok, %{frames: frames}} = Diorama.stats(target)
      assert frames > 0
      :ok = Diorama.resize(target, 8, 4)
      assert {:ok, %Image{width: 8, height: 4}} = Diorama.capture(target)
      :ok = Diorama.close(target)
      assert {:error, %Error{message: "the target is closed"}} = Diorama.capture(target)
    end
  end

  test "a model is framed, and its clip plays by name" do
    target = open([])
    {:ok, model} = Diorama.load(target, @square, animation: 0)
    assert colour(target, 16) == @red
    assert {:ok, %{instance: key}} = Diorama.pick(target, 16.9, 16)
    assert model.keys == %{"square" => key}

    for speed <- [1, 3] do
      :ok = Diorama.play(target, model, "slide", speed: speed)
      :ok = Diorama.submit(target, [{:tick, 1}])
      assert {:ok, {{left, _, _}, _high}} = Diorama.bounds(target)
      assert_in_delta left, speed - 1, 0.001
    end

    assert {:error, %Error{code: :io}} = Diorama.load(target, "absent.glb")
  end

  # The VM has its own ideas about child processes.
  test "a model loads through the converter's process" do
    target = open(start: :on_demand)
    triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
    assert {:ok, %{triangle_count: 1}} = Diorama.load(target, "triangle.obj", contents: triangle)
    assert {:error, %Error{code: :bad_file}} = Diorama.load(target, "broken.fbx", contents: "?")
  end

  # A dirty scheduler's stack is 320 KiB, and the compiler goes one call deeper for each term.
  test "a shader with a long expression compiles" do
    sum = Enum.map_join(1..4000, "+", fn _ -> "p.x" end)
    source = "void mainImage(out vec4 c, in vec2 p) { c = vec4(#{sum}); } // #{System.os_time()}"
    assert {:ok, _} = Diorama.add(open(start: :on_demand), :shader, source: source)
  end

  test "an image is saved and read back" do
    path = Path.join(System.tmp_dir!(), "diorama-#{System.pid()}.png")
    on_exit(fn -> File.rm(path) end)
    image = %Image{width: 2, height: 1, pixels: <<1, 2, 3, 4, 5, 6, 7, 8>>}
    assert Image.save(image, path) == :ok
    assert Image.load(path) == {:ok, image}
    assert {:error, %Error{}} = Image.save(%{image | height: 9}, path)
  end

  test "floats that are not finite keep their places in a pixel" do
    pixels = <<0x7F800000::little-32, 0x7FC00000::little-32, 0.5::float-little-32>>
    image = %Image{width: 1, height: 1, channels: 3, type: :f32, pixels: pixels}
    assert Image.at(image, 0, 0) == {:infinity, :nan, 0.5}
  end

  test "a handle that is garbage-collected is released, and the scene keeps what it shows" do
    target = open([])
    mesh = add_square(target)
    {:ok, kept} = Diorama.add(target, :mesh, positions: Enum.take(@corners, 3))
    :erlang.garbage_collect()
    assert eventually(fn -> not usable?(target, mesh) end)
    assert usable?(target, kept)
    assert colour(target, 16) == @red
  end

  test "the collector knows how large a picture is" do
    target = open([])
    :ok = Diorama.resize(target, 512, 512)

    # In so large a heap, only the pictures' own bytes can start a collection.
    draw = fn ->
      for _ <- 1..24, do: colour(target, 0)
      {:binary, binaries} = Process.info(self(), :binary)
      exit({:holds, Enum.count(binaries, &(elem(&1, 1) == 4 * 512 * 512))})
    end

    Process.spawn(draw, [:monitor, min_heap_size: 1_000_000])
    assert_receive {:DOWN, _, :process, _, {:holds, count}}
    assert count in 1..12
  end

  test "JSON lines load from another folder only if it is allowed" do
    folder = Path.join(System.tmp_dir!(), "diorama-lines-#{System.pid()}")
    lines = Path.join(folder, "scenes/a.jsonl")
    on_exit(fn -> File.rm_rf(folder) end)
    File.mkdir_p!(Path.dirname(lines))
    File.write!(Path.join(folder, "hill.field"), "height radius 5")
    File.write!(lines, ~s({"op": "load", "path": "../hill.field"}\n))
    {:ok, target} = Diorama.open(start: :on_demand)

    assert {:error, %{message: message}} = Diorama.load_recording(target, lines)
    assert message =~ "allowed_folder"
    assert :ok = Diorama.load_recording(target, lines, allowed_folder: folder)
  end

  @tag skip: String.to_integer(System.otp_release()) < 26
  test "a halt closes the targets, which ends their recordings" do
    path = Path.join(System.tmp_dir!(), "diorama-#{System.pid()}.dio")
    on_exit(fn -> File.rm(path) end)
    code = "{:ok, t} = Diorama.open(start: :on_demand, record: #{inspect(path)}); "
    code = code <> ":persistent_term.put(:kept, t); Process.sleep(50); System.halt()"
    assert {_, 0} = System.cmd("elixir", ["-pa", "#{:code.lib_dir(:diorama)}/ebin", "-e", code])
    arguments = ["render", path, "--size=4x4", "-o", path <> ".png"]

    assert {said, 0} =
             System.cmd(System.get_env("DIORAMA", "diorama"), arguments, stderr_to_stdout: true)

    File.rm!(path <> ".png")
    refute said =~ "cut short"
  end

  test "a target that is garbage-collected closes" do
    keeper = Task.await(Task.async(fn -> elem(Diorama.open(start: :on_demand), 1).pid end))
    Process.monitor(keeper)
    assert_receive {:DOWN, _, :process, ^keeper, _}
  end

  test "the pid in a target's events serves as the target, and does not close it" do
    target = open(start: :on_demand)
    assert {:ok, nil} = Task.await(Task.async(fn -> Diorama.bounds(target.pid) end))
    :sys.get_state(target.pid)
    assert {:ok, nil} = Diorama.bounds(target)
  end

  test "a host's handle is released on request, or when its owner exits" do
    target = open(host: true)
    {:ok, own} = Diorama.add(target, :mesh, positions: Enum.take(@corners, 3))
    mesh = Task.await(Task.async(fn -> add_square(target) end))
    assert eventually(fn -> not usable?(target, mesh) end)
    assert usable?(target, own)
    assert Diorama.release(target, own) == :ok
    refute usable?(target, own)
  end

  test "a supervised host reports its death, restarts with its scene, and stops with its tree" do
    pid = start_supervised!({Diorama.Host, name: View, width: 32, height: 32, events: self()})
    add_square(View)
    {:ok, first} = Diorama.host_process(View)
    :os.cmd(~c"kill -KILL #{first}")
    assert_receive {:diorama, ^pid, %Event{kind: :host_exited}}
    assert {:error, %Error{code: :host_exited}} = Diorama.capture(View)
    :ok = Diorama.submit(View, [{:move, 1, position: {1, 0, 0}}])
    :ok = Diorama.restart(View)
    assert colour(View, 30) == @red
    {:ok, second} = Diorama.host_process(View)
    :ok = stop_supervised(View)
    refute File.exists?("/proc/#{second}")
  end

  test "no term is more than an error" do
    target = open([])
    add_square(target)

    terms =
      [
        nil,
        :word,
        -1,
        0.5,
        1.0e308,
        2 ** 64,
        2 ** 2000,
        "text",
        <<0, 255>>,
        <<1::3>>,
        [],
        [1 | 2]
      ] ++
        [{}, {1, 2, 3}, {:iodata, 1}, {2 ** 2000, 1, 1}, %{1 => 2}, self(), make_ref(), &open/1] ++
        [target, %Diorama.Handle{kind: :mesh, id: :none}, [[[]]], [{:a, :b, :c}]]

    for term <- terms do
      for {name, {_code, has_id?, record}} <- Diorama.Schema.operations(),
          {field, _} <- Diorama.Schema.layouts()[record] || [] do
        head = if has_id?, do: {name, 9}, else: {name}
        change = :erlang.append_element(head, [{field, term}])
        assert {:error, %Error{}} = Diorama.submit(target, [change, {:remove, 404}])
      end

      for change <- [term, {:move, term, term}, {:move, 1, position: term}, {:tick, term}] do
        assert {:error, %Error{}} = Diorama.submit(target, [change, {:remove, 404} | term])
      end

      assert {:error, %Error{}} = Diorama.resize(target, term, term)
      assert {:error, %Error{}} = Diorama.load(target, term)
      assert {:error, %Error{}} = Diorama.capture_views(target, [term], samples: -1)
      assert {:error, %Error{}} = Diorama.open(width: 2 ** 20, device: term)
      assert {:error, %Error{}} = Image.encode(%Image{width: term, height: 3, pixels: term})
      assert {:error, %Error{}} = Diorama.stats(%{target | native: term})
    end
  end

  test "the examples run" do
    for name <- ["spheres", "catch"] do
      script = Path.expand("../examples/#{name}.exs", __DIR__)
      path = Path.join(System.tmp_dir!(), "diorama-#{name}-#{System.pid()}.png")
      on_exit(fn -> File.rm(path) end)

      assert {_, 0} =
               System.cmd("elixir", ["-pa", "#{:code.lib_dir(:diorama)}/ebin", script, path])

      assert {:ok, image} = Image.load(path)
      assert MapSet.size(for <<pixel::32 <- image.pixels>>, into: MapSet.new(), do: pixel) > 100
    end
  end
end

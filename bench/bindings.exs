# The Elixir half of bindings.py, which runs it.
defmodule Bench do
  @instances 100_000
  @ticks 40

  def moves(host?) do
    {:ok, target} = Diorama.open(host: host?, start: :on_demand)
    {:ok, mesh} = Diorama.add(target, :mesh, positions: List.duplicate({0, 0, 0}, 3))
    :ok = Diorama.submit(target, for(key <- 1..@instances, do: {:set_instance, key, mesh: mesh}))

    for form <- ["packed positions", "packed positions and rotations", "one tuple each"] do
      changes = changes(form)

      submit = &(:ok = Diorama.submit(target, [{:tick, &1} | changes]))
      # A host answers once it has applied the batch.
      {cpu, wall} = measure(1..@ticks, submit, fn -> {:ok, _} = Diorama.stats(target) end)
      place = if host?, do: "hosted", else: "in process"
      :io.format("Elixir  ~-12s~-34s~8.2f~8.2f~n", [place, form, cpu, wall])
    end

    Diorama.close(target)
  end

  defp changes("one tuple each") do
    for key <- 1..@instances, do: {:move, key, position: {key / 2, 1.0, 0.0}}
  end

  defp changes("packed positions") do
    keys = for key <- 1..@instances, into: <<>>, do: <<key::little-64>>
    positions = for key <- 1..@instances, into: <<>>, do: <<key::float-little, 0::128>>
    [{:move_many, keys: keys, positions: positions}]
  end

  defp changes("packed positions and rotations") do
    [{:move_many, fields}] = changes("packed positions")
    rotations = :binary.copy(<<0::96, 1::float-little-32>>, @instances)
    [{:move_many, [rotations: rotations] ++ fields}]
  end

  def frames(model, warm_up, count) do
    {:ok, target} = Diorama.open()
    {:ok, _model} = Diorama.load(target, model)

    :ok =
      Diorama.submit(target, [
        {:set_environment, ambient: {0.1, 0.1, 0.1}, background_color: {0, 0, 0}},
        {:set_effects, shadows: true, tone_map: :clamp, shadow_cascades: 1, anisotropy: 1}
      ])

    draw = fn frame ->
      :ok = Diorama.submit(target, [{:tick, frame / 60}])
      {:ok, _image} = Diorama.capture(target, real_time: true)
    end

    Enum.each(0..(warm_up - 1), draw)
    {cpu, wall} = measure(warm_up..(warm_up + count - 1), draw, fn -> :ok end)
    IO.puts("#{cpu} #{wall}")
  end

  # The mean CPU time of a step, and its median time on the wall, in milliseconds.
  defp measure(steps, work, settle) do
    before = cpu_ms()

    times =
      for step <- steps do
        {microseconds, _} = :timer.tc(work, [step])
        settle.()
        microseconds / 1000
      end

    {(cpu_ms() - before) / length(times), Enum.at(Enum.sort(times), div(length(times), 2))}
  end

  # Over all threads. The VM's own count is coarse, and leaves out the time in the kernel.
  defp cpu_ms do
    threads = for path <- Path.wildcard("/proc/self/task/*/schedstat"), do: File.read(path)
    Enum.sum(for {:ok, line} <- threads, do: elem(Integer.parse(line), 0)) / 1.0e6
  end
end

case System.argv() do
  [] ->
    Enum.each([false, true], &Bench.moves/1)

  [model, warm_up, count] ->
    Bench.frames(model, String.to_integer(warm_up), String.to_integer(count))
end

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

      {cpu, wall} =
        Enum.unzip(
          for tick <- 1..@ticks do
            times = timed(fn -> :ok = Diorama.submit(target, [{:tick, tick} | changes]) end)
            # A host answers once it has applied the batch.
            {:ok, _} = Diorama.stats(target)
            times
          end
        )

      place = if host?, do: "hosted", else: "in process"
      :io.format("Elixir  ~-12s~-34s~8.2f~8.2f~n", [place, form, median(cpu), median(wall)])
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

    times =
      for frame <- 0..(warm_up + count - 1) do
        timed(fn ->
          :ok = Diorama.submit(target, [{:tick, frame / 60}])
          {:ok, _image} = Diorama.capture(target, real_time: true)
        end)
      end

    {cpu, wall} = times |> Enum.drop(warm_up) |> Enum.unzip()
    IO.puts("#{Enum.sum(cpu) / count} #{median(wall)}")
  end

  # Of all the VM's threads, the library's included, to a whole millisecond.
  defp cpu_ms, do: elem(:erlang.statistics(:runtime), 0) / 1

  defp timed(work) do
    before = cpu_ms()
    {microseconds, _} = :timer.tc(work)
    {cpu_ms() - before, microseconds / 1000}
  end

  defp median(times), do: times |> Enum.sort() |> Enum.at(div(length(times), 2))
end

case System.argv() do
  [] ->
    Enum.each([false, true], &Bench.moves/1)

  [model, warm_up, count] ->
    Bench.frames(model, String.to_integer(warm_up), String.to_integer(count))
end

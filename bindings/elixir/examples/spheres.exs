# 2,000 spheres that ripple, in a window. Given a path, it saves one picture there instead.
#
#     ./dev exec elixir bindings/elixir/examples/spheres.exs [PICTURE]
Code.require_file("shapes.exs", __DIR__)

defmodule Spheres do
  alias Diorama.Event

  @count 2000
  @floor @count + 1
  @sun @count + 2

  def set_up(target) do
    {:ok, ball} = Diorama.add(target, :mesh, Shapes.sphere())
    {:ok, ground} = Diorama.add(target, :mesh, Shapes.floor(40))
    {:ok, grey} = Diorama.add(target, :material, base_color: {0.3, 0.3, 0.3, 1}, roughness: 1)
    paints = List.to_tuple(for hue <- 0..7, do: paint(target, hue / 8))

    balls =
      for key <- 1..@count do
        {:set_instance, key,
         mesh: ball, material: elem(paints, rem(key, 8)), scale: {0.3, 0.3, 0.3}}
      end

    Diorama.submit(target, [
      {:set_instance, @floor, mesh: ground, material: grey},
      {:set_light, @sun, intensity: 2.5, direction: {-1, -2, -1}},
      {:set_environment, surroundings: :sky, intensity: 0.5},
      {:set_camera, Diorama.look_at({0, 22, 38}, {0, 0, 3})} | balls
    ])
  end

  defp paint(target, hue) do
    [r, g, b] = for third <- 0..2, do: 0.45 + 0.42 * :math.cos(2 * :math.pi() * (hue + third / 3))
    {:ok, material} = Diorama.add(target, :material, base_color: {r, g, b, 1}, roughness: 0.3)
    material
  end

  # Packed arrays are the quickest way to move many things. The spheres lie as a sunflower's seeds.
  def update(target, seconds) do
    keys = for key <- 1..@count, into: <<>>, do: <<key::little-64>>

    positions =
      for key <- 1..@count, into: <<>> do
        {radius, angle} = {0.45 * :math.sqrt(key), 2.39996 * key}
        height = 1.5 + :math.sin(0.6 * radius - 2 * seconds)

        <<radius * :math.cos(angle)::float-little, height::float-little,
          radius * :math.sin(angle)::float-little>>
      end

    Diorama.submit(target, [{:move_many, keys: keys, positions: positions}, {:tick, seconds}])
  end

  # The window draws between ticks, so 30 a second look smooth.
  def run(target, started) do
    receive do
      {:diorama, _, %Event{} = event} when event.kind == :close or event.key == "escape" ->
        :ok

      {:diorama, _, _other} ->
        run(target, started)

      :tick ->
        :ok = update(target, (System.monotonic_time(:millisecond) - started) / 1000)
        run(target, started)
    end
  end
end

case System.argv() do
  [] ->
    {:ok, target} = Diorama.open(window: true, title: "Spheres")
    :ok = Spheres.set_up(target)
    :timer.send_interval(33, :tick)
    Spheres.run(target, System.monotonic_time(:millisecond))
    Diorama.close(target)

  [path] ->
    {:ok, target} = Diorama.open(width: 480, height: 270)
    :ok = Spheres.set_up(target)
    :ok = Spheres.update(target, 0)
    {:ok, image} = Diorama.capture(target, real_time: true)
    :ok = Diorama.Image.save(image, path)
end

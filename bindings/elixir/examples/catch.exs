# A small game: roll the ball with the arrow keys or WASD, catch the gold, and keep away from the
# red hunters. Each catch brings another. Given a path, it saves one picture there instead.
#
#     ./dev exec elixir bindings/elixir/examples/catch.exs [PICTURE]
Code.require_file("shapes.exs", __DIR__)

defmodule Catch.Rules do
  @moduledoc "The game, which knows nothing of pictures. A place is `{x, z}` in metres."

  @edge 7.5
  @pushes %{"left" => {-1, 0}, "right" => {1, 0}, "up" => {0, -1}, "down" => {0, 1}}
  @letters %{"a" => "left", "d" => "right", "w" => "up", "s" => "down"}

  defstruct player: {0, 0}, speed: {0, 0}, gold: {4, -3}, hunters: [{-7, -7}], over?: false

  def score(game), do: length(game.hunters) - 1

  def step(%{over?: true} = game, keys, _seconds),
    do: if("space" in keys, do: %__MODULE__{}, else: game)

  def step(game, keys, seconds) do
    push = Enum.reduce(keys, {0, 0}, &add(&2, Map.get(@pushes, @letters[&1] || &1, {0, 0}), 1))
    speed = game.speed |> add(push, 30 * seconds) |> add(game.speed, -4 * seconds)
    {x, z} = add(game.player, speed, seconds)
    player = {x |> max(-@edge) |> min(@edge), z |> max(-@edge) |> min(@edge)}

    hunters =
      for {hunter, i} <- Enum.with_index(game.hunters),
          do: chase(hunter, player, seconds * 2.5 / (1 + i / 4))

    over? = Enum.any?(hunters, &(distance(&1, player) < 0.9))
    collect(%{game | player: player, speed: speed, hunters: hunters, over?: over?})
  end

  defp collect(%{player: {x, z}} = game) do
    if distance(game.player, game.gold) < 0.9 do
      corner = {if(x > 0, do: -@edge, else: @edge), if(z > 0, do: -@edge, else: @edge)}
      gold = {14 * :rand.uniform() - 7, 14 * :rand.uniform() - 7}
      %{game | gold: gold, hunters: game.hunters ++ [corner]}
    else
      game
    end
  end

  defp chase(from, to, metres),
    do: add(from, add(to, from, -1), metres / max(distance(from, to), 0.1))

  defp add({x, z}, {dx, dz}, times), do: {x + dx * times, z + dz * times}
  defp distance({x, z}, {u, v}), do: :math.sqrt((x - u) ** 2 + (z - v) ** 2)
end

defmodule Catch do
  alias Catch.Rules
  alias Diorama.Event

  @step 1 / 30
  @keys %{floor: 1, sun: 2, score: 3, player: 4, gold: 5, hunters: 6}

  def set_up(target) do
    looks =
      for {name, kind, fields} <- [
            {:ball, :mesh, Shapes.sphere()},
            {:ground, :mesh, Shapes.floor(8)},
            {:floor, :material, base_color: {0.1, 0.16, 0.2, 1}, roughness: 0.9},
            {:player, :material, base_color: {0.9, 0.9, 0.9, 1}, roughness: 0.2},
            {:gold, :material,
             base_color: {1, 0.75, 0.2, 1}, metallic: 1, emissive: {0.5, 0.3, 0}},
            {:hunter, :material, base_color: {0.8, 0.03, 0.03, 1}}
          ],
          into: %{} do
        {:ok, handle} = Diorama.add(target, kind, fields)
        {name, handle}
      end

    :ok =
      Diorama.submit(target, [
        {:set_instance, @keys.floor, mesh: looks.ground, material: looks.floor},
        {:set_light, @keys.sun, intensity: 2.5, direction: {-1, -2, -1}},
        {:set_environment, surroundings: :studio, intensity: 0.6},
        {:set_camera, Diorama.look_at({0, 15, 15}, {0, 0, 1})}
      ])

    looks
  end

  def show(target, looks, game, before, seconds) do
    ball = fn key, look, {x, z} ->
      {:set_instance, key,
       mesh: looks.ball, material: look, position: {x, 0.5, z}, scale: {0.5, 0.5, 0.5}}
    end

    hunters =
      for {at, key} <- Enum.with_index(game.hunters, @keys.hunters),
          do: ball.(key, looks.hunter, at)

    gone =
      for i <- length(game.hunters)..(length(before.hunters) - 1)//1,
          do: {:remove, @keys.hunters + i}

    line = "Score #{Rules.score(game)}#{if game.over?, do: ". Caught! Space plays again."}"

    rest = [
      ball.(@keys.player, looks.player, game.player),
      ball.(@keys.gold, looks.gold, game.gold),
      {:set_layers, @keys.score,
       layers: [[texts: [[string: line, position: {16, 12}, size: 24]]]]},
      {:tick, seconds}
    ]

    :ok = Diorama.submit(target, hunters ++ gone ++ rest)
  end

  def run(target, looks, game, keys, seconds) do
    receive do
      {:diorama, _, %Event{} = event} when event.kind == :close or event.key == "escape" ->
        Diorama.close(target)

      {:diorama, _, %Event{kind: :key, key: key, down: down?}} ->
        run(
          target,
          looks,
          game,
          if(down?, do: Enum.uniq([key | keys]), else: keys -- [key]),
          seconds
        )

      {:diorama, _, _other} ->
        run(target, looks, game, keys, seconds)

      :tick ->
        next = Rules.step(game, keys, @step)
        show(target, looks, next, game, seconds)
        run(target, looks, next, keys, seconds + @step)
    end
  end
end

game = struct(Catch.Rules)

case System.argv() do
  [] ->
    {:ok, target} = Diorama.open(window: true, title: "Catch", width: 960, height: 540)
    looks = Catch.set_up(target)
    :timer.send_interval(33, :tick)
    Catch.run(target, looks, game, [], 0)

  [path] ->
    {:ok, target} = Diorama.open(width: 480, height: 270)
    later = Enum.reduce(1..10, game, fn _, game -> Catch.Rules.step(game, ["right"], 1 / 30) end)
    Catch.show(target, Catch.set_up(target), later, game, 0)
    {:ok, image} = Diorama.capture(target, real_time: true)
    :ok = Diorama.Image.save(image, path)
end

defmodule Diorama.CodecTest do
  use ExUnit.Case, async: true

  alias Diorama.{Codec, Schema}

  defp bytes(changes) do
    {:ok, stream} = Codec.encode(changes)
    IO.iodata_to_binary(stream)
  end

  defp from_json({:record, record}, given) do
    for {name, {kind, _default}} <- Schema.layouts()[record], is_map_key(given, "#{name}") do
      {name, from_json(kind, given["#{name}"])}
    end
  end

  defp from_json({:array, _, {:u8, _}}, text), do: Base.decode64!(text)

  defp from_json({:array, _, {_, width} = kind}, list) when is_integer(width) and width > 1,
    do: list |> Enum.chunk_every(width) |> Enum.map(&from_json(kind, &1))

  defp from_json({:array, _, kind}, list), do: Enum.map(list, &from_json(kind, &1))
  defp from_json({:enum, _}, word), do: String.to_atom(word)

  defp from_json({type, _}, list) when is_list(list),
    do: list |> Enum.map(&from_json({type, 1}, &1)) |> List.to_tuple()

  defp from_json({:u64, 1}, text) when is_binary(text), do: String.to_integer(text)
  defp from_json(_kind, value), do: value

  @tag :vectors
  test "it writes the same bytes as the C codec" do
    {output, 0} = System.cmd(System.fetch_env!("DIORAMA_VECTORS"), [])
    vectors = output |> String.split("\n", trim: true) |> Enum.chunk_every(2)
    assert length(vectors) > 500

    for [line, expected] <- vectors do
      given = apply(JSON, :decode!, [line])
      name = String.to_atom(given["op"])
      {_code, has_id?, record} = Schema.operations()[name]
      id = if has_id?, do: [from_json({:u64, 1}, given["id"])], else: []
      fields = if record, do: [from_json({:record, record}, given)], else: []
      change = List.to_tuple([name] ++ id ++ fields)
      assert {line, Base.encode16(bytes([change]), case: :lower)} == {line, expected}
    end
  end

  test "a keyword list, a map and a struct give the same bytes" do
    for position <- [{0, 0, 0}, {0.0, 0.0, 0.0}, {1, 2.5, 0}],
        rotation <- [nil, {0, 0, 0, 1}, {0.0, 0.0, 0.0, 1.0}, {0, 1, 0, 0}, {1.0e-60, 0, 0, 1}],
        scale <- [nil, {1.0, 1, 1}, {1, 2, 3}, {1 + 1.0e-12, 1, 1}] do
      fields = Enum.filter([position: position, rotation: rotation, scale: scale], &elem(&1, 1))
      expected = bytes([{:move, 3, Map.new(fields)}])
      assert bytes([{:move, 3, fields}]) == expected
      assert bytes([{:move, 3, struct(Diorama.Transform, fields)}]) == expected
    end

    assert bytes([{:set_material, 1, %Diorama.MaterialData{}}]) == bytes([{:set_material, 1, []}])
  end

  test "large and small changes keep their order" do
    keys = for key <- 1..50_000, do: key
    moves = for key <- 1..9000, do: {:move, key, position: {1, 0, 0}}
    changes = [{:tick, 1}, {:move_many, keys: keys}] ++ moves ++ [:clear]
    packed = for key <- keys, into: <<>>, do: <<key::little-64>>
    assert bytes([{:move_many, keys: keys}]) == bytes([{:move_many, keys: packed}])
    body = fn changes -> binary_slice(bytes(changes), 16..-1//1) end
    assert body.(changes) == Enum.map_join(changes, &body.([&1]))
  end

  test "a mistake names its place and what would be right" do
    for {change, message} <- [
          {{:move, 1, position: {1, 2}},
           "move: position: it is {1, 2}, and must be a tuple of 3"},
          {{:move, -1, position: {1, 2, 3}}, "it is -1, and must be an integer from 0"},
          {{:move, 1, place: 0}, "no field :place; there are position, rotation, scale"},
          {{:move_many, keys: [1], scales: []}, "scales: it has 0 elements, and must have 1"},
          {{:move_many, keys: <<1>>}, "it has 1 bytes, and each element takes 8"},
          {{:set_light, 1, %Diorama.Camera{}}, "must be a Diorama.Light"},
          {{:jump, 1}, "starts with one of clear,"}
        ] do
      assert {:error, %Diorama.Error{code: :bad_argument} = error} = Codec.encode([change])
      assert error.message =~ message
    end
  end
end

defmodule Diorama.Codec do
  @moduledoc """
  Writes changes in the wire format of `docs/stream.md`.

  It checks types and shapes, and the library checks the rest when the batch is submitted.
  """

  alias Diorama.Codec.{Records, Values}
  alias Diorama.Schema

  @operations Map.new(Schema.operations())
  @move elem(@operations.move, 0)

  @doc "The changes as one batch."
  @spec encode([Schema.change()]) :: {:ok, iodata()} | {:error, Diorama.Error.t()}
  def encode(changes) do
    body = changes(changes, <<>>, [])
    {:ok, [<<"DIOB", 1::little-32, IO.iodata_length(body)::little-64>>, body]}
  catch
    {:refused, message} -> {:error, %Diorama.Error{message: message}}
  end

  defguardp is_key(key) when is_integer(key) and key >= 0 and key <= 0xFFFFFFFFFFFFFFFF

  # Adding a float fails the guard for anything that a float cannot hold.
  defguardp are_numbers(a, b, c)
            when is_float(a + 0.0) and is_float(b + 0.0) and is_float(c + 0.0)

  # The encoder leaves out a last field that is its default as a 32-bit float.
  defguardp differs(number, default) when abs(number - default) > 1.0e-6

  defmacrop move_head(field_bytes, key, x, y, z) do
    quote do
      <<10 + unquote(field_bytes)::little-32, @move::little-16, unquote(key)::little-64,
        unquote(x)::float-little-64, unquote(y)::float-little-64, unquote(z)::float-little-64>>
    end
  end

  # Moves come by the hundred thousand, so their usual forms are appended straight to `run`.
  defp changes([{:move, key, [position: {x, y, z}]} | rest], run, done)
       when is_key(key) and are_numbers(x, y, z) and (x != 0 or y != 0 or z != 0) do
    changes(rest, <<run::binary, move_head(24, key, x, y, z)>>, done)
  end

  defp changes([{:move, key, [position: {x, y, z}, rotation: {i, j, k, w}]} | rest], run, done)
       when is_key(key) and are_numbers(x, y, z) and are_numbers(i, j, k) and
              is_float(w + 0.0) and (differs(i, 0) or differs(j, 0) or differs(k, 0)) do
    run =
      <<run::binary, move_head(40, key, x, y, z), i::float-little-32, j::float-little-32,
        k::float-little-32, w::float-little-32>>

    changes(rest, run, done)
  end

  defp changes([change | rest], run, done) do
    body = operation(change)
    size = IO.iodata_length(body)

    # Small operations are joined, to keep the heap small. Large arrays are never copied.
    if size < 1024 do
      changes(rest, <<run::binary, size::little-32, IO.iodata_to_binary(body)::binary>>, done)
    else
      changes(rest, <<>>, [done, run, <<size::little-32>>, body])
    end
  end

  defp changes([], run, done), do: [done, run]
  defp changes(other, _run, _done), do: Values.refuse(other, "a list of changes")

  defp operation(name) when is_atom(name), do: operation({name})

  defp operation(change) when is_map_key(@operations, elem(change, 0)) do
    [name | arguments] = Tuple.to_list(change)
    {code, has_id?, record} = Map.fetch!(@operations, name)

    try do
      [<<code::little-16>>, arguments(has_id?, record, arguments)]
    catch
      {:refused, message} -> throw({:refused, "#{name}: #{message}"})
    end
  end

  defp operation(other) do
    names = @operations |> Map.keys() |> Enum.sort() |> Enum.join(", ")
    Values.refuse(other, "a change, which starts with one of #{names}")
  end

  defp arguments(true, record, [id | rest]),
    do: [Values.number(:u64, id), arguments(false, record, rest)]

  defp arguments(false, nil, []), do: []
  defp arguments(false, record, [fields]) when record != nil, do: Records.encode(record, fields)
  defp arguments(true, _record, []), do: throw({:refused, "its key or handle is missing"})
  defp arguments(false, _record, []), do: throw({:refused, "its fields are missing"})
  defp arguments(false, _record, _more), do: throw({:refused, "it has too many elements"})
end

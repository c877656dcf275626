defmodule Diorama.Codec do
  @moduledoc """
  Writes changes in the wire format of `docs/stream.md`.

  It checks types and shapes, and the library checks the rest when the batch is submitted.
  """

  alias Diorama.Codec.{Moves, Records, Values}
  alias Diorama.Schema

  @operations Map.new(Schema.operations())
  @move elem(@operations.move, 0)
  @longest_run Values.longest_run()

  @doc "The changes as one batch."
  @spec encode([Schema.change()]) :: {:ok, iodata()} | {:error, Diorama.Error.t()}
  def encode(changes) do
    body = changes(changes, <<>>, [])
    {:ok, [<<"DIOB", 1::little-32, IO.iodata_length(body)::little-64>>, body]}
  catch
    {:refused, message} -> {:error, %Diorama.Error{message: message}}
  end

  # Small operations are appended to `run`, which keeps the heap small. Large ones are not copied.
  defp changes(changes, run, done) when byte_size(run) > @longest_run do
    changes(changes, <<>>, [done, run])
  end

  defp changes([{:move, key, fields} = change | rest], run, done)
       when key in 0..0xFFFFFFFFFFFFFFFF do
    case Moves.encode(fields) do
      nil ->
        append(operation(change), rest, run, done)

      bytes ->
        size = 10 + byte_size(bytes)

        changes(
          rest,
          <<run::binary, size::little-32, @move::little-16, key::little-64, bytes::binary>>,
          done
        )
    end
  end

  defp changes([change | rest], run, done), do: append(operation(change), rest, run, done)
  defp changes([], run, done), do: [done, run]
  defp changes(other, _run, _done), do: Values.refuse(other, "a list of changes")

  defp append(body, rest, run, done) do
    size = IO.iodata_length(body)

    if size < 1024 do
      changes(rest, <<run::binary, size::little-32, IO.iodata_to_binary(body)::binary>>, done)
    else
      changes(rest, <<>>, [done, run, <<size::little-32>>, body])
    end
  end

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

defmodule Diorama.Codec.Records do
  @moduledoc false
  # Records as bytes, by the schema's layouts. A mistake throws `{:refused, message}`.

  alias Diorama.Codec.Values

  @doc "A record's fields, without the defaults at its end."
  @spec encode(atom(), term()) :: iodata()
  def encode(record, fields) do
    {layout, kinds} = layout(record)
    values = fields |> pairs(record, layout) |> gather(kinds, %{})
    write(layout, values, map_size(values), [], [])
  end

  for {record, fields} <- Diorama.Schema.layouts() do
    layout =
      for {name, {kind, default}} <- fields do
        case kind do
          {:array, _count, _element} -> {name, <<0>>}
          {:record, _inner} -> {name, <<0::32>>}
          _ -> {name, IO.iodata_to_binary(Values.encode(kind, default))}
        end
      end

    kinds = for {name, {kind, _}} <- fields, into: %{}, do: {name, kind}
    module = Module.concat(Diorama, Macro.camelize(Atom.to_string(record)))

    defp layout(unquote(record)), do: unquote(Macro.escape({layout, kinds}))
    defp module(unquote(record)), do: unquote(module)
  end

  defp pairs(%{__struct__: found} = struct, record, _layout) do
    if found != module(record), do: Values.refuse(found, "a #{inspect(module(record))}")
    struct |> Map.delete(:__struct__) |> Map.to_list()
  end

  defp pairs(%{} = map, _record, _layout), do: Map.to_list(map)
  defp pairs(list, _record, _layout) when is_list(list), do: list
  defp pairs(value, _record, [{only, _default}]), do: [{only, value}]
  defp pairs(other, _record, _layout), do: other

  # Encodes each field that is given, and the lengths of its arrays. The first of a name counts.
  defp gather([{name, value} | rest], kinds, values) when is_map_key(kinds, name) do
    if value == nil or is_map_key(values, name) do
      gather(rest, kinds, values)
    else
      gather(rest, kinds, put(values, name, Map.fetch!(kinds, name), value))
    end
  end

  defp gather([{name, _value} | _rest], kinds, _values) do
    meant = kinds |> Map.keys() |> Enum.sort() |> Enum.join(", ")
    throw({:refused, "there is no field #{Values.show(name)}; there are #{meant}"})
  end

  defp gather([], _kinds, values), do: values
  defp gather(other, _kinds, _values), do: Values.refuse(other, "a keyword list, map or struct")

  defp put(values, name, kind, value) do
    case kind do
      {:array, count, element} -> put_array(values, name, count, elements(element, value))
      {:record, inner} -> Map.put(values, name, nested(inner, value))
      _ -> Map.put(values, name, Values.encode(kind, value))
    end
  catch
    {:refused, message} -> throw({:refused, "#{name}: #{message}"})
  end

  defp put_array(values, name, count_name, {bytes, count}) do
    length = Values.encode(:count, count)

    with %{^count_name => <<wanted::little-32>>} when wanted != count <- values do
      throw({:refused, "it has #{count} elements, and must have #{wanted}"})
    end

    Map.merge(values, %{count_name => length, name => if(count > 0, do: [1, bytes], else: <<0>>)})
  end

  defp elements({:record, inner}, list) when length(list) >= 0 do
    {Enum.map(list, &nested(inner, &1)), length(list)}
  end

  defp elements({:record, _inner}, other), do: Values.refuse(other, "a list")
  defp elements(numbers, value), do: Values.pack(numbers, value)

  defp nested(record, fields) do
    body = encode(record, fields)
    [<<IO.iodata_length(body)::little-32>>, body]
  end

  # `kept` is `written` as it was after the last field that is not its default.
  defp write(_layout, _values, 0, _written, kept), do: kept

  defp write([{name, default} | layout], values, left, written, kept) do
    case values do
      %{^name => bytes} ->
        written = [written, bytes]

        write(
          layout,
          values,
          left - 1,
          written,
          if(same?(bytes, default), do: kept, else: written)
        )

      %{} ->
        write(layout, values, left, [written, default], kept)
    end
  end

  # A string or a record is its default when nothing follows its length.
  defp same?([length | _rest], default), do: length == default
  defp same?(bytes, default), do: bytes == default
end

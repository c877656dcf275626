defmodule Diorama.Codec.Values do
  @moduledoc false
  # Numbers, strings and enums as bytes. A mistake throws `{:refused, message}`.

  @longest_run 256 * 1024
  @largest_float 1.7976931348623157e308
  @integers [
    u8: {8, 0..0xFF},
    u16: {16, 0..0xFFFF},
    u32: {32, 0..0xFFFFFFFF},
    u64: {64, 0..0xFFFFFFFFFFFFFFFF},
    i32: {32, -0x80000000..0x7FFFFFFF}
  ]

  @spec encode(term(), term()) :: iodata()
  def encode(:count, count), do: number(:u32, count)
  def encode(:string, text) when is_binary(text), do: [<<byte_size(text)::little-32>>, text]
  def encode(:string, other), do: refuse(other, "a string")

  def encode({:enum, words}, word) do
    index = Enum.find_index(words, &(&1 == word)) || refuse(word, "one of #{inspect(words)}")
    <<index::little-32>>
  end

  def encode({type, 1}, value), do: number(type, value)

  def encode({type, width}, tuple) when tuple_size(tuple) == width do
    :erlang.list_to_binary(for value <- Tuple.to_list(tuple), do: number(type, value))
  end

  def encode({_type, width}, other), do: refuse(other, "a tuple of #{width} numbers")

  @doc "The most bytes to append to. A binary may be copied as it grows, which cannot be preempted."
  @spec longest_run() :: pos_integer()
  def longest_run, do: @longest_run

  @doc "An array of numbers as bytes, and how many elements it has."
  @spec pack({atom(), pos_integer()}, term()) :: {iodata(), non_neg_integer()}
  def pack({type, width} = kind, array) do
    packed = if is_binary(array), do: array, else: append(array, kind, <<>>, [])
    {bytes, size} = {IO.iodata_length(packed), width * byte_size(number(type, 0))}

    if rem(bytes, size) != 0 do
      throw({:refused, "it has #{bytes} bytes, and each element takes #{size}"})
    end

    {packed, div(bytes, size)}
  end

  defp append(list, kind, run, done) when byte_size(run) > @longest_run do
    append(list, kind, <<>>, [done, run])
  end

  defp append([next | rest], kind, run, done) do
    append(rest, kind, <<run::binary, IO.iodata_to_binary(encode(kind, next))::binary>>, done)
  end

  defp append([], _kind, run, done), do: [done, run]
  defp append(other, _kind, _run, _done), do: refuse(other, "a list or a packed binary")

  @spec number(atom(), term()) :: binary()
  def number(:f32, value) when abs(value) <= @largest_float, do: <<value::float-little-32>>
  def number(:f64, value) when abs(value) <= @largest_float, do: <<value::float-little-64>>
  def number(type, other) when type in [:f32, :f64], do: refuse(other, "a number")
  def number(:bool, true), do: <<1>>
  def number(:bool, false), do: <<0>>
  def number(:bool, other), do: refuse(other, "true or false")
  def number(:u64, %Diorama.Handle{id: id}), do: number(:u64, id)

  for {type, {bits, low..high//1}} <- @integers do
    def number(unquote(type), value) when value in unquote(low)..unquote(high) do
      <<value::little-size(unquote(bits))>>
    end

    def number(unquote(type), other),
      do: refuse(other, unquote("an integer from #{low} to #{high}"))
  end

  @spec refuse(term(), String.t()) :: no_return()
  def refuse(found, wanted), do: throw({:refused, "it is #{show(found)}, and must be #{wanted}"})

  @spec show(term()) :: String.t()
  def show(term), do: inspect(term, limit: 6, printable_limit: 40, structs: false)
end

defmodule Diorama.Codec.Moves do
  @moduledoc false
  # Moves come by the hundred thousand, so their usual forms go around `Diorama.Codec.Records`.

  # Adding a float fails the guard for anything that a float cannot hold.
  defguardp are_numbers(a, b, c)
            when is_float(a + 0.0) and is_float(b + 0.0) and is_float(c + 0.0)

  # A last field is left out if it is its default, which a nearer number may be once it has 32 bits.
  defguardp differs(a, b, c, default)
            when abs(a - default) > 1.0e-6 or abs(b - default) > 1.0e-6 or
                   abs(c - default) > 1.0e-6

  @no_turn {0, 0, 0, 1}
  @full_size {1, 1, 1}

  @doc "The same bytes as `Diorama.Codec.Records` gives, or `nil` for a form that needs it."
  @spec encode(term()) :: binary() | nil
  def encode(position: position), do: place(position)
  def encode(position: position, rotation: rotation), do: turn(position, rotation)
  def encode(position: position, scale: scale), do: size(position, @no_turn, scale)

  def encode(position: position, rotation: rotation, scale: scale),
    do: size(position, rotation, scale)

  def encode(%Diorama.Transform{position: position, rotation: rotation, scale: scale} = move)
      when map_size(move) == 4 do
    size(position, rotation, scale)
  end

  def encode(_other), do: nil

  defp place({x, y, z}) when are_numbers(x, y, z) and differs(x, y, z, 0) do
    <<x::float-little, y::float-little, z::float-little>>
  end

  defp place(_other), do: nil

  defp turn(position, rotation) when rotation in [@no_turn, {+0.0, +0.0, +0.0, 1.0}],
    do: place(position)

  defp turn(position, {i, j, k, _} = rotation) when differs(i, j, k, 0),
    do: pose(position, rotation)

  defp turn(_position, _rotation), do: nil

  defp size(position, rotation, scale) when scale == @full_size, do: turn(position, rotation)

  defp size(position, rotation, {x, y, z}) when are_numbers(x, y, z) and differs(x, y, z, 1) do
    if bytes = pose(position, rotation) do
      <<bytes::binary-40, x::float-little-32, y::float-little-32, z::float-little-32>>
    end
  end

  defp size(_position, _rotation, _scale), do: nil

  defp pose({x, y, z}, {i, j, k, w})
       when are_numbers(x, y, z) and are_numbers(i, j, k) and is_float(w + 0.0) do
    <<x::float-little, y::float-little, z::float-little, i::float-little-32, j::float-little-32,
      k::float-little-32, w::float-little-32>>
  end

  defp pose(_position, _rotation), do: nil
end

defmodule Diorama.Image do
  @moduledoc """
  A picture. Rows run from the top with no padding, and samples are little-endian. Colour is four
  `:u8` channels of sRGB with straight alpha.
  """

  alias Diorama.Native

  @type t :: %__MODULE__{
          width: pos_integer(),
          height: pos_integer(),
          channels: 1..4,
          type: :u8 | :f32 | :u32,
          pixels: binary()
        }

  @enforce_keys [:width, :height, :pixels]
  defstruct [:width, :height, :pixels, channels: 4, type: :u8]

  @doc "Writes `.png`, `.jpg`, `.webp`, `.exr` or `.npy`. The file appears whole or not at all."
  @spec save(t(), String.t()) :: Diorama.status()
  def save(image, path), do: with({:ok, _} <- write(:save_image, image, path), do: :ok)

  @doc "What `save/2` would write to a file with that extension."
  @spec encode(t(), String.t()) :: Diorama.result(binary())
  def encode(image, extension \\ ".png") do
    with {:ok, reply} <- write(:encode_image, image, extension), do: {:ok, reply.file}
  end

  @doc "Reads PNG, JPEG, WebP, TGA or BMP as four bytes a pixel, and HDR or EXR as four floats."
  @spec load(String.t()) :: Diorama.result(t())
  def load(path) do
    with {:ok, reply} <- Native.call(nil, :load_image, path: path),
         do: {:ok, from_reply(reply.image)}
  end

  @doc """
  The channels of the pixel at x, y from the top left. A float that Erlang has no number for is
  `:infinity`, `:neg_infinity` or `:nan`.
  """
  @spec at(t(), non_neg_integer(), non_neg_integer()) :: tuple()
  def at(%__MODULE__{width: width} = image, x, y) when x >= 0 and x < width do
    size = image.channels * if(image.type == :u8, do: 1, else: 4)
    pixel = binary_part(image.pixels, (y * width + x) * size, size)

    case image.type do
      :u8 -> List.to_tuple(:binary.bin_to_list(pixel))
      :u32 -> List.to_tuple(for <<sample::little-32 <- pixel>>, do: sample)
      :f32 -> List.to_tuple(for <<sample::binary-4 <- pixel>>, do: float(sample))
    end
  end

  defp float(<<number::float-little-32>>), do: number
  defp float(<<0x7F800000::little-32>>), do: :infinity
  defp float(<<0xFF800000::little-32>>), do: :neg_infinity
  defp float(_other), do: :nan

  @doc false
  @spec from_reply({map(), binary()} | nil) :: t() | nil
  def from_reply(nil), do: nil
  def from_reply({layout, pixels}), do: struct!(__MODULE__, Map.put(layout, :pixels, pixels))

  defp write(name, %__MODULE__{} = image, path) do
    Native.call(nil, name, path: path, image: Map.delete(image, :pixels), pixels: image.pixels)
  end
end

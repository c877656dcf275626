defmodule Diorama.Model do
  @moduledoc """
  What `Diorama.load/3` put in the scene. `:root` is an instance that carries the rest: move it to
  move the model, and remove it to take the model out. `:keys` has the first node of each name.
  `:playback` is the key that `Diorama.play/4` uses.
  """

  @type t :: %__MODULE__{
          root: pos_integer(),
          playback: pos_integer(),
          format: String.t(),
          nodes: [%{name: String.t(), key: pos_integer(), label: non_neg_integer()}],
          keys: %{String.t() => pos_integer()},
          cameras: [%{name: String.t(), camera: Diorama.Camera.t()}],
          clips: [
            %{
              name: String.t(),
              clip: pos_integer(),
              playback: non_neg_integer(),
              duration: float()
            }
          ],
          variants: [String.t()],
          maps: [String.t()],
          light_count: non_neg_integer(),
          mesh_count: non_neg_integer(),
          material_count: non_neg_integer(),
          texture_count: non_neg_integer(),
          triangle_count: non_neg_integer()
        }

  defstruct ~w(root playback format nodes keys cameras clips variants maps)a ++
              ~w(light_count mesh_count material_count texture_count triangle_count)a

  @doc false
  @spec from_reply(map(), pos_integer()) :: t()
  def from_reply(reply, playback) do
    keys = for n <- Enum.reverse(reply.nodes), n.name != "", into: %{}, do: {n.name, n.key}
    cameras = for each <- reply.cameras, do: %{each | camera: struct(Diorama.Camera, each.camera)}
    struct(__MODULE__, Map.merge(reply, %{keys: keys, cameras: cameras, playback: playback}))
  end
end

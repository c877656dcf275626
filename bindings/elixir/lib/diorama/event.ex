defmodule Diorama.Event do
  @moduledoc """
  Something that happened at a display or to a target. It arrives as `{:diorama, pid, event}`,
  where `pid` is the target's.

  `diorama/events.h` lists the kinds, here in lower case, and the fields that each sets. `:key` is
  the character without Shift, such as `"w"`, or a name: `"space"`, `"escape"`, `"left"`, `"f1"`.
  """

  @type t :: %__MODULE__{
          kind: atom(),
          viewer: non_neg_integer(),
          key: String.t(),
          scancode: non_neg_integer(),
          modifiers: [:shift | :control | :alt | :super],
          button: atom(),
          buttons: [:left | :middle | :right | :back | :forward],
          gamepad: non_neg_integer(),
          axis: atom(),
          width: non_neg_integer(),
          height: non_neg_integer(),
          x: float(),
          y: float(),
          dx: float(),
          dy: float(),
          value: float(),
          down: boolean(),
          repeat: boolean(),
          text: String.t()
        }

  defstruct ~w(kind viewer key scancode modifiers button buttons gamepad axis width height)a ++
              ~w(x y dx dy value down repeat text)a

  @doc false
  @spec from_reply(map()) :: t()
  def from_reply(reply) do
    words = for name <- ~w(kind button axis modifiers buttons)a, do: {name, atoms(reply[name])}
    struct(__MODULE__, [key: reply.key] ++ words ++ Map.to_list(reply.event))
  end

  # The library has a fixed set of these.
  defp atoms(""), do: nil
  defp atoms(words) when is_list(words), do: Enum.map(words, &atoms/1)
  defp atoms(word), do: String.to_atom(word)
end

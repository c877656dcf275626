defmodule Diorama.Handle do
  @moduledoc """
  A resource from `Diorama.add/3`.

  In the VM it is released when the handle is garbage-collected; on a host, when the process that
  added it exits. `Diorama.release/2` does so at once. A released resource lives on for as long as
  something in the scene names it.
  """

  @type t :: %__MODULE__{kind: Diorama.Schema.kind(), id: pos_integer(), guard: reference() | nil}

  @typedoc "A handle, or a number that the program picked for one. Zero is none."
  @type id :: t() | non_neg_integer()

  @enforce_keys [:kind, :id]
  defstruct [:kind, :id, :guard]
end

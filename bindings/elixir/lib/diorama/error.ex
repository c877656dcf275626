defmodule Diorama.Error do
  @moduledoc """
  Why a call failed. The scene is as it was.

  `:code` is a name from `diorama/error.h` in lower case, such as `:bad_key`.
  """

  @type t :: %__MODULE__{code: atom(), message: String.t()}

  defexception [:message, code: :bad_argument]
end

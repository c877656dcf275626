defmodule Diorama.Local do
  @moduledoc """
  A renderer in the VM, from `Diorama.open/1`. `:pid` is the one in its events.

  It closes when it is garbage-collected, though one with a display stays for as long as the
  process that opened it. A crash in the graphics driver takes the VM with it, which
  `Diorama.Host` avoids.
  """

  @type t :: %__MODULE__{pid: pid(), native: reference(), guard: reference() | nil}

  @enforce_keys [:pid, :native]
  defstruct [:pid, :native, :guard]

  defimpl Diorama.Target do
    alias Diorama.Native

    def call(local, name, request),
      do: Native.holding(Native.call(local.native, name, request), local)

    def adopt(local, handle), do: %{handle | guard: Native.guard(local.pid, handle.id)}
    def keeper(local), do: local.pid
  end
end

defprotocol Diorama.Target do
  @moduledoc """
  A place where a scene is kept and shown. The functions in `Diorama` take any of these:

    * `Diorama.Local`, a renderer in the VM
    * `Diorama.Host`, a renderer in a process of its own
    * the `:pid` of either, or the name of a supervised `Diorama.Host`
  """

  @doc "Makes one of the library's calls."
  @spec call(t(), atom(), keyword()) :: {:ok, map()} | {:error, Diorama.Error.t()}
  def call(target, name, request)

  @doc "Arranges for a resource that the calling process has added to be released in time."
  @spec adopt(t(), Diorama.Handle.t()) :: Diorama.Handle.t()
  def adopt(target, handle)

  @doc "The process that keeps the target, and sends its events."
  @spec keeper(t()) :: GenServer.server()
  def keeper(target)
end

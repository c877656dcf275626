defmodule Diorama.Host do
  @moduledoc """
  A renderer in an operating-system process of its own. `:pid` is the one in its events.

  `Diorama.open(host: true)` gives one that closes when the caller exits. Under a supervisor, its
  name serves as the target:

      children = [{Diorama.Host, name: MyApp.View, width: 640, height: 480, events: MyApp.Game}]
      Diorama.submit(MyApp.View, changes)

  The scene is kept on the VM's side. If the renderer dies, a `:host_exited` event says so, calls
  that draw fail with that code, changes are still taken, and `Diorama.restart/1` brings the
  picture back.
  """

  alias Diorama.Keeper

  @type t :: %__MODULE__{pid: pid(), native: reference()}

  @enforce_keys [:pid, :native]
  defstruct @enforce_keys

  @doc "Takes the options of `start_link/1`."
  @spec child_spec(keyword()) :: Supervisor.child_spec()
  def child_spec(options) do
    start = {__MODULE__, :start_link, [options]}
    %{id: Keyword.get(options, :name, __MODULE__), start: start, restart: :transient}
  end

  @doc "Takes the options of `Diorama.open/1`, and `:name`. Events go only where `:events` says."
  @spec start_link(keyword()) :: GenServer.on_start()
  def start_link(options) do
    {server, options} = Keyword.split(options, [:name])
    GenServer.start_link(Keeper, {Keyword.put(options, :host, true), nil}, server)
  end

  defimpl Diorama.Target do
    def call(host, name, request), do: Diorama.Native.call(host.native, name, request)
    def adopt(host, handle), do: Keeper.own(host.pid, handle)
    def keeper(host), do: host.pid
  end

  defimpl Diorama.Target, for: [PID, Atom, Tuple] do
    def call(server, name, request) do
      with {:ok, target} <- Keeper.target(server), do: @protocol.call(target, name, request)
    end

    def adopt(server, handle), do: Keeper.own(server, handle)
    def keeper(server), do: server
  end
end

defmodule Diorama.Keeper do
  @moduledoc false
  # The process behind a target: it sends the events, releases handles, and closes the target.
  # Changes and pictures do not pass through it.

  use GenServer

  alias Diorama.{Codec, Event, Handle, Host, Local, Native}

  @displays [:window, :terminal, :serve]
  @display_poll_ms 4
  @host_poll_ms 50

  # The id in the guard of the target itself.
  @target 0

  @spec open(keyword()) :: Native.result(Local.t() | Host.t())
  def open(options) do
    case GenServer.start(__MODULE__, {Keyword.put_new(options, :events, self()), self()}) do
      {:ok, keeper} -> with {:ok, target} <- target(keeper), do: {:ok, guarded(target)}
      {:error, {:shutdown, error}} -> {:error, error}
    end
  end

  defp guarded(%Host{} = host), do: host

  defp guarded(%Local{} = local) do
    guard = Native.guard(local.pid, @target)
    GenServer.cast(local.pid, {:guarded, guard})
    %{local | guard: guard}
  end

  @spec target(GenServer.server()) :: Native.result(Local.t() | Host.t())
  def target(keeper) do
    {:ok, GenServer.call(keeper, :target, :infinity)}
  catch
    :exit, _reason -> {:error, %Diorama.Error{message: "the target is closed"}}
  end

  @doc "Has the handle released when the calling process exits."
  @spec own(GenServer.server(), Handle.t()) :: Handle.t()
  def own(keeper, handle) do
    GenServer.cast(keeper, {:own, self(), handle.id})
    handle
  end

  @spec disown(GenServer.server(), non_neg_integer()) :: :ok
  def disown(keeper, id), do: GenServer.cast(keeper, {:disown, id})

  @spec close(GenServer.server()) :: :ok
  def close(keeper) do
    GenServer.stop(keeper)
  catch
    :exit, _already_closed -> :ok
  end

  @impl true
  def init({options, opener}) do
    {listener, options} = Keyword.pop(options, :events)
    options = Keyword.replace_lazy(options, :serve, &port/1)

    with :ok <- check_listener(listener), {:ok, native} <- Native.open(options) do
      Process.flag(:trap_exit, true)
      if opener, do: Process.monitor(opener)
      host? = options[:host] == true
      display? = Enum.any?(@displays, &options[&1])
      if listener && (host? or display?), do: send(self(), :poll)

      state = %{
        native: native,
        listener: listener,
        opener: opener,
        host?: host?,
        display?: display?
      }

      {:ok, Map.merge(state, %{guard: nil, owned: %{}})}
    else
      {:error, error} -> {:stop, {:shutdown, error}}
    end
  end

  # In C a port of 0 means no server, and DIO_ANY_PORT any that is free.
  defp port(any) when any in [0, true], do: 0x7FFFFFFF
  defp port(port), do: port || nil

  defp check_listener(listener) when is_pid(listener) or is_atom(listener), do: :ok
  defp check_listener(_), do: {:error, %Diorama.Error{message: "events must be a pid or a name"}}

  @impl true
  def handle_call(:target, _from, state) do
    {:reply, struct!(if(state.host?, do: Host, else: Local), pid: self(), native: state.native),
     state}
  end

  # A display stays while its opener does. Hibernating collects a guard that is not kept.
  @impl true
  def handle_cast({:guarded, guard}, state) do
    {:noreply, %{state | guard: if(state.display?, do: guard)}, :hibernate}
  end

  def handle_cast({:own, owner, id}, state) do
    unless is_map_key(state.owned, owner) or owner == state.opener, do: Process.monitor(owner)
    owned = Map.update(state.owned, owner, MapSet.new([id]), &MapSet.put(&1, id))
    {:noreply, %{state | owned: owned}}
  end

  def handle_cast({:disown, id}, state) do
    owned = Map.new(state.owned, fn {owner, ids} -> {owner, MapSet.delete(ids, id)} end)
    {:noreply, %{state | owned: owned}}
  end

  @impl true
  def handle_info(:poll, state) do
    send_events(state)

    Process.send_after(
      self(),
      :poll,
      if(state.display?, do: @display_poll_ms, else: @host_poll_ms)
    )

    {:noreply, state}
  end

  def handle_info({:collected, @target}, state), do: {:stop, :normal, state}

  def handle_info({:collected, id}, state) do
    release(state, id)
    {:noreply, state}
  end

  def handle_info({:DOWN, _, :process, opener, _}, %{opener: opener} = state) do
    if state.host?,
      do: {:stop, :normal, state},
      else: {:noreply, %{state | guard: nil}, :hibernate}
  end

  def handle_info({:DOWN, _, :process, owner, _}, state) do
    {ids, owned} = Map.pop(state.owned, owner, [])
    Enum.each(ids, &release(state, &1))
    {:noreply, %{state | owned: owned}}
  end

  def handle_info(_other, state), do: {:noreply, state}

  @impl true
  def terminate(_reason, state), do: Native.close(state.native)

  # One at a time, since the program may have released or cleared any of them itself.
  defp release(state, id) do
    {:ok, stream} = Codec.encode([{:release, id}])
    Native.call(state.native, :submit, stream: {:iodata, stream})
  end

  defp send_events(state) do
    with {:ok, %{kind: kind} = reply} when kind != "none" <-
           Native.call(state.native, :next_event, []) do
      listener = GenServer.whereis(state.listener)
      if listener, do: send(listener, {:diorama, self(), Event.from_reply(reply)})
      send_events(state)
    end
  end
end

defmodule Diorama.Native do
  @moduledoc false
  # The library's calls by name, with arguments in the plain form that the NIF reads.

  # The compiler has no NIF to load.
  @compile {:autoload, false}
  @on_load :load_nif

  @type result(value) :: {:ok, value} | {:error, Diorama.Error.t()}

  def load_nif, do: :erlang.load_nif(:filename.join(:code.priv_dir(:diorama), ~c"diorama_nif"), 0)

  @spec open(keyword()) :: result(reference())
  def open(options), do: options |> plain() |> nif_open() |> result()

  @spec call(reference() | nil, atom(), keyword()) :: result(map())
  def call(target, name, request), do: target |> nif_call(plain(name), plain(request)) |> result()

  @spec close(reference()) :: :ok
  def close(_target), do: :erlang.nif_error(:not_loaded)

  @doc "A term that sends `{:collected, id}` to the process when it is garbage-collected."
  @spec guard(pid(), non_neg_integer()) :: reference()
  def guard(_keeper, _id), do: :erlang.nif_error(:not_loaded)

  @doc "Gives the result. Until it is called, the guards inside `held` cannot be collected."
  @spec holding(result, term()) :: result when result: term()
  def holding(result, _held), do: result

  def nif_open(_options), do: :erlang.nif_error(:not_loaded)
  def nif_call(_target, _name, _request), do: :erlang.nif_error(:not_loaded)

  defp result({:ok, reply}), do: {:ok, reply}

  defp result({:error, code, message}) do
    {:error, %Diorama.Error{code: String.to_atom(String.downcase(code)), message: message}}
  end

  defp plain({:iodata, bytes}), do: {bytes}
  defp plain(%Diorama.Handle{id: id}), do: id
  defp plain(value) when value in [nil, true, false], do: value
  defp plain(word) when is_atom(word), do: Atom.to_string(word)
  defp plain(%{} = map), do: map |> Map.delete(:__struct__) |> Map.to_list() |> plain()
  defp plain(tuple) when is_tuple(tuple), do: tuple |> Tuple.to_list() |> plain()
  defp plain(list) when is_list(list), do: plain_elements(list, [])
  defp plain(value), do: value

  defp plain_elements([next | rest], done), do: plain_elements(rest, [plain(next) | done])

  defp plain_elements([], done) when length(done) < 0x1000000,
    do: List.to_tuple(Enum.reverse(done))

  defp plain_elements(_improper, _done), do: :unreadable
end

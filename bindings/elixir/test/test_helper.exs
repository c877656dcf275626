defmodule Diorama.JUnitFormatter do
  @moduledoc "Writes each test's verdict to the file that `JUNIT_REPORT` names."
  use GenServer

  @impl true
  def init(_options), do: {:ok, []}

  @impl true
  def handle_cast({:test_finished, test}, cases) do
    verdict =
      case test.state do
        nil -> ""
        {left_out, _why} when left_out in [:skipped, :excluded] -> "<skipped/>"
        _failed -> "<failure/>"
      end

    name = for <<letter::utf8 <- Atom.to_string(test.name)>>, do: "&##{letter};"
    line = ~s(<testcase classname="#{inspect(test.module)}" name="#{name}">#{verdict}</testcase>)
    {:noreply, [line | cases]}
  end

  def handle_cast({:suite_finished, _times}, cases) do
    if path = System.get_env("JUNIT_REPORT"),
      do: File.write!(path, "<testsuite>#{cases}</testsuite>")

    {:noreply, cases}
  end

  def handle_cast(_event, cases), do: {:noreply, cases}
end

ExUnit.start(
  formatters: [ExUnit.CLIFormatter, Diorama.JUnitFormatter],
  assert_receive_timeout: 30_000,
  seed: 1,
  exclude:
    if(System.get_env("DIORAMA_VECTORS") && Code.ensure_loaded?(JSON), do: [], else: [:vectors])
)

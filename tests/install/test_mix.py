PROJECT = """
defmodule Outside.MixProject do
  use Mix.Project

  def project do
    [app: :outside, version: "1.0.0", deps: [{:diorama, git: "URL", subdir: "bindings/elixir"}]]
  end
end
"""

SCRIPT = """
for host <- [false, true] do
  {:ok, target} = Diorama.open(width: 32, height: 32, host: host)
  {:ok, _model} = Diorama.load(target, "square.gltf")
  {:ok, image} = Diorama.capture(target)
  IO.inspect(Diorama.Image.at(image, 16, 16))
end
"""


def test_a_git_dependency_compiles_and_draws(url, outside, tmp_path):
    (tmp_path / "mix.exs").write_text(PROJECT.replace("URL", url))
    outside("mix", "deps.get")
    outside("mix", "compile")
    assert outside("mix", "run", "-e", SCRIPT).splitlines()[-2:] == ["{255, 0, 0, 255}"] * 2

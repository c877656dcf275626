defmodule Mix.Tasks.Compile.DioramaNative do
  @moduledoc "Builds the library and the NIF with CMake, and installs them in `priv`."
  use Mix.Task.Compiler

  @root Path.expand("../..", __DIR__)

  @impl true
  def run(_arguments) do
    unless File.dir?(Path.join(@root, "src")) do
      Mix.raise("diorama builds from its whole repository: use `subdir:` in place of `sparse:`")
    end

    build = build_folder()
    unless File.exists?(Path.join(build, "cmake_install.cmake")), do: configure(build)

    jobs = to_string(System.schedulers_online())
    cmake(["--build", build, "-j", jobs, "--target", "diorama_elixir_native", "diorama_program"])

    priv = Path.join(Mix.Project.app_path(), "priv")

    for part <- ["library", "program", "elixir"] do
      cmake(["--install", build, "--prefix", priv, "--component", part])
    end

    {:ok, []}
  end

  @impl true
  def clean, do: File.rm_rf!(build_folder())

  defp build_folder, do: Path.join(Mix.Project.app_path(), "native")

  defp configure(build) do
    Mix.shell().info("Compiling diorama's C library")
    headers = Path.join(:code.root_dir(), "usr/include")
    settings = ["CMAKE_BUILD_TYPE=Release", "DIORAMA_BUNDLE=elixir", "ERLANG_HEADERS=#{headers}"]
    cmake(["-S", @root, "-B", build, "-G", "Ninja" | Enum.map(settings, &"-D#{&1}")])
  end

  defp cmake(arguments) do
    needs = "It needs what #{Path.join(@root, "environment.yml")} lists."
    program = System.find_executable("cmake") || Mix.raise("diorama found no cmake. #{needs}")
    {output, status} = System.cmd(program, arguments, stderr_to_stdout: true)
    if status != 0, do: Mix.raise("#{output}\ndiorama could not be built. #{needs}")
  end
end

defmodule Diorama.MixProject do
  use Mix.Project

  def project do
    [
      app: :diorama,
      version: "0.1.0",
      elixir: "~> 1.14",
      description: "A real-time renderer",
      compilers: [:diorama_native | Mix.compilers()]
    ]
  end

  def application, do: [extra_applications: [:logger]]
end

defmodule Shapes do
  @moduledoc "Meshes for the examples."

  @doc "A sphere of radius 1."
  def sphere(rings \\ 16, segments \\ 32) do
    points =
      for ring <- 0..rings, segment <- 0..segments do
        {down, around} = {:math.pi() * ring / rings, 2 * :math.pi() * segment / segments}

        {:math.sin(down) * :math.sin(around), :math.cos(down),
         :math.sin(down) * :math.cos(around)}
      end

    indices =
      for ring <- 0..(rings - 1),
          segment <- 0..(segments - 1),
          above = ring * (segments + 1) + segment,
          below = above + segments + 1,
          index <- [above, below, below + 1, above, below + 1, above + 1],
          do: index

    %Diorama.MeshData{positions: points, normals: points, indices: indices}
  end

  @doc "A level square that reaches that far from the origin."
  def floor(reach) do
    corners = for {x, z} <- [{-1, 1}, {1, 1}, {1, -1}, {-1, -1}], do: {x * reach, 0, z * reach}
    %Diorama.MeshData{positions: corners, indices: [0, 1, 2, 0, 2, 3]}
  end
end

# What `./dev test` and `./dev check` need on top of environment.yml.
name: diorama
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cmocka
  - vulkan-validation-layers
  - clang 21.*
  - clang-tools 21.*
  - shellcheck
  - patchelf
  - python >=3.11
  - numpy
  - pillow
  - pytest
  - ruff
  - mypy
  - scikit-build-core
  - pip
  - distributed
  - elixir
  - erlang

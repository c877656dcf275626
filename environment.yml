# What building and running diorama needs. Tools for tests and checks are in environment-dev.yml.
name: diorama
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - pkg-config
  - glslang
  - shaderc
  - libvulkan-headers
  - libvulkan-loader
  - mesa-lavapipe >=26
  - meshoptimizer
  - jansson
  - xxhash
  - zstd
  - libdeflate
  - libpng
  - zlib
  - libjpeg-turbo
  - libwebp
  - openexr
  - freetype
  - harfbuzz
  - fribidi
  - font-ttf-dejavu-sans-mono
  - font-ttf-source-code-pro
  - draco
  - expat
  - assimp
  - embree >=4
  - openimagedenoise
  - ffmpeg >=6
  - chafa
  - glib # chafa's headers need it.
  - sdl3

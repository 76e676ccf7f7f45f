# Current releases of every dependency, from conda-forge. See docs/building.md.
name: permlens
channels:
  - conda-forge
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - ccache
  - pkg-config
  - imgui >=1.92
  - libvulkan-headers  # imgui's CMake package asks for them
  - glfw >=3.4
  - catch2 >=3
  - glm
  - fmt
  - cli11
  - nlohmann_json
  - libhwy
  - libsentencepiece
  - libutf8proc
  - libiconv
  - libabseil
  - libprotobuf
  - pango
  - cairo
  - glib
  - harfbuzz
  - expat
  - zlib
  - liblzma-devel
  - giflib
  - libzip
  - libcurl
  - sel(linux): libgl-devel
  - sel(linux): libopengl-devel
  - sel(linux): xorg-xorgproto

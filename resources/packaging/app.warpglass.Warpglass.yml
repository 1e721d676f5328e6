# flatpak-builder --user --install --install-deps-from=flathub build-flatpak THIS_FILE
id: app.warpglass.Warpglass
runtime: org.gnome.Platform
runtime-version: '50'
sdk: org.gnome.Sdk
command: warpglass

finish-args:
  - --socket=wayland
  - --socket=fallback-x11
  - --share=ipc
  - --device=dri
  # The PTX and the CUDA source are searched in the directory of an opened file, which the file portal would hide.
  # warpglass-cli takes its paths from the command line.
  - --filesystem=home

modules:
  - name: fast_float
    buildsystem: simple
    build-commands:
      - install -Dm644 -t /app/include/fast_float include/fast_float/*.h
    cleanup: ['*']
    sources:
      - type: archive
        url: https://github.com/fastfloat/fast_float/archive/refs/tags/v8.0.2.tar.gz
        sha256: e14a33089712b681d74d94e2a11362643bd7d769ae8f7e7caefe955f57f7eacd

  - name: simdjson
    buildsystem: cmake-ninja
    config-opts: [-DBUILD_SHARED_LIBS=ON, -DCMAKE_BUILD_TYPE=Release, -DCMAKE_INSTALL_LIBDIR=lib]
    cleanup: [/include, /lib/cmake, /lib/pkgconfig]
    sources:
      - type: archive
        url: https://github.com/simdjson/simdjson/archive/refs/tags/v3.10.0.tar.gz
        sha256: 9c30552f1dd0ee3d0832bb1c6b7b97d813b18d5ef294c10dcb6fc242e5947de8

  - name: warpglass
    buildsystem: meson
    config-opts: [-Dtests=false]
    build-options:
      cxxflags: -I/app/include
    sources:
      - type: dir
        path: ../..
        skip: [.git, .flatpak-builder, build, build-flatpak]

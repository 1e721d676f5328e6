# Variables and functions of the cross-build for Windows.
# shellcheck shell=bash disable=SC2034 source=resources/packaging/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

work_directory=$cache_directory/windows
prefix=$work_directory/prefix
cross_file=$work_directory/cross.ini
build_directory=$source_directory/build-zip
archive_file=$build_directory/warpglass-windows.zip
target=x86_64-w64-mingw32
# simdjson needs std::thread, which GCC 12 has only with the POSIX thread model.
c_compiler=$target-gcc-posix
cxx_compiler=$target-g++-posix

# build_targets [MESON_TARGET…]: builds the missing libraries first. The default is all targets.
build_targets () {
  "$packaging_directory/windows/build-libraries"
  install_packages librsvg2-bin wine wine64
  [ -f "$build_directory/build.ninja" ] ||
    meson setup "$build_directory" "$source_directory" --prefix / --datadir share -Dwerror=true -Ddebug=false \
      --cross-file "$cross_file" --cross-file "$packaging_directory/windows/wine.ini"
  meson compile -C "$build_directory" -j "$(nproc)" "$@"
}

# Variables and functions that the packaging scripts share. They must work in macOS's bash 3.2.
# shellcheck shell=bash disable=SC2034
set -eu -o pipefail
umask 022

source_directory=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
packaging_directory=$source_directory/resources/packaging
# Holds toolchains and libraries, which all checkouts share. Its path must not contain whitespace.
cache_directory=${WARPGLASS_PACKAGING_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/warpglass-packaging}
# Clones differ only in the working directory, so they can share object files.
export CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1

# install_packages APT_PACKAGE…: also installs the build dependencies of Warpglass.
install_packages () {
  WARPGLASS_PACKAGES="$*" "$source_directory/run" packages
}

# copy_documentation OUTPUT_DIRECTORY
copy_documentation () {
  cp -R "$source_directory"/{LICENSE,README.md,docs} "$1"
}

# copy_debian_license COPYRIGHT_FILE OUTPUT_DIRECTORY: also copies the license texts that the file refers to.
copy_debian_license () {
  local license_file
  mkdir -p "$2"
  cp "$1" "$2/copyright"
  for license_file in /usr/share/common-licenses/*; do
    if grep -qE "$license_file([^-.0-9]|\\.([^0-9]|\$)|\$)" "$1"; then
      cp "$license_file" "$2"
    fi
  done
}

# copy_library_translations LIBRARY_LOCALE_DIRECTORY OUTPUT_LOCALE_DIRECTORY: for the languages of Warpglass.
copy_library_translations () {
  local language_directory
  for language_directory in "$2"/*/LC_MESSAGES; do
    cp "$1/${language_directory#"$2"/}"/{glib20,gtk40,libadwaita}.mo "$language_directory"
  done
}

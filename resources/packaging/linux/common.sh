# Variables of the Linux bundle that the script's only argument selects.
# shellcheck shell=bash disable=SC2034 source=resources/packaging/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

case $#:${1-} in
  1:gui) glibc_version=2.28 has_gui=true bundle_name=warpglass-linux-x86_64 ;;
  1:cli) glibc_version=2.17 has_gui=false bundle_name=warpglass-cli-linux-x86_64 ;;
  *) echo "usage: $0 gui|cli" >&2; exit 2 ;;
esac
conda_prefix=$cache_directory/linux-$1
build_directory=$source_directory/build-linux-$1
archive_file=$build_directory/$bundle_name.tar.gz

# shellcheck shell=sh
# Sourced by in-xvfb and in-weston: sets up a private home directory, and makes GTK's warnings fatal.
scratch=$(mktemp -d) || exit
trap 'rm -rf "$scratch"' EXIT
unset DISPLAY WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME LANGUAGE
export HOME="$scratch" XDG_RUNTIME_DIR="$scratch" LC_ALL="${WINDOW_LOCALE:-C.UTF-8}" \
  GSK_RENDERER=cairo GDK_DEBUG=gl-disable G_DEBUG=fatal-warnings GTK_A11Y=none \
  GSETTINGS_BACKEND=memory GIO_USE_VFS=local DBUS_SESSION_BUS_ADDRESS=disabled:
# GTK and its drivers do not free their memory at exit.
export ASAN_OPTIONS="${ASAN_OPTIONS:+$ASAN_OPTIONS:}detect_leaks=0"
# ThreadSanitizer cannot observe their locks.
export TSAN_OPTIONS="${TSAN_OPTIONS-} ignore_interceptors_accesses=1 detect_deadlocks=0 report_thread_leaks=0 report_mutex_bugs=0"

# The end-to-end checks that the Windows and Linux bundles share. The caller defines these functions:
#
#   run_program NAME ARGUMENT…    runs a program of the unpacked bundle in the data directory
#   format_dialog_path NAME       prints the absolute path of a file in the data directory, as the program sees it
# shellcheck shell=bash disable=SC2034,SC2154
set -E
trap 'echo "Failed at line $LINENO of ${BASH_SOURCE[0]##*/}: $BASH_COMMAND" >&2' ERR

data_directory_name='résults 结果'
bundle_parent_name='móved 程序'
timeout_seconds=120
# The first color of the palette, which the bars of the only run have.
bar_color='#3584e4'

# start_display: starts Xvfb, and exports DISPLAY. The caller ends display_process_id.
start_display () {
  local display_number
  install_packages xvfb xdotool xclip imagemagick sqlite3
  coproc exec Xvfb -displayfd 1 -screen 0 1440x900x24 -noreset -nolisten tcp
  display_process_id=$COPROC_PID
  read -r display_number <&"${COPROC[0]}"
  export DISPLAY=:$display_number
  unset WAYLAND_DISPLAY
}

# wait_until COMMAND…: on timeout, writes a screenshot to the build directory and fails.
wait_until () {
  local deadline=$((SECONDS + timeout_seconds))
  until "$@"; do
    if ((SECONDS > deadline)); then
      import -window root "$build_directory/timeout.png"
      echo "Timeout after $timeout_seconds s: $*. See $build_directory/timeout.png" >&2
      return 1
    fi
    sleep 0.5
  done
}

# find_window TITLE_REGEX [XDOTOOL_COMMAND…]
find_window () {
  xdotool search --onlyvisible --name "$@" > /dev/null 2>&1
}

has_no_window () {
  ! find_window "$1"
}

# focus_window TITLE_REGEX: there is no window manager to assign the focus.
focus_window () {
  wait_until find_window "$1" windowfocus --sync
  sleep 2
}

# select_file DIALOG_TITLE FILE_NAME: pastes the path, because xdotool loses characters that are not in the keymap.
select_file () {
  printf %s "$(format_dialog_path "$2")" | xclip -selection clipboard > /dev/null 2>&1
  focus_window "^$1\$"
  # Ctrl+L shows the path entry of GTK's dialog.
  xdotool key ctrl+l sleep 1 key Home shift+End ctrl+v sleep 2 key Return
  wait_until has_no_window "^$1\$"
}

# Sets bar_position to "X Y" in the top bar. Fails if no bar is on the screen.
find_bar () {
  bar_position=$(import -silent -window root ppm:- | convert - -fill black +opaque "$bar_color" -morphology Erode Square:4 \
    -format '%@' info: 2> /dev/null | sed -En 's/^[1-9][0-9]*x[0-9]+\+([0-9]+)\+([0-9]+)$/\1 \2/p')
  [ -n "$bar_position" ]
}

# export_chart WINDOW_TITLE_REGEX FILE_NAME
export_chart () {
  focus_window "$1"
  xdotool key ctrl+e
  focus_window '^Export$'
  xdotool key Return
  select_file 'Export Chart' "$2"
  wait_until test -s "$data_directory/$2"
  wait_until has_no_window '^Export$'
}

# check_chart FILE_NAME: checks that the file is a valid chart with a bar.
check_chart () {
  local chart_file=$data_directory/$1
  case $1 in
    *.png) convert "$chart_file" -depth 8 -format %c histogram:info: | grep -i "$bar_color" > /dev/null ;;
    *.svg) xmllint --noout "$chart_file" && grep -q '>scale<' "$chart_file" ;;
    *.pdf) pdftotext "$chart_file" - | grep -w scale > /dev/null ;;
  esac
}

# check_campaign FILE_NAME: checks that arguments, file names and output are UTF-8, and that lines end with a line feed.
check_campaign () {
  run_program warpglass-cli table "$1" --by run --where run=数据é --metric injections |
    cmp - <(printf 'run,injections\n数据é,3000\n')
}

check_command_line () {
  local format compressor
  install_packages imagemagick poppler-utils bzip2 xz-utils zstd
  cp "$source_directory/tests/fixtures/ncu-report/scale.ncu-rep" "$data_directory"
  for format in png svg pdf; do
    run_program warpglass-cli chart bars scale.ncu-rep -o "图é.$format"
    check_chart "图é.$format"
  done
  cp "$source_directory/resources/sample/campaign-sum.csv" "$data_directory/数据é.csv"
  for compressor in gzip:gz bzip2:bz2 xz:xz zstd:zst; do
    "${compressor%:*}" --keep --quiet "$data_directory/数据é.csv"
    check_campaign "数据é.csv.${compressor#*:}"
  done
  python3 -m zipfile --create "$data_directory/campaign.zip" "$data_directory/数据é.csv"
  check_campaign campaign.zip
  for format in gnu pax; do
    tar -C "$data_directory" --format $format -cf "$data_directory/$format.tar" 数据é.csv
    check_campaign $format.tar
  done
  printf '{"size": 1, "count": 20}\n{"size": 2, "count": 22}\n' > "$data_directory/rows.jsonl"
  run_program warpglass-cli table rows.jsonl --by size --metric count | grep -x 2,22 > /dev/null
  LANGUAGE=de run_program warpglass-cli info --help | grep 'JSON ausgeben' > /dev/null
}

# Opens a report, selects a kernel, exports its chart, saves the study, and reopens it in a second process.
check_window () {
  local report_title='scale.*Warpglass$' study_title='étude.*Warpglass$' window_process_id format
  run_program warpglass &
  window_process_id=$!
  focus_window '^Warpglass$'
  xdotool key ctrl+o
  select_file 'Open Files' scale.ncu-rep
  focus_window "$report_title"
  wait_until find_bar
  xdotool mousemove "${bar_position% *}" "${bar_position#* }" sleep 1 click 1
  for format in png svg; do
    export_chart "$report_title" "exporté.$format"
    check_chart "exporté.$format"
  done
  focus_window "$report_title"
  xdotool key ctrl+s
  select_file 'Save Study' étude.warpglass
  focus_window "$study_title"
  xdotool key ctrl+q
  wait_until has_no_window "$study_title"
  wait "$window_process_id"
  sqlite3 "$data_directory/étude.warpglass" "SELECT value FROM choices WHERE section = 'selection'" |
    grep kernel=scale > /dev/null

  run_program warpglass étude.warpglass &
  window_process_id=$!
  focus_window "$study_title"
  wait_until find_bar
  import -silent -window root "$build_directory/reopened.png"
  xdotool key ctrl+q
  wait_until has_no_window "$study_title"
  wait "$window_process_id"
}

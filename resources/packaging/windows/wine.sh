# Provides start_wine, which prepares a wine prefix in which GTK 4 starts and receives key events.
# shellcheck shell=bash source=resources/packaging/windows/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

install_keyboard_layout () {
  "$c_compiler" -shared -Wall -Werror "$packaging_directory/windows/keyboard-layout.c" \
    -o "$WINEPREFIX/drive_c/windows/system32/kbdus.dll"
  wine reg add 'HKLM\System\CurrentControlSet\Control\Keyboard Layouts\00000409' /v 'Layout File' /d kbdus.dll /f
}

# Prints a LOGFONTW in hexadecimal: height -12, weight 400, DEFAULT_CHARSET, and the face name $1 in 64 bytes of UTF-16.
format_logical_font () {
  local face_name
  face_name=$(printf %s "$1" | iconv -t UTF-16LE | od -An -v -tx1 | tr -d ' \n')
  printf 'f4ffffff%024d900100000000000100000000%s%0*d' 0 "$face_name" $((128 - ${#face_name})) 0
}

# GTK takes its font from the message font, and Pango needs one that DirectWrite can find by name.
install_fonts () {
  local font_name
  for font_name in DejaVuSans{,Mono}{,-Bold}; do
    cp "/usr/share/fonts/truetype/dejavu/$font_name.ttf" "$WINEPREFIX/drive_c/windows/Fonts"
    wine reg add 'HKLM\Software\Microsoft\Windows NT\CurrentVersion\Fonts' /v "$font_name (TrueType)" /d "$font_name.ttf" /f
  done
  wine reg add 'HKCU\Control Panel\Desktop\WindowMetrics' /v MessageFont /t REG_BINARY \
    /d "$(format_logical_font 'DejaVu Sans')" /f
}

create_wine_prefix () {
  mkdir -p "$WINEPREFIX"
  # Hides the host's fonts: Pango logs a critical message for each face that wine's DirectWrite cannot find by name.
  echo '<fontconfig><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>' > "$FONTCONFIG_FILE"
  wine wineboot --init
  wine winecfg -v win10
  install_keyboard_layout
  install_fonts
  wineserver --wait
  touch "$WINEPREFIX/complete"
}

# start_wine PREFIX_NAME: exports the environment, and starts the server. The caller ends it with "wineserver --kill".
start_wine () {
  install_packages wine wine64
  export WINEPREFIX=$work_directory/$1 FONTCONFIG_FILE=$work_directory/$1/fonts.conf LC_ALL=C.UTF-8 WINEDEBUG=-all
  export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe='
  [ -f "$WINEPREFIX/complete" ] || DISPLAY='' create_wine_prefix > /dev/null
  # Starting the server and its services for each program would take seconds.
  wineserver --persistent
  wine wineboot > /dev/null 2>&1
}

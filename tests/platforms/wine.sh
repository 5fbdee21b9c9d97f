#!/usr/bin/env bash
# Functions that run Windows programs under Wine.

# start_wine FOLDER: sets Wine up there, and keeps it running until the script ends.
start_wine() {
    # Without Mono, Gecko and the menu builder, Wine downloads nothing and leaves the desktop alone.
    # Its drivers for devices would poll all the time.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winebus.sys,wineusb.sys='
    export WINEPREFIX=$1 WINEDEBUG=-all LC_ALL=C.UTF-8
    unset DISPLAY
    mkdir -p "$WINEPREFIX"
    /usr/lib/wine/wineserver64 --persistent=600
    trap '/usr/lib/wine/wineserver64 --kill' EXIT
    /usr/lib/wine/wine64 wineboot >"$WINEPREFIX/boot.log" 2>&1
}

# write_launcher PROGRAM.exe SCRIPT
write_launcher() {
    printf '#!/bin/sh\nexec /usr/lib/wine/wine64 "%s" "$@"\n' "$1" >"$2"
    chmod +x "$2"
}

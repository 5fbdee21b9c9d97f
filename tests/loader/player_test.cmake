# Runs cellbake-play without a display. Takes PLAYER, FOLDER (the baked sample) and SCRATCH.
set(ENV{SDL_VIDEODRIVER} dummy)
file(REMOVE_RECURSE "${SCRATCH}")
file(MAKE_DIRECTORY "${SCRATCH}")

# Exit status 0 must come with nothing on stderr, and 2 with nothing on stdout.
function(play wanted_status pattern)
  execute_process(COMMAND "${PLAYER}" ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE other)
  if(wanted_status EQUAL 2)
    set(stdout "${said}")
    set(said "${other}")
    set(other "${stdout}")
  endif()
  if(NOT status STREQUAL wanted_status OR NOT said MATCHES "${pattern}" OR NOT other STREQUAL "")
    message(SEND_ERROR "cellbake-play ${ARGN}\nstatus ${status}\n${said}\n${other}")
  endif()
endfunction()

play(0 "cellbake-play [0-9]+\\.[0-9]+" --version)
play(0 "--screenshot" --help)
play(0 "Started at -500,-500\nStopped at -440,-500" "${FOLDER}" --size 64x64 --at=-500,-500 --walk right:30,wait:2)
play(0 "Stopped at -480,-500" "${FOLDER}" --size 64x64 --at=-500,-500 --walk right:30 --frames 10)

# The bridge: its piers stop those who pass under it, unless they are switched off.
play(0 "Stopped at 95[45][.0-9]*,800" "${FOLDER}" --size 64x64 --at 928,800 --walk right:60)
play(0 "Stopped at 104[78][.0-9]*,800" --off Underpass --on Roof "${FOLDER}" --size 64x64 --at 928,800 --walk right:60)

# A click leads round the house and through its door, and not out to sea.
play(0 "Started at 1136,560\nStopped at 113[56][.0-9]*,62[34][.0-9]*\n" "${FOLDER}" --size 64x64 --at 1136,560 --click 1140,620)
play(0 "No way to 10,10\nStopped at 1184,800" "${FOLDER}" --size 64x64 --click 10,10)

# The rock stops the character until it has been struck twice.
play(0 "Stopped at 150[01][.0-9]*,884" "${FOLDER}" --size 64x64 --at 1490,884 --walk right:9,use:2,right:20)
play(0 "Stopped at 154[01][.0-9]*,884" "${FOLDER}" --size 64x64 --at 1490,884 --walk right:9,use:2,use:2,right:20)

# Far out, the walls round the character are still there.
play(0 "Stopped at 95[45][.0-9]*,800" "${FOLDER}" --size 64x64 --zoom 0.01 --at 928,800 --walk right:60)

play(2 "OUT is required")
play(2 "manifest.json: cannot read" "${SCRATCH}" --frames 1)
play(2 "no entity is named \"nobody\"" "${FOLDER}" --spawn nobody --frames 1)
play(0 "Stopped" "${FOLDER}" --size 64x64 --spawn SPAWN --frames 1)
file(COPY "${FOLDER}/" DESTINATION "${SCRATCH}/batch/inn")
play(0 "Stopped" "${SCRATCH}/batch" --size 64x64 --frames 1)
file(COPY "${FOLDER}/manifest.json" DESTINATION "${SCRATCH}/batch/town")
play(2 "holds 2 maps.*batch/inn, .*batch/town" "${SCRATCH}/batch" --frames 1)
string(ASCII 27 escape)
play(2 "a.x1b.2J" "${SCRATCH}/a${escape}c2J" --frames 1)
file(WRITE "${SCRATCH}/town.tmx" "<map/>")
foreach(file "${SCRATCH}/town.tmx" "${FOLDER}/0-0_down.png")
  play(2 "choose another name" "${FOLDER}" --screenshot "${file}")
endforeach()
play(2 "no separate layer is named \"Cellar\"" "${FOLDER}" --off Cellar --frames 1)
foreach(option spawn walk screenshot)
  execute_process(COMMAND "${PLAYER}" "${FOLDER}" --frames 1 --${option} "" ERROR_VARIABLE said)
  if(NOT said MATCHES "--${option} must not be empty")
    message(SEND_ERROR "an empty --${option} was accepted")
  endif()
endforeach()
foreach(option at size zoom show walk click frames)
  play(2 "--${option}" "${FOLDER}" --${option} nonsense)
endforeach()

# The same run gives the same picture, and each overlay changes it.
function(screenshot name)
  play(0 "Stopped" "${FOLDER}" --size 480x360 --zoom 1 --spawn spawn --screenshot "${SCRATCH}/${name}.png" ${ARGN})
  file(MD5 "${SCRATCH}/${name}.png" hash)
  set(${name} ${hash} PARENT_SCOPE)
endfunction()

screenshot(plain)
screenshot(again)
if(NOT again STREQUAL plain)
  message(SEND_ERROR "two runs gave different screenshots")
endif()
foreach(overlay grid outlines kinds zones entities time light blocked minimap)
  screenshot(shown --show ${overlay})
  if(shown STREQUAL plain)
    message(SEND_ERROR "--show ${overlay} drew nothing")
  endif()
endforeach()

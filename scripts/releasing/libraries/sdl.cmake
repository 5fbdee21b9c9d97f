# SDL by its own build, with a window and a keyboard alone. On Linux it loads X11 and OpenGL when it starts.
# SSE3 serves only its audio, and Zig would compile a second C library for that one trial.
foreach(part AUDIO CCACHE DBUS DIRECTFB FILESYSTEM HAPTIC HIDAPI IBUS JOYSTICK KMSDRM LOCALE MISC OFFSCREEN OPENGLES
             POWER RPI SENSOR SHARED SSE3 TEST VULKAN WAYLAND XINPUT)
  set(SDL_${part} OFF CACHE BOOL "")
endforeach()
set(SDL2_DISABLE_SDL2MAIN ON CACHE BOOL "")
set(SDL2_DISABLE_INSTALL ON CACHE BOOL "")
set(SDL2_DISABLE_UNINSTALL ON CACHE BOOL "")
unset(CMAKE_TRY_COMPILE_TARGET_TYPE) # Its checks for functions must link.
add_subdirectory("${SOURCES}/libsdl2" sdl SYSTEM)
offer_package(SDL2)

// The window and the few ways in which the player draws on it. Positions are in the window's pixels.
#pragma once

#include "image/image.hpp"

#include <SDL.h>

#include <memory>
#include <string>

namespace cellbake::play {

struct LitPoint {
    Vec2 at;
    Pixel light;
};

class Screen {
public:
    /// Throws an Error when no window can be opened.
    explicit Screen(Size size);

    Size size() const;
    void setTitle(const std::string& title);

    /// Starts a frame with an image at the top-left, whose pixels each stand for `reduction` of the map's.
    void show(const Image& image, double zoom, int reduction);
    /// Lays an opaque image over a part of the frame.
    void inset(const Image& image, const Rect& rect);
    /// Lays a translucent image of the window's size over the frame.
    void cover(const Image& image);
    void fill(const Rect& rect, Pixel colour);
    /// Multiplies the frame by `dark`, except inside the fan of triangles round `centre`.
    void light(const LitPoint& centre, std::span<const LitPoint> rim, Pixel dark);

    /// The frame so far.
    Image capture();
    void present();

private:
    struct Library {
        Library();
        ~Library();
    };
    template <class Object>
    using Owned = std::unique_ptr<Object, void (*)(Object*)>;

    void resize(Owned<SDL_Texture>& texture, Size wanted, SDL_TextureAccess access, Uint32 format);
    void copy(Owned<SDL_Texture>& texture, const Image& image, const Rect& rect, SDL_ScaleMode filter);
    void setColour(Pixel colour);

    Library library_;
    Owned<SDL_Window> window_;
    Owned<SDL_Renderer> renderer_;
    Owned<SDL_Texture> picture_{nullptr, SDL_DestroyTexture}, shade_{nullptr, SDL_DestroyTexture},
        cover_{nullptr, SDL_DestroyTexture}, inset_{nullptr, SDL_DestroyTexture};
};

} // namespace cellbake::play

#include "screen.hpp"

#include "core/error.hpp"

namespace cellbake::play {
namespace {

/// The bytes R, G, B and one that is ignored.
constexpr Uint32 pixelFormat = SDL_PIXELFORMAT_BGR888;

[[noreturn]] void fail(const std::string& action) {
    throw Error("cannot " + action + ": " + SDL_GetError());
}

template <class Object>
Object* checked(Object* object, const std::string& action) {
    if (!object)
        fail(action);
    return object;
}

SDL_Color sdlColour(Pixel pixel) {
    return {Uint8(channelOf(pixel, 0)), Uint8(channelOf(pixel, 1)), Uint8(channelOf(pixel, 2)),
            Uint8(alphaOf(pixel))};
}

SDL_Vertex vertexOf(const LitPoint& point) {
    return {{float(point.at.x), float(point.at.y)}, sdlColour(point.light), {}};
}

} // namespace

Screen::Library::Library() {
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        fail("open a window (without a display, set SDL_VIDEODRIVER=dummy)");
}

Screen::Library::~Library() {
    SDL_Quit();
}

Screen::Screen(Size size)
    : window_(checked(SDL_CreateWindow("cellbake-play", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       size.width, size.height, SDL_WINDOW_RESIZABLE),
                      "open a window"),
              SDL_DestroyWindow),
      renderer_(checked(SDL_CreateRenderer(window_.get(), -1,
                                           SDL_RENDERER_PRESENTVSYNC | SDL_RENDERER_TARGETTEXTURE),
                        "draw in the window"),
                SDL_DestroyRenderer) {
    SDL_SetRenderDrawBlendMode(renderer_.get(), SDL_BLENDMODE_BLEND);
}

Size Screen::size() const {
    Size size;
    SDL_GetRendererOutputSize(renderer_.get(), &size.width, &size.height);
    return {std::max(size.width, 1), std::max(size.height, 1)};
}

void Screen::setTitle(const std::string& title) {
    SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Screen::resize(Owned<SDL_Texture>& texture, Size wanted, SDL_TextureAccess access, Uint32 format) {
    Size current;
    if (texture)
        SDL_QueryTexture(texture.get(), nullptr, nullptr, &current.width, &current.height);
    if (current != wanted)
        texture.reset(checked(SDL_CreateTexture(renderer_.get(), format, access, wanted.width, wanted.height),
                              "make a texture"));
}

void Screen::setColour(Pixel colour) {
    const SDL_Color parts = sdlColour(colour);
    SDL_SetRenderDrawColor(renderer_.get(), parts.r, parts.g, parts.b, parts.a);
}

void Screen::copy(Owned<SDL_Texture>& texture, const Image& image, const Rect& rect, SDL_ScaleMode filter) {
    resize(texture, image.size, SDL_TEXTUREACCESS_STREAMING, pixelFormat);
    SDL_UpdateTexture(texture.get(), nullptr, image.values.data(), image.size.width * int(sizeof(Pixel)));
    SDL_SetTextureScaleMode(texture.get(), filter);
    const SDL_Rect place{rect.left, rect.top, rect.width(), rect.height()};
    SDL_RenderCopy(renderer_.get(), texture.get(), nullptr, &place);
}

void Screen::show(const Image& image, double zoom, int reduction) {
    const Vec2 size = image.size.vec() * (zoom * reduction);
    copy(picture_, image, {0, 0, int(std::lround(size.x)), int(std::lround(size.y))},
         zoom < 1 ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
}

void Screen::inset(const Image& image, const Rect& rect) {
    copy(inset_, image, rect, SDL_ScaleModeLinear);
}

void Screen::cover(const Image& image) {
    resize(cover_, image.size, SDL_TEXTUREACCESS_STREAMING, SDL_PIXELFORMAT_ABGR8888);
    SDL_UpdateTexture(cover_.get(), nullptr, image.values.data(), image.size.width * int(sizeof(Pixel)));
    SDL_SetTextureBlendMode(cover_.get(), SDL_BLENDMODE_BLEND);
    SDL_RenderCopy(renderer_.get(), cover_.get(), nullptr, nullptr);
}

void Screen::fill(const Rect& rect, Pixel colour) {
    const SDL_Rect place{rect.left, rect.top, rect.width(), rect.height()};
    setColour(colour);
    SDL_RenderFillRect(renderer_.get(), &place);
}

void Screen::light(const LitPoint& centre, std::span<const LitPoint> rim, Pixel dark) {
    std::vector<SDL_Vertex> triangles;
    for (std::size_t i = 0; i < rim.size(); ++i)
        triangles.insert(triangles.end(),
                         {vertexOf(centre), vertexOf(rim[i]), vertexOf(rim[(i + 1) % rim.size()])});

    resize(shade_, size(), SDL_TEXTUREACCESS_TARGET, pixelFormat);
    SDL_SetRenderTarget(renderer_.get(), shade_.get());
    setColour(dark);
    SDL_RenderClear(renderer_.get());
    SDL_RenderGeometry(renderer_.get(), nullptr, triangles.data(), int(triangles.size()), nullptr, 0);
    SDL_SetRenderTarget(renderer_.get(), nullptr);
    SDL_SetTextureBlendMode(shade_.get(), SDL_BLENDMODE_MOD);
    SDL_RenderCopy(renderer_.get(), shade_.get(), nullptr, nullptr);
}

Image Screen::capture() {
    Image image(size());
    if (SDL_RenderReadPixels(renderer_.get(), nullptr, pixelFormat, image.values.data(),
                             image.size.width * int(sizeof(Pixel))) != 0)
        fail("read the window");
    for (Pixel& pixel : image.values)
        pixel |= rgba(0, 0, 0);
    return image;
}

void Screen::present() {
    SDL_RenderPresent(renderer_.get());
}

} // namespace cellbake::play

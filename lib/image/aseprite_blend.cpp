// The modes are those of the W3C's "Compositing and Blending", in whole numbers where Aseprite uses them.
#include "image/aseprite_blend.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace cellbake::aseprite {
namespace {

/// `channel` gives each of the three colours.
template <class Channel>
Pixel pixelFrom(int alpha, const Channel& channel) {
    const auto byte = [&](int c) { return unsigned(std::clamp(int(channel(c)), 0, 255)); };
    return rgba(byte(0), byte(1), byte(2), unsigned(alpha));
}

/// `part` / `whole` in 255ths, and at most 1.
int ratio(int part, int whole) {
    return part == 0 ? 0 : part >= whole ? 255 : (part * 255 + whole / 2) / whole;
}

int softLight(double source, double backdrop) {
    const double lit =
        backdrop <= 0.25 ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : std::sqrt(backdrop);
    const double result = source <= 0.5 ? backdrop - (1 - 2 * source) * backdrop * (1 - backdrop)
                                        : backdrop + (2 * source - 1) * (lit - backdrop);
    return int(std::lround(result * 255));
}

/// May lie outside 0 to 255.
int mixChannel(int source, int backdrop, Mode mode) {
    switch (mode) {
    case Mode::multiply:
        return scaled(source, backdrop);
    case Mode::screen:
        return source + backdrop - scaled(source, backdrop);
    case Mode::overlay:
        return mixChannel(backdrop, source, Mode::hardLight); // NOLINT(readability-suspicious-call-argument)
    case Mode::darken:
        return std::min(source, backdrop);
    case Mode::lighten:
        return std::max(source, backdrop);
    case Mode::colorDodge:
        return ratio(backdrop, 255 - source);
    case Mode::colorBurn:
        return 255 - ratio(255 - backdrop, source);
    case Mode::hardLight:
        return source < 128 ? scaled(2 * source, backdrop)
                            : mixChannel(2 * source - 255, backdrop, Mode::screen);
    case Mode::softLight:
        return softLight(source / 255.0, backdrop / 255.0);
    case Mode::difference:
        return std::abs(source - backdrop);
    case Mode::exclusion:
        return source + backdrop - 2 * scaled(source, backdrop);
    case Mode::addition:
        return backdrop + source;
    case Mode::subtract:
        return backdrop - source;
    case Mode::divide:
        return ratio(backdrop, source);
    default:
        return source;
    }
}

/// For the modes that take hue, saturation and luminosity from different pixels.
struct Tone {
    explicit Tone(Pixel pixel)
        : channels{channelOf(pixel, 0) / 255.0, channelOf(pixel, 1) / 255.0, channelOf(pixel, 2) / 255.0} {}

    double least() const { return std::min({channels[0], channels[1], channels[2]}); }
    double most() const { return std::max({channels[0], channels[1], channels[2]}); }
    double saturation() const { return most() - least(); }
    double luminosity() const { return 0.3 * channels[0] + 0.59 * channels[1] + 0.11 * channels[2]; }

    void setSaturation(double wanted) {
        const double low = least(), range = saturation();
        for (double& channel : channels)
            channel = range > 0 ? (channel - low) * wanted / range : 0;
    }

    /// What would leave the range of a channel is drawn in toward grey.
    void setLuminosity(double wanted) {
        const double shift = wanted - luminosity();
        for (double& channel : channels)
            channel += shift;
        const double grey = luminosity(), low = least(), high = most();
        for (double& channel : channels) {
            if (low < 0 && low < grey)
                channel = grey + (channel - grey) * grey / (grey - low);
            if (high > 1 && high > grey)
                channel = grey + (channel - grey) * (1 - grey) / (high - grey);
        }
    }

    std::array<double, 3> channels;
};

/// The colour that the mode makes of the two, with the source's alpha.
Pixel mixColours(Pixel source, Pixel backdrop, Mode mode) {
    const auto alpha = int(alphaOf(source));
    if (mode < Mode::hue || mode > Mode::luminosity)
        return pixelFrom(alpha, [&](int c) {
            return mixChannel(int(channelOf(source, c)), int(channelOf(backdrop, c)), mode);
        });
    const Tone top(source), under(backdrop);
    Tone tone = mode == Mode::hue || mode == Mode::color ? top : under;
    if (mode == Mode::hue || mode == Mode::saturation)
        tone.setSaturation((mode == Mode::saturation ? top : under).saturation());
    tone.setLuminosity((mode == Mode::luminosity ? top : under).luminosity());
    return pixelFrom(alpha, [&](int c) { return 255 * tone.channels.at(c); });
}

/// The backdrop must not be transparent.
Pixel laidOver(Pixel source, Pixel backdrop, int cover) {
    const int under = int(alphaOf(backdrop)), alpha = cover + under - scaled(under, cover);
    return pixelFrom(alpha, [&](int c) {
        const auto from = int(channelOf(backdrop, c));
        return from + (int(channelOf(source, c)) - from) * cover / alpha;
    });
}

/// Both must have one alpha.
Pixel partWay(Pixel from, Pixel to, int share) {
    return pixelFrom(int(alphaOf(from)), [&](int c) {
        return int(channelOf(from, c)) + scaled(int(channelOf(to, c)) - int(channelOf(from, c)), share);
    });
}

} // namespace

Pixel blend(Pixel source, Pixel backdrop, Mode mode, int opacity) {
    const int cover = scaled(int(alphaOf(source)), opacity), under = int(alphaOf(backdrop));
    if (cover == 0)
        return backdrop;
    if (under == 0)
        return (source & ~rgba(0, 0, 0)) | rgba(0, 0, 0, unsigned(cover));
    const Pixel plain = laidOver(source, backdrop, cover);
    if (mode == Mode::normal)
        return plain;
    // Over a translucent backdrop, a mode has only part of its effect.
    const Pixel mixed = laidOver(mixColours(source, backdrop, mode), backdrop, cover);
    return partWay(partWay(plain, mixed, under), mixed, scaled(under, cover));
}

} // namespace cellbake::aseprite

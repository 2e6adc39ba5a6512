// Whether a flag bit precedes a quantized float depends on how the game's single-precision arithmetic rounds, so each
// step here has to round in the same way.
#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/valve/entities/field_types.hpp"

namespace replaytool::valve {
namespace {

constexpr std::int32_t kRoundsDown = 1;
constexpr std::int32_t kRoundsUp = 2;
constexpr std::int32_t kKeepsZero = 4;
constexpr std::int32_t kKeepsIntegers = 8;

float level_count(const FloatCodec& codec) { return static_cast<float>(std::int64_t{1} << codec.bits); }

// Zero at one end of the range is kept by keeping that end.
void choose_exact_values(FloatCodec& codec, std::int32_t flags) {
  const bool keeps_zero = (flags & kKeepsZero) != 0;
  const bool rounds_down = (flags & kRoundsDown) != 0;
  const bool rounds_up = (flags & kRoundsUp) != 0;
  codec.flags_low = rounds_down || (keeps_zero && codec.low == 0 && !(codec.high == 0 && rounds_up));
  codec.flags_high = rounds_up || (keeps_zero && codec.high == 0 && codec.low != 0);
  codec.flags_zero = keeps_zero && codec.low < 0 && codec.high > 0;

  const float level = (codec.high - codec.low) / level_count(codec);
  if (codec.flags_low) {
    codec.high -= level;
  } else if (codec.flags_high) {
    codec.low += level;
  }
}

// Widens the range to a power of two, so that every integer in it is a level.
bool fit_integers(FloatCodec& codec) {
  const double span = std::trunc(double{codec.high}) - std::trunc(double{codec.low});
  if (!(span < 0x1p31)) {
    return false;
  }
  const auto range_bits = static_cast<std::uint8_t>(std::bit_width(static_cast<std::uint32_t>(std::max(span, 1.0))));
  const auto range = static_cast<float>(std::int64_t{1} << range_bits);
  codec.bits = std::max(codec.bits, range_bits);
  codec.high = codec.low + range - range / level_count(codec);
  return true;
}

// What the encoder multiplies by: as large as it can be without overflowing the top level.
float encoding_scale(float top, float range) {
  float scale = top;
  for (const float margin : {1.0F, 0.9999F, 0.99F, 0.9F, 0.8F, 0.7F}) {
    scale = range == 0 ? top : top / range * margin;
    if (scale * range <= top) {
      break;
    }
  }
  return scale;
}

// A value that survives encoding as it is needs no flag.
void drop_needless_flags(FloatCodec& codec, float top) {
  const float range = codec.high - codec.low;
  const float scale = encoding_scale(top, range);
  const auto survives = [&](float value) {
    return codec.low + range * (std::trunc((value - codec.low) * scale) * codec.step) == value;
  };
  codec.flags_low = codec.flags_low && !survives(codec.low);
  codec.flags_high = codec.flags_high && !survives(codec.high);
  codec.flags_zero = codec.flags_zero && !survives(0);
}

}  // namespace

std::optional<FloatCodec> quantized_codec(const FieldEncoding& field) {
  FloatCodec codec{.form = FloatForm::kQuantized,
                   .bits = static_cast<std::uint8_t>(field.bits),
                   .low = field.low,
                   .high = field.high};
  if ((field.flags & kKeepsIntegers) == 0) {
    choose_exact_values(codec, field.flags);
  } else if (!fit_integers(codec)) {
    return std::nullopt;
  }
  const auto top = static_cast<float>((std::int64_t{1} << codec.bits) - 1);
  codec.step = 1 / top;
  drop_needless_flags(codec, top);
  return codec;
}

}  // namespace replaytool::valve

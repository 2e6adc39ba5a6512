#include "formats/valve/entities/field_path.hpp"

#include "core/error.hpp"
#include "formats/valve/wire.hpp"

namespace replaytool::valve {
namespace {

std::uint32_t read_signed_step(BitReader& in) { return static_cast<std::uint32_t>(unzigzag(in.varint())); }

}  // namespace

constexpr FieldPath::CodeTables FieldPath::make_code_tables() {
  CodeTables tables{};
  for (std::size_t edit = 0; edit < kPathCodes.size(); ++edit) {
    const std::string_view code = kPathCodes[edit];
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < code.size(); ++i) {
      bits |= std::uint64_t{code[i] == '1'} << i;
    }
    const bool is_long = code.size() > 8 && (bits & 0xFF) == kLongPrefix;
    const std::size_t stride = std::size_t{1} << (code.size() - (is_long ? 8 : 0));
    for (std::size_t index = code_index(bits); index < kTableSize; index += stride) {
      tables[is_long ? 1 : 0][index] = {static_cast<std::uint8_t>(edit), static_cast<std::uint8_t>(code.size())};
    }
  }
  return tables;
}

constinit const FieldPath::CodeTables FieldPath::kCodeTables = make_code_tables();

void FieldPath::push(std::uint32_t index) {
  if (depth() == kDeepest) {
    fail(Code::kCorrupt, "a field path is more than seven levels deep");
  }
  indexes_[++last_] = index;
}

void FieldPath::push_steps(std::uint32_t count, BitReader& in) {
  for (; count != 0; --count) {
    push(read_step(in));
  }
}

void FieldPath::pop(std::size_t count) {
  if (count > last_) {
    fail(Code::kCorrupt, "a field path climbs above its entity");
  }
  last_ -= count;
  first_changed_ = last_;
}

// Each index has a flag that says whether a change for it follows.
template <typename Change>
void FieldPath::change_flagged(BitReader& in, Change change) {
  for (std::size_t level = 0; level <= last_; ++level) {
    if (in.flag()) {
      indexes_[level] += change(in);
    }
  }
  first_changed_ = 0;
}

// Edits 13 to 24 are every combination of: three ways to move on, two or three new levels, and two ways to send them.
void FieldPath::descend(std::uint8_t edit, BitReader& in) {
  const unsigned variant = edit - 13U;
  const unsigned move = variant / 4;
  indexes_[last_] += move == 2 ? in.ubitvar() + 2 : move;
  for (unsigned levels = (variant & 2) != 0 ? 3 : 2; levels != 0; --levels) {
    push((variant & 1) != 0 ? in.read32(5) : read_step(in));
  }
}

// The cases are the places in kPathCodes.
void FieldPath::change_depth(std::uint8_t edit, BitReader& in) {
  const auto move_on = [&](std::uint32_t step) { indexes_[last_] += step; };
  switch (edit) {
    case 5:
      return push(0);
    case 6:
      return push(read_step(in));
    case 7:
      move_on(1);
      return push(0);
    case 8:
      move_on(1);
      return push(read_step(in));
    case 9:
      move_on(read_step(in));
      return push(0);
    case 10:
      move_on(read_step(in) + 2);
      return push(read_step(in) + 1);
    case 11:
      move_on(in.read32(3) + 2);
      return push(in.read32(3) + 1);
    case 12:
      move_on(in.read32(4) + 2);
      return push(in.read32(4) + 1);
    case 25: {
      const std::uint32_t count = in.ubitvar();
      move_on(in.ubitvar());
      return push_steps(count, in);
    }
    case 26:
      change_flagged(in, [](BitReader& bits) { return read_signed_step(bits) + 1; });
      return push_steps(in.ubitvar(), in);
    case 27:
      pop(1);
      return move_on(1);
    case 28:
      pop(1);
      return move_on(read_step(in) + 1);
    case 29:
      pop(last_);
      return move_on(1);
    case 30:
      pop(last_);
      return move_on(read_step(in) + 1);
    case 31:
      pop(last_);
      return move_on(in.read32(3) + 1);
    case 32:
      pop(last_);
      return move_on(in.read32(6) + 1);
    case 33:
      pop(read_step(in));
      return move_on(1);
    case 34:
      pop(read_step(in));
      return move_on(read_signed_step(in));
    case 35:
      pop(read_step(in));
      return change_flagged(in, read_signed_step);
    case 36:
      return change_flagged(in, read_signed_step);
    case 37: {
      const std::uint32_t kept = indexes_[last_];
      pop(1);
      move_on(1);
      return push(kept);
    }
    case 38:
      return change_flagged(in, [](BitReader& bits) { return bits.read32(4) - 7; });
    default:
      return descend(edit, in);
  }
}

}  // namespace replaytool::valve

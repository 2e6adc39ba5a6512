// The hash by which an MPQ archive knows its members, and the cipher of its tables.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace replaytool::blizzard {

enum class HashKind : std::uint8_t { kTableIndex, kFirstCheck, kSecondCheck, kKey };

std::uint32_t hash_name(std::string_view name, HashKind kind);

// In place, by 32-bit words; up to three trailing bytes stay as they are.
void decrypt(std::span<std::uint8_t> bytes, std::uint32_t key);

}  // namespace replaytool::blizzard

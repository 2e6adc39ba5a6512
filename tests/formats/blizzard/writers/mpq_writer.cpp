#include "formats/blizzard/writers/mpq_writer.hpp"

#include <array>
#include <bit>

#include "codec/hash.hpp"
#include "formats/blizzard/mpq/cipher.hpp"
#include "formats/blizzard/mpq/member.hpp"
#include "support/byte_writer.hpp"
#include "support/pack.hpp"

namespace replaytool::test {
namespace {

using blizzard::Block;
using blizzard::hash_name;
using blizzard::HashKind;

constexpr std::size_t kDigestedChunk = 16384;

// Each word is the plain one xor a mask that depends on the plain words before it. Decrypting a zero gives that mask.
Buffer encrypted(Buffer plain, std::uint32_t key) {
  Buffer cipher;
  for (std::size_t at = 0; at + 4 <= plain.size(); at += 4) {
    Buffer trial = cipher;
    trial.resize(at + 4);
    blizzard::decrypt(trial, key);
    for (std::size_t i = at; i < at + 4; ++i) {
      cipher.push_back(trial[i] ^ plain[i]);
    }
  }
  std::copy(cipher.begin(), cipher.end(), plain.begin());
  return plain;
}

Buffer packed_unit(Bytes contents, MpqStyle::Packing packing) {
  ByteWriter unit;
  if (packing != MpqStyle::kStored) {
    packing == MpqStyle::kBzip2 ? unit.u8(0x10).bytes(bzip2(contents, 1)) : unit.u8(0x02).bytes(zlib(contents));
  }
  return unit.size() != 0 && unit.size() < contents.size() ? unit.buffer() : Buffer{contents.begin(), contents.end()};
}

Buffer stored_form(const MpqMember& member, const Block& block, const MpqStyle& style) {
  std::uint32_t key = hash_name(member.name, HashKind::kKey);
  key = style.has_adjusted_keys ? (key + block.offset) ^ block.size : key;
  const auto sealed = [&](const Buffer& bytes, std::uint32_t with) {
    return style.is_encrypted ? encrypted(bytes, with) : bytes;
  };
  if (!style.in_sectors || member.contents.empty()) {
    return sealed(packed_unit(member.contents, style.packing), key);
  }
  const std::size_t sector_size = std::size_t{512} << style.sector_shift;
  const std::size_t count = (block.size + sector_size - 1) / sector_size;
  ByteWriter table;
  ByteWriter sectors;
  for (std::uint32_t i = 0; i < count; ++i) {
    table.u32((count + 2) * 4 + sectors.size());
    const Bytes rest = Bytes{member.contents}.subspan(i * sector_size);
    sectors.bytes(sealed(packed_unit(rest.first(std::min(sector_size, rest.size())), style.packing), key + i));
  }
  // The end of the last sector, and that of an empty span for checksums.
  table.u32((count + 2) * 4 + sectors.size()).u32((count + 2) * 4 + sectors.size());
  const Buffer head = style.packing == MpqStyle::kStored ? Buffer{} : sealed(table.buffer(), key - 1);
  return ByteWriter{}.bytes(head).bytes(sectors.buffer()).buffer();
}

std::uint32_t flags_of(const MpqStyle& style) {
  const auto when = [](bool condition, Block::Flag flag) { return condition ? std::uint32_t{flag} : 0; };
  const bool is_packed = style.packing != MpqStyle::kStored;
  return Block::kExists | when(is_packed, Block::kCompressed) | when(!style.in_sectors, Block::kSingleUnit) |
         when(style.in_sectors && is_packed, Block::kSectorChecksums) | when(style.is_encrypted, Block::kEncrypted) |
         when(style.has_adjusted_keys, Block::kAdjustedKey);
}

void add_bookkeeping(std::vector<MpqMember>& members, const MpqStyle& style) {
  if (style.has_list) {
    std::string list;
    for (const MpqMember& member : members) {
      list += member.name + "\r\n";
    }
    members.push_back({"(listfile)", to_buffer(list)});
  }
  ByteWriter crcs;
  ByteWriter md5s;
  for (const MpqMember& member : members) {
    crcs.u32(crc32(member.contents));
    md5s.put(md5(member.contents));
  }
  ByteWriter checksums;
  checksums.u32(100).u32(style.has_digests ? 5 : 7).bytes(crcs.u32(0).buffer());
  checksums.zeros(style.has_digests ? 0 : (members.size() + 1) * 8).bytes(md5s.put(Md5{}).buffer());
  members.push_back({"(attributes)", checksums.buffer()});
}

Buffer hash_table(const std::vector<MpqMember>& members) {
  constexpr std::uint32_t kFree = UINT32_MAX;
  std::vector<std::array<std::uint32_t, 4>> entries(std::bit_ceil(members.size()), {kFree, kFree, kFree, kFree});
  for (std::uint32_t index = 0; index < members.size(); ++index) {
    const std::string& name = members[index].name;
    std::size_t at = hash_name(name, HashKind::kTableIndex) % entries.size();
    while (entries[at][3] != kFree) {
      at = (at + 1) % entries.size();
    }
    entries[at] = {hash_name(name, HashKind::kFirstCheck), hash_name(name, HashKind::kSecondCheck), 0, index};
  }
  ByteWriter table;
  for (const auto& entry : entries) {
    table.put(entry);
  }
  return encrypted(table.buffer(), hash_name("(hash table)", HashKind::kKey));
}

Buffer archive_header(std::size_t tables, const Buffer& hashes, const Buffer& blocks, const MpqStyle& style) {
  const std::size_t size = tables + hashes.size() + blocks.size();
  ByteWriter out;
  out.text("MPQ\x1A")
      .u32(style.has_digests ? 208 : 44)
      .u32(size)
      .u16(style.has_digests ? 3 : 1)
      .u16(style.sector_shift);
  out.u32(tables).u32(tables + hashes.size()).u32(hashes.size() / 16).u32(blocks.size() / 16).zeros(12);
  if (style.has_digests) {
    out.u64(size).zeros(16).u64(hashes.size()).u64(blocks.size()).zeros(24).u32(kDigestedChunk);
    out.put(md5(blocks)).put(md5(hashes)).zeros(48);
    out.put(md5(out.buffer()));
  }
  return out.buffer();
}

}  // namespace

MpqFile write_mpq(Bytes header, std::vector<MpqMember> members, const MpqStyle& style) {
  add_bookkeeping(members, style);
  const std::size_t header_size = style.has_digests ? 208 : 44;
  MpqFile file;
  ByteWriter body;
  ByteWriter entries;
  for (const MpqMember& member : members) {
    Block block{static_cast<std::uint32_t>(header_size + body.size()), 0,
                static_cast<std::uint32_t>(member.contents.size()), flags_of(style)};
    const Buffer stored = stored_form(member, block, style);
    block.stored_size = static_cast<std::uint32_t>(stored.size());
    entries.put(block);
    file.offsets.push_back(kMpqStart + block.offset);
    body.bytes(stored);
    for (std::size_t at = 0; style.has_digests && at < stored.size(); at += kDigestedChunk) {
      body.put(md5(Bytes{stored}.subspan(at, std::min(kDigestedChunk, stored.size() - at))));
    }
  }
  const Buffer hashes = hash_table(members);
  const Buffer blocks = encrypted(entries.buffer(), hash_name("(block table)", HashKind::kKey));
  ByteWriter out;
  out.text("MPQ\x1B").u32(512).u32(kMpqStart).u32(header.size()).bytes(header);
  out.zeros(kMpqStart - out.size()).bytes(archive_header(header_size + body.size(), hashes, blocks, style));
  file.tables_offset = out.bytes(body.buffer()).size();
  file.bytes = out.bytes(hashes).bytes(blocks).buffer();
  return file;
}

Buffer with_block_table(Buffer file, TableCipher cipher) {
  constexpr std::size_t kLargestTable = 512;
  if (file.size() < kMpqStart + 0x20) {
    return file;
  }
  const std::size_t start = kMpqStart + load<std::uint32_t>(&file[kMpqStart + 0x14]);
  const std::size_t size = sizeof(Block) * load<std::uint32_t>(&file[kMpqStart + 0x1C]);
  if (size <= kLargestTable && start + size <= file.size()) {
    const std::span table = std::span{file}.subspan(start, size);
    const std::uint32_t key = hash_name("(block table)", HashKind::kKey);
    if (cipher == TableCipher::kOn) {
      std::ranges::copy(encrypted({table.begin(), table.end()}, key), table.begin());
    } else {
      blizzard::decrypt(table, key);
    }
  }
  return file;
}

}  // namespace replaytool::test

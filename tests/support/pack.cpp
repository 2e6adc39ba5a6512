#include "support/pack.hpp"

#include <stdexcept>

#define ZLIB_CONST
#include <bzlib.h>
#include <zlib.h>
#include <zstd.h>

#include "codec/hash.hpp"
#include "support/byte_writer.hpp"

namespace replaytool::test {
namespace {

void require_packed(bool succeeded) {
  if (!succeeded) {
    throw std::runtime_error{"compression failed"};
  }
}

Buffer deflated(Bytes bytes, int window_bits) {
  z_stream state{};
  require_packed(deflateInit2(&state, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window_bits, 8, Z_DEFAULT_STRATEGY) == Z_OK);
  Buffer packed(deflateBound(&state, bytes.size()));
  state.next_in = bytes.data();
  state.avail_in = static_cast<uInt>(bytes.size());
  state.next_out = packed.data();
  state.avail_out = static_cast<uInt>(packed.size());
  require_packed(deflate(&state, Z_FINISH) == Z_STREAM_END);
  packed.resize(state.total_out);
  deflateEnd(&state);
  return packed;
}

struct ZipMember {
  std::string_view name;
  Bytes bytes;
  Buffer packed;
  std::size_t offset;
};

// The fields that both headers have, up to the sizes of the name and the extra fields.
void write_zip_fields(ByteWriter& out, const ZipMember& member, ZipStyle style, bool has_sizes) {
  constexpr unsigned kFirstOfJanuary1980 = 0x00210000;
  out.u16(style.zip64 ? 45 : 20).u16(style.streamed ? 8 : 0).u16(style.deflate ? 8 : 0).u32(kFirstOfJanuary1980);
  if (!has_sizes) {
    out.zeros(12);
  } else {
    out.u32(crc32(member.bytes));
    out.u32(style.zip64 ? UINT32_MAX : member.packed.size()).u32(style.zip64 ? UINT32_MAX : member.bytes.size());
  }
  out.u16(member.name.size()).u16(style.zip64 ? 20 : 0);
}

void write_zip_name(ByteWriter& out, const ZipMember& member, ZipStyle style) {
  out.text(member.name);
  if (style.zip64) {
    out.u16(1).u16(16).u64(member.bytes.size()).u64(member.packed.size());
  }
}

}  // namespace

Buffer gzip(Bytes bytes) { return deflated(bytes, MAX_WBITS + 16); }
Buffer zlib(Bytes bytes) { return deflated(bytes, MAX_WBITS); }

Buffer bzip2(Bytes bytes, int level) {
  Buffer packed(bytes.size() + bytes.size() / 50 + 600);
  auto size = static_cast<unsigned>(packed.size());
  std::string copy{as_text(bytes)};
  require_packed(BZ2_bzBuffToBuffCompress(reinterpret_cast<char*>(packed.data()), &size, copy.data(),
                                          static_cast<unsigned>(copy.size()), level, 0, 0) == BZ_OK);
  packed.resize(size);
  return packed;
}

Buffer zstd(Bytes bytes) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> state{ZSTD_createCCtx(), ZSTD_freeCCtx};
  ZSTD_CCtx_setParameter(state.get(), ZSTD_c_checksumFlag, 1);
  Buffer packed(ZSTD_compressBound(bytes.size()));
  const std::size_t size = ZSTD_compress2(state.get(), packed.data(), packed.size(), bytes.data(), bytes.size());
  require_packed(ZSTD_isError(size) == 0);
  packed.resize(size);
  return packed;
}

Buffer zip(const Files& files, ZipStyle style) {
  ByteWriter out;
  ByteWriter directory;
  for (const auto& [name, bytes] : files) {
    const ZipMember member{name, bytes, style.deflate ? deflated(bytes, -MAX_WBITS) : bytes, out.size()};
    write_zip_fields(out.text("PK\3\4"), member, style, !style.streamed);
    write_zip_name(out, member, style);
    out.bytes(member.packed);
    if (style.streamed) {
      out.text("PK\7\10").u32(crc32(bytes));
      style.zip64 ? out.u64(member.packed.size()).u64(bytes.size()) : out.u32(member.packed.size()).u32(bytes.size());
    }
    write_zip_fields(directory.text("PK\1\2").u16(20), member, style, true);
    write_zip_name(directory.zeros(10).u32(member.offset), member, style);
  }
  const std::size_t start = out.size();
  out.bytes(directory.buffer());
  if (style.zip64) {
    const std::size_t end = out.size();
    out.text("PK\6\6").u64(44).u16(45).u16(45).zeros(8).u64(files.size()).u64(files.size());
    out.u64(directory.size()).u64(start).text("PK\6\7").u32(0).u64(end).u32(1);
  }
  out.text("PK\5\6").zeros(4).u16(files.size()).u16(files.size()).u32(directory.size());
  return out.u32(style.zip64 ? UINT32_MAX : start).u16(0).buffer();
}

}  // namespace replaytool::test

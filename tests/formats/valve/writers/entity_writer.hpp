// Writes entity schemas, field lists and packets of both engines, exactly as told.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "formats/valve/entities/send_tables.hpp"
#include "formats/valve/writers/bit_writer.hpp"
#include "formats/valve/writers/proto_writer.hpp"

namespace replaytool::test {

struct TableProp {
  valve::PropType type;
  std::string name;
  std::uint32_t flags = 0;
  std::uint32_t bits = 0;
  std::string table{};
  std::uint32_t priority = 128;
  std::uint32_t elements = 0;
  float low = 0;
  float high = 0;
};

// A CSVCMsg_SendTable.
Buffer send_table(std::string_view name, const std::vector<TableProp>& props);

struct SerializerField {
  std::string name;
  std::string type;
  std::string encoder{};
  std::int32_t bits = 0;
  std::int32_t flags = 0;
  std::optional<float> low{};
  std::optional<float> high{};
  std::string serializer{};
  std::int32_t version = 0;
  std::vector<std::string> other_serializers{};
  std::string send_node{};
  std::string hook{};  // var_serializer
  std::optional<bool> is_signed_enum{};
};

struct SerializerSpec {
  std::string name;
  std::vector<SerializerField> fields;
  std::int32_t version = 0;
};

// A CSVCMsg_FlattenedSerializer. Equal fields are shared, as the game has it.
Proto flattened_serializer(const std::vector<SerializerSpec>& serializers);

// A CDemoClassInfo. Ids count from 0, and a class's send table has the class's name.
Buffer class_list(const std::vector<std::string>& names);

// In Source 1 a path is one position.
using EntityPath = std::vector<std::uint32_t>;
using FieldList = std::vector<std::pair<EntityPath, ValveBits>>;

// Positions must rise.
ValveBits source1_list(const FieldList& fields);
ValveBits source2_list(const FieldList& fields);
// The code of a path edit, and a number in the form that edits use.
ValveBits path_edit(std::size_t edit);
ValveBits path_step(std::uint32_t value);

// Entries must come in order of index.
class EntityPacket {
 public:
  EntityPacket(bool is_source2, unsigned class_bits) : is_source2_{is_source2}, class_bits_{class_bits} {}

  EntityPacket& create(std::uint32_t index, std::uint32_t class_id, const ValveBits& list, std::uint32_t serial = 1);
  EntityPacket& update(std::uint32_t index, const ValveBits& list);
  EntityPacket& leave(std::uint32_t index) { return begin_entry(index, 1); }
  EntityPacket& remove(std::uint32_t index) { return begin_entry(index, 3); }
  // Leaves out serialized_entities, as Source 2 did in its first years.
  EntityPacket& without_lengths() {
    has_lengths_ = false;
    return *this;
  }

  // Each is a CSVCMsg_PacketEntities. A delta ends with a list of further entities to delete.
  [[nodiscard]] Proto snapshot() const { return message(false, {}); }
  [[nodiscard]] Proto delta(const std::vector<std::uint32_t>& deletions = {}) const;
  [[nodiscard]] Proto message(bool is_delta, const ValveBits& tail) const;

 private:
  EntityPacket& begin_entry(std::uint32_t index, unsigned op);
  EntityPacket& add_list(const ValveBits& list);

  bool is_source2_;
  unsigned class_bits_;
  bool has_lengths_ = is_source2_;
  std::uint32_t count_ = 0;
  std::uint32_t next_index_ = 0;
  ValveBits entries_;
  ValveBits lengths_;
};

}  // namespace replaytool::test

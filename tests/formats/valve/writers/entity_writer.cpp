#include "formats/valve/writers/entity_writer.hpp"

#include <algorithm>
#include <map>

#include "formats/valve/entities/field_path.hpp"

namespace replaytool::test {
namespace {

// Numbers its distinct items in the order in which they first come.
class Numbering {
 public:
  std::size_t number_of(std::string_view item) {
    const auto [place, is_new] = numbers_.emplace(item, items_.size());
    if (is_new) {
      items_.emplace_back(item);
    }
    return place->second;
  }
  void write(Proto& message, std::uint32_t field) const {
    for (const std::string& item : items_) {
      message.text(field, item);
    }
  }

 private:
  std::map<std::string, std::size_t> numbers_;
  std::vector<std::string> items_;
};

Proto serializer_field(const SerializerField& field, Numbering& symbols) {
  Proto out;
  const auto add_symbol = [&](std::uint32_t number, const std::string& text) {
    if (!text.empty()) {
      out.varint(number, symbols.number_of(text));
    }
  };
  add_symbol(1, field.type);
  add_symbol(2, field.name);
  if (field.bits != 0) {
    out.varint(3, field.bits).varint(6, field.flags);
  }
  if (field.low) {
    out.float32(4, *field.low);
  }
  if (field.high) {
    out.float32(5, *field.high);
  }
  add_symbol(7, field.serializer);
  if (!field.serializer.empty()) {
    out.varint(8, field.version);
  }
  add_symbol(9, field.send_node);
  add_symbol(10, field.encoder);
  for (const std::string& other : field.other_serializers) {
    out.message(11, Proto{}.varint(1, symbols.number_of(other)).varint(2, 0));
  }
  add_symbol(12, field.hook);
  if (field.is_signed_enum) {
    out.message(13, Proto{}.varint(1, *field.is_signed_enum));
  }
  return out;
}

// Uses the short edits for a step along one level, and otherwise the three that can express any change.
ValveBits edit_between(const EntityPath& from, const EntityPath& to) {
  if (from.size() == to.size() && std::equal(from.begin(), from.end() - 1, to.begin())) {
    if (const auto step = static_cast<std::int32_t>(to.back() - from.back()); step > 0) {
      return step <= 4 ? path_edit(step - 1) : path_edit(4).append(path_step(step - 5));
    }
  }
  const bool descends = to.size() > from.size();
  ValveBits out = path_edit(descends ? 26 : to.size() < from.size() ? 35 : 36);
  if (to.size() < from.size()) {
    out.append(path_step(static_cast<std::uint32_t>(from.size() - to.size())));
  }
  for (std::size_t level = 0; level < std::min(from.size(), to.size()); ++level) {
    out.flag(from[level] != to[level]);
    if (from[level] != to[level]) {
      out.zigzag(static_cast<std::int32_t>(to[level] - from[level] - (descends ? 1 : 0)));
    }
  }
  if (descends) {
    out.ubitvar(static_cast<std::uint32_t>(to.size() - from.size()));
    for (std::size_t level = from.size(); level < to.size(); ++level) {
      out.append(path_step(to[level]));
    }
  }
  return out;
}

ValveBits with_values(ValveBits addresses, const FieldList& fields) {
  for (const auto& field : fields) {
    addresses.append(field.second);
  }
  return addresses;
}

}  // namespace

Buffer send_table(std::string_view name, const std::vector<TableProp>& props) {
  Proto table;
  table.text(2, name);
  for (const TableProp& prop : props) {
    Proto out;
    out.varint(1, static_cast<std::uint32_t>(prop.type)).text(2, prop.name).varint(3, prop.flags);
    out.varint(4, prop.priority);
    if (!prop.table.empty()) {
      out.text(5, prop.table);
    }
    if (prop.elements != 0) {
      out.varint(6, prop.elements);
    }
    if (prop.low != prop.high) {
      out.float32(7, prop.low).float32(8, prop.high);
    }
    table.message(4, out.varint(9, prop.bits));
  }
  return table.buffer();
}

Proto flattened_serializer(const std::vector<SerializerSpec>& serializers) {
  Proto message;
  Numbering symbols;
  Numbering fields;
  for (const SerializerSpec& serializer : serializers) {
    Proto out;
    out.varint(1, symbols.number_of(serializer.name)).varint(2, serializer.version);
    for (const SerializerField& field : serializer.fields) {
      out.varint(3, fields.number_of(as_text(serializer_field(field, symbols).buffer())));
    }
    message.message(1, out);
  }
  symbols.write(message, 2);
  fields.write(message, 3);
  return message;
}

Buffer class_list(const std::vector<std::string>& names) {
  Proto message;
  for (std::size_t id = 0; id < names.size(); ++id) {
    message.message(1, Proto{}.varint(1, id).text(2, names[id]).text(3, names[id]));
  }
  return message.buffer();
}

ValveBits source1_list(const FieldList& fields) {
  ValveBits out;
  std::uint32_t next = 0;
  for (const auto& field : fields) {
    const std::uint32_t gap = field.first.front() - next;
    if (out.flag(gap == 0); gap != 0) {
      out.varint(gap);
    }
    next += gap + 1;
  }
  return with_values(out.flag(false).varint(16383), fields);
}

ValveBits source2_list(const FieldList& fields) {
  ValveBits out;
  EntityPath previous{UINT32_MAX};
  for (const auto& field : fields) {
    out.append(edit_between(previous, field.first));
    previous = field.first;
  }
  return with_values(out.append(path_edit(39)), fields);
}

ValveBits path_edit(std::size_t edit) {
  ValveBits out;
  for (const char bit : valve::kPathCodes.at(edit)) {
    out.flag(bit == '1');
  }
  return out;
}

ValveBits path_step(std::uint32_t value) {
  ValveBits out;
  for (const unsigned width : {2U, 4U, 10U, 17U}) {
    if (value >> width == 0) {
      return out.flag(true).bits(value, width);
    }
    out.flag(false);
  }
  return out.bits(value, 31);
}

EntityPacket& EntityPacket::begin_entry(std::uint32_t index, unsigned op) {
  entries_.ubitvar(index - next_index_).bits(op, 2);
  next_index_ = index + 1;
  ++count_;
  return *this;
}

EntityPacket& EntityPacket::add_list(const ValveBits& list) {
  entries_.append(list);
  lengths_.varint(list.size());
  return *this;
}

EntityPacket& EntityPacket::create(std::uint32_t index, std::uint32_t class_id, const ValveBits& list,
                                   std::uint32_t serial) {
  begin_entry(index, 2).entries_.bits(class_id, class_bits_).bits(serial, is_source2_ ? 17 : 10);
  if (is_source2_) {
    entries_.varint(1);  // The spawn group.
  }
  return add_list(list);
}

EntityPacket& EntityPacket::update(std::uint32_t index, const ValveBits& list) {
  return begin_entry(index, 0).add_list(list);
}

Proto EntityPacket::delta(const std::vector<std::uint32_t>& deletions) const {
  ValveBits tail;
  if (is_source2_) {
    tail.ubitvar(static_cast<std::uint32_t>(deletions.size()));
  }
  std::uint32_t previous = UINT32_MAX;
  for (const std::uint32_t index : deletions) {
    if (is_source2_) {
      tail.ubitvar(index - std::exchange(previous, index));
    } else {
      tail.flag(true).bits(index, 11);
    }
  }
  return message(true, is_source2_ ? tail : tail.flag(false));
}

Proto EntityPacket::message(bool is_delta, const ValveBits& tail) const {
  Proto out;
  out.varint(2, count_).varint(3, is_delta).bytes(7, ValveBits{entries_}.append(tail).buffer());
  return has_lengths_ ? out.bytes(13, lengths_.buffer()) : out;
}

}  // namespace replaytool::test

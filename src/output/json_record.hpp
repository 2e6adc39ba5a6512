// Records as JSON Lines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "output/text_buffer.hpp"
#include "replaytool/record.hpp"

namespace replaytool {

class JsonRecordWriter {
 public:
  // A `file` that is not empty starts every record.
  JsonRecordWriter(TextBuffer& buffer, std::string_view file);

  void write(const Record& record);

 private:
  // The cursor stays in a register by being passed along. Each call returns where it stopped.
  char* room(char* out, std::size_t size);
  char* put_name(char* out, const Name& name, char after);
  char* put_stamp(char* out, const Stamp& stamp);
  template <bool IsObject>
  char* put_container(char* out, const detail::Node* container);
  char* put_run(char* out, const detail::Node& node);

  TextBuffer& buffer_;
  std::string opening_;
};

}  // namespace replaytool

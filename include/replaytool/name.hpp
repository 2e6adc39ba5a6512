// Interned names: the keys, types and streams of records.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace replaytool {

// Text that is hashed and rendered as a JSON key once, at compile time where possible. It does not own the text.
class Name {
 public:
  static constexpr std::size_t kRenderedCapacity = 46;

  constexpr Name() = default;
  constexpr explicit Name(std::string_view text) : text_{text.data()}, size_{static_cast<std::uint32_t>(text.size())} {
    for (const char c : text) {
      id_ = (id_ ^ static_cast<unsigned char>(c)) * kFnvPrime;
      is_plain_ = is_plain_ && c >= ' ' && c <= '~' && c != '"' && c != '\\';
    }
    if (is_plain_ && text.size() + 3 <= kRenderedCapacity) {
      rendered_[rendered_size_++] = '"';
      for (const char c : text) {
        rendered_[rendered_size_++] = c;
      }
      rendered_[rendered_size_++] = '"';
      rendered_[rendered_size_++] = ':';
    }
  }

  [[nodiscard]] constexpr std::string_view text() const { return {text_, size_}; }
  // A hash of the text: names with different ids differ.
  [[nodiscard]] constexpr std::uint32_t id() const { return id_; }
  // Whether JSON needs no escapes for it.
  [[nodiscard]] constexpr bool is_plain() const { return is_plain_; }
  // `"text":`, for writers. Its size is 0 where the text is too long or not plain.
  [[nodiscard]] constexpr const std::array<char, kRenderedCapacity>& rendered() const { return rendered_; }
  [[nodiscard]] constexpr std::size_t rendered_size() const { return rendered_size_; }

  friend constexpr bool operator==(const Name& left, const Name& right) {
    return left.id_ == right.id_ && (&left == &right || left.text() == right.text());
  }

 private:
  static constexpr std::uint32_t kFnvBasis = 2166136261U;
  static constexpr std::uint32_t kFnvPrime = 16777619U;

  const char* text_ = "";
  std::uint32_t size_ = 0;
  std::uint32_t id_ = kFnvBasis;
  std::array<char, kRenderedCapacity> rendered_{};
  std::uint8_t rendered_size_ = 0;
  bool is_plain_ = true;
};

namespace detail {

template <std::size_t Size>
struct Literal {
  constexpr Literal(const char (&text)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) {
      chars[i] = text[i];
    }
  }
  char chars[Size]{};
};

template <Literal Text>
struct StaticName {
  static constexpr auto kText = Text;
  static constexpr Name kName{std::string_view{kText.chars, sizeof kText.chars - 1}};
};

}  // namespace detail

inline namespace literals {

// "m_x"_name is a Name that lasts as long as the program.
template <detail::Literal Text>
constexpr const Name& operator""_name() {
  return detail::StaticName<Text>::kName;
}

}  // namespace literals
}  // namespace replaytool

// Messages, and the exception that carries one from a helper up to the test.
#pragma once

#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace foothill::test {

using Shape = std::vector<int64_t>;

inline std::ostream& operator<<(std::ostream& out, const Shape& shape) {
  out << '[';
  for (size_t d = 0; d < shape.size(); ++d) out << (d == 0 ? "" : ", ") << shape[d];
  return out << ']';
}

template <typename... Parts>
std::string Text(const Parts&... parts) {
  std::ostringstream out;
  out.precision(19);
  out << std::boolalpha;
  (out << ... << parts);
  return out.str();
}

// GoogleTest reports an exception as the test's failure, with its message.
template <typename... Parts>
void Require(bool condition, const Parts&... parts) {
  if (!condition) throw std::runtime_error(Text(parts...));
}

}  // namespace foothill::test

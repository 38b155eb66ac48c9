#pragma once

#include <string>
#include <string_view>

namespace foothill::trace {

// Any bytes as text: each one that is not part of valid UTF-8 becomes U+FFFD.
std::string AsUtf8(std::string_view bytes);

// Any bytes as a JSON string, quotes included.
std::string Quoted(std::string_view text);

}  // namespace foothill::trace

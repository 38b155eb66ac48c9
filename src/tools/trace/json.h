#pragma once

#include <string>
#include <string_view>

namespace foothill::trace {

// Any bytes as a JSON string, quotes included. Each byte that is not part of valid UTF-8 becomes U+FFFD.
std::string Quoted(std::string_view text);

}  // namespace foothill::trace

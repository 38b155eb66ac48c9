// What chip_table.txt says of the operators other than the core ones.
#pragma once

#include <string_view>

#include "core/chip.h"
#include "core/dtype.h"

namespace foothill {

// Both take a name with its "aclnn".
bool IsListedFor(Chip chip, std::string_view operator_name);
TypeSet TypesListedAgainst(Chip chip, std::string_view operator_name, std::string_view parameter);

}  // namespace foothill
